#pragma once

#include "model/layout/point.h"

#include <vector>

/// Finishing touches that turn a layout's own units into the canvas's.
namespace skein {

void turnLongSideAcross(std::vector<Point>& points);
/// Scales so that the distance from a typical node to its nearest neighbour is `gap`.
void scaleToGap(std::vector<Point>& points, float gap);
/// Keeps room for the largest size that the canvas may give a node. For up to a few thousand points.
void pushOverlapsApart(std::vector<Point>& points);

/// Brings the few points far from the origin in to the rim of the rest, so that they do not shrink the picture.
void drawStragglersIn(std::vector<Point>& points);

} // namespace skein
