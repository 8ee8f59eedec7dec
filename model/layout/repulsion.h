#pragma once

#include "model/layout/point.h"

#include <span>
#include <vector>

namespace skein {

/// The field at each point from all the charges, falling off with distance. Exact for a few hundred points;
/// beyond that, distant clumps count as one (Barnes and Hut).
std::vector<Point> repulsionField(std::span<const Point> points, std::span<const float> charges);

} // namespace skein
