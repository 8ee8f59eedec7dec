#pragma once

#include "model/story/story.h"

namespace skein {

/// A passage's new name, in its header and wherever the story names it.
struct Renaming {
    struct Request {
        Index passage = noIndex;
        std::string name = {};
        /// [[Loft]] becomes [[Loft->Attic]], and not [[Attic]].
        bool keepsLabels = true;
    };
    struct Reference {
        Index passage;
        std::string before; // the link or macro
        std::string after;
    };

    ChangeSet changes;
    std::vector<Reference> references;
    size_t headers = 0;         // more than one for a Yarn group
    bool touchesLabels = false; // so that Request::keepsLabels matters

    /// Fails if the name is taken, or if some link could not hold it. Links stay with a namesake that keeps the name.
    static Result<Renaming> plan(const Story& story, const Request& request);
};

} // namespace skein
