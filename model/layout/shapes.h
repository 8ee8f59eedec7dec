#pragma once

#include "model/layout/placement.h"

namespace skein {

enum class Shape { Layers, Rings, Grid, Row, Column, EvenAcross, EvenDown };

/// New places for the nodes, in their order, around the middle of where they are. Only edges among them count.
std::vector<Point> arrangedAs(Shape shape, const Snapshot& graph, std::span<const Index> nodes,
                              const Placement& placement);

} // namespace skein
