#pragma once

#include "ui/drawing/projection.h"

#include <QImage>
#include <QPainter>

namespace skein {

/// The whole graph in a corner, with the part in view outlined.
class Minimap {
public:
    Minimap() = default;
    /// Takes time in proportion to the nodes.
    Minimap(const Scene& scene, const View& view);

    /// Empty while the whole graph is in view.
    QRectF area(const Camera& camera) const;
    void paint(QPainter& painter, const Camera& camera, const CanvasColours& colours) const;
    QPointF toCanvas(QPointF screen, const Camera& camera) const;

private:
    Camera m_camera;
    Box m_bounds;
    QImage m_image;
};

} // namespace skein
