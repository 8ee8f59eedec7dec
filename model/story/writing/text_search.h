#pragma once

#include "model/story/story.h"
#include "storage/progress.h"

namespace skein {

/// Some words to look for in the text of every passage.
struct TextSearch {
    struct Match {
        Index passage;
        TextSpan span;
    };

    QString text = {};
    bool matchesCase = false;
    bool isWholeWords = false;
    /// Otherwise only what the player reads is searched, so that replacing breaks no link.
    bool includesMarkup = false;

    /// By passage name, and then in the order of the text.
    std::vector<Match> in(const Story& story, ProgressSpan progress = {}) const;
};

ChangeSet replaceMatches(const Story& story, std::span<const TextSearch::Match> matches, const QString& replacement);

} // namespace skein
