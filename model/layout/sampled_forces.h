#pragma once

#include "model/layout/point.h"
#include "model/layout/weighted_graph.h"
#include "storage/progress.h"

namespace skein {

/// A multilevel layout of a large, dense, connected graph, in canvas units and in time proportional to its edges.
/// Forces fade with distance, as in t-SNE, so communities pull together and a few long edges cannot stop
/// them. The result is the same on any number of cores.
std::vector<Point> layOutBySampling(const WeightedGraph& graph, ProgressSpan progress);

} // namespace skein
