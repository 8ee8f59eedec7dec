#pragma once

#include "model/story/story.h"

namespace skein {

/// Where a player can get stuck. A computed or broken link, or one that goes back, gets the benefit of the doubt.
struct WaysOut {
    /// Reachable passages that lead nowhere, not even through what they embed, and are not meant as endings.
    std::vector<Index> deadEnds;
    /// Reachable sets of passages that lead only to each other, and hold no ending.
    std::vector<std::vector<Index>> closedLoops;

    static WaysOut of(const Story& story);
};

} // namespace skein
