#pragma once

#include "model/story/story.h"

#include <QStringList>

namespace skein {

/// The place in a link or macro where a passage's name is being typed.
struct NameBeingTyped {
    QString start; // as far as the cursor
    QString closer;
    Quoting quoting = Quoting::Bare;

    /// From the line up to the cursor.
    static std::optional<NameBeingTyped> at(const QString& line);
    /// The names that hold `start`, whatever its case and accents; first those that begin with it.
    QStringList choicesIn(const Story& story) const;
};

} // namespace skein
