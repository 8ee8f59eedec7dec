#pragma once

#include "model/display/evidence.h"
#include "ui/drawing/card_routes.h"

#include <QPainter>
#include <QPolygonF>

namespace skein {

/// One edge as drawn, or one bundle of too many parallel edges to fan out.
struct EdgeShape {
    QPolygonF line; // from rim to rim
    SceneEdge edge;
    size_t count = 1;
    Emphasis emphasis = Emphasis::Normal;
    bool pointsForward = false;
    bool pointsBack = false;
    Mark mark = Mark::None;
    Standing standing = Standing::Disproved; // the best among its edges
    QString total = {};                      // of the summed property
    std::optional<QRgb> colour = {};         // if all its edges have the same of their own

    QPointF middle() const;
    double distanceTo(QPointF point) const;
};

/// Fans out parallel edges and rings loops. Nothing if there would be more than `most` shapes.
std::optional<std::vector<EdgeShape>> shapeEdges(const Projection& projection, std::span<const SceneEdge> edges,
                                                 size_t most, CardRouter& router);

/// `image` is what the painter paints on, or null for an export.
void paintEdges(QPainter& painter, QImage* image, const Projection& projection, const std::vector<EdgeShape>& shapes);

inline Qt::PenStyle lineStyleOf(Mark mark)
{
    return mark == Mark::Removed ? Qt::DashLine : mark == Mark::Changed ? Qt::DotLine : Qt::SolidLine;
}

} // namespace skein
