#pragma once

#include "model/layout/point.h"
#include "model/layout/weighted_graph.h"
#include "storage/progress.h"

namespace skein {

/// Lays out each component by the method that suits its size, and packs them into a landscape rectangle
/// with the largest first. The top left corner is at the origin.
std::vector<Point> arrange(const WeightedGraph& graph, ProgressSpan progress);

} // namespace skein
