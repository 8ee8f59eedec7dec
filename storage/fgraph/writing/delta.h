#pragma once

#include "storage/fgraph/writing/request.h"

namespace skein::fgraph {

/// The net effect of a request, in the order in which its event lists it.
struct Delta {
    std::vector<Fact> asserted;
    std::vector<Fact> retracted;
};

/// Plays the operations against the stored facts that they touch, checking cardinality, uniqueness and swaps.
Delta planDelta(Request& request);

} // namespace skein::fgraph
