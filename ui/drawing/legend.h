#pragma once

#include "ui/drawing/projection.h"

#include <QPainter>

namespace skein {

/// In the bottom left corner; empty if there is nothing to explain or no room.
QRectF legendArea(const Scene& scene, const View& view);
void paintLegend(QPainter& painter, const Scene& scene, const View& view);
/// A camera that shows the whole scene, clear of the legend if that costs little.
Camera fittedCamera(const Scene& scene, const View& view);
/// The backing of things that float over the canvas.
void paintCard(QPainter& painter, const CanvasColours& colours, const QRectF& area);

} // namespace skein
