#pragma once

#include "model/layout/point.h"
#include "model/layout/weighted_graph.h"
#include "storage/progress.h"

namespace skein {

/// A multilevel layout of a small or sparse connected graph: springs on the edges, and repulsion between all
/// nodes. The result is in canvas units and wider than tall. In a small graph no two nodes overlap.
std::vector<Point> layOutWithSprings(const WeightedGraph& graph, ProgressSpan progress);

} // namespace skein
