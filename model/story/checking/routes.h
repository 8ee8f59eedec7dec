#pragma once

#include "model/selection.h"
#include "model/story/story.h"
#include "storage/progress.h"

namespace skein {

/// The ways from a story's entries to some of its passages, whatever the conditions on the links. A route visits no
/// passage twice, and ends at the first of the targets that it meets.
struct Routes {
    using Route = std::vector<Index>;

    /// Special passages are entries too. A story without any entry may start wherever no link leads.
    static Routes into(const Story& story, std::span<const Index> targets, size_t most, ProgressSpan progress = {});

    /// The passages of all routes, and the links that they take.
    Selection selectionIn(const Story& story) const;

    std::vector<Route> shortest; // shortest first
    bool areAll = true;
    /// What every route passes, listed or not, in order. It includes the target if there is only one.
    Route unavoidable;
    /// Every passage of every route, listed or not. With unlisted ones, also those of loops on the way.
    std::vector<Index> passed;
};

} // namespace skein
