#pragma once

#include "model/layout/placement.h"

namespace skein {

enum class Shape { Layers, Rings, Grid, Row, Column, EvenAcross, EvenDown };

/// A row for each click away from the story's start, from the origin downwards.
std::vector<Point> inStoryRows(const Snapshot& graph, std::span<const Index> nodes);

/// New places for the nodes, in their order, around the middle of where they are. Only edges among them count.
std::vector<Point> arrangedAs(Shape shape, const Snapshot& graph, std::span<const Index> nodes,
                              const Placement& placement);

} // namespace skein
