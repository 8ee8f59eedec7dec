#pragma once

#include "model/layout/weighted_graph.h"

namespace skein {

/// Groups close neighbours, up to a mass, so that the contracted graph is several times smaller.
Grouping coarsen(const WeightedGraph& graph, float heaviestGroup);

/// Communities by modularity (the Louvain method), numbered from the largest down. Repeatable.
Grouping findCommunities(const WeightedGraph& graph);

} // namespace skein
