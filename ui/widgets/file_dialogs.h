#pragma once

#include "storage/result.h"

#include <QWidget>
#include <functional>

namespace skein {

/// Asks for a file's name without waiting. The suggested name's suffix is added if the user gives none.
void askWhereToSave(QWidget& parent, const QString& suggestedName, const QString& filter,
                    const std::function<void(const QString& path)>& save);
void askWhatToOpen(QWidget& parent, const QString& title, const QString& filter,
                   const std::function<void(const QString& path)>& open);
void askWhichToOpen(QWidget& parent, const QString& title, const QString& filter,
                    const std::function<void(const QStringList& paths)>& open);
void askWhichFolder(QWidget& parent, const QString& title, const QString& start,
                    const std::function<void(const QString& path)>& open);
/// In the status bar, for a few seconds.
void tellBriefly(QWidget& parent, const QString& text);
void tellWhetherSaved(QWidget& parent, const QString& path, const Status& saved);

} // namespace skein
