#pragma once

#include "model/layout/point.h"

#include <QRectF>

namespace skein {

/// Which part of the canvas a viewport shows, in logical pixels.
struct Camera {
    static constexpr double closest = 24;
    static constexpr double farthest = 1e-6;

    QPointF centre;
    double scale = 1;
    QSizeF size;

    QPointF middle() const { return {size.width() / 2, size.height() / 2}; }
    QPointF toScreen(Point point) const { return (QPointF(point.x, point.y) - centre) * scale + middle(); }
    QPointF toCanvas(QPointF screen) const { return (screen - middle()) / scale + centre; }
    Point pointAt(QPointF screen) const { return {float(toCanvas(screen).x()), float(toCanvas(screen).y())}; }
    QRectF viewport() const { return {{}, size}; }

    /// Keeps what is under `anchor` there.
    void zoomAt(QPointF anchor, double factor)
    {
        const QPointF held = toCanvas(anchor);
        scale = std::clamp(scale * factor, farthest, closest);
        centre += held - toCanvas(anchor);
    }
    void fit(const Box& box)
    {
        constexpr double closestFit = 1.2;
        const double margin = std::min(44.0, std::min(size.width(), size.height()) / 12);
        centre = {box.centre().x, box.centre().y};
        scale = std::clamp(std::min((size.width() - 3 * margin) / std::max(box.size().x, 1.0F),
                                    (size.height() - 2 * margin) / std::max(box.size().y, 1.0F)),
                           farthest, closestFit);
    }
    /// Nodes grow with the zoom up to a point; closer than that, the room between them does.
    double radiusOnScreen(float radius) const
    {
        const double grown = radius * (scale < 0.7 ? scale : 0.7 * std::pow(scale / 0.7, 0.15));
        const double least = 0.75 + 0.2 * (radius - smallestNodeRadius);
        // From afar, small nodes take up more of the room that the layout left around them.
        const double filled = std::min((9 + 0.66 * radius) * scale, 2.3 + 0.3 * radius);
        return std::max({grown, least, filled});
    }

    friend bool operator==(const Camera&, const Camera&) = default;
};

} // namespace skein
