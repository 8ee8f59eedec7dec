#pragma once

#include "ui/drawing/projection.h"

#include <QImage>

namespace skein {

// These write straight into an opaque image, far faster than QPainter draws the same.

void paintDots(QImage& image, const Projection& projection, std::span<const Index> nodes);
/// One of the image's pixels wide. The line is in logical pixels.
void paintHairline(QImage& image, const QPolygonF& line, const QColor& colour);

} // namespace skein
