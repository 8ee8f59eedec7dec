#pragma once

#include "model/layout/weighted_graph.h"
#include "storage/progress.h"

namespace skein {

/// By node index, with a damping of 0.85. Parallel edges add up, and an undirected one leads both ways.
Result<std::vector<double>> pageRank(const Snapshot& graph, ProgressSpan progress);

struct Betweenness {
    std::vector<double> shares;
    size_t sampledSources = 0;
};

/// Each node's share of the shortest paths between the others. In a component of more than `sources` nodes it is
/// estimated from that many evenly spaced starts.
Result<Betweenness> betweenness(const WeightedGraph& graph, size_t sources, ProgressSpan progress);

} // namespace skein
