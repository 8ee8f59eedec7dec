#pragma once

#include "ui/drawing/cards.h"
#include "ui/drawing/density_layer.h"
#include "ui/drawing/frame.h"

namespace skein {

/// Turns a scene into a picture, choosing the level of detail from how much is in view. The screen and
/// exports both use it. Any thread, one at a time.
class Renderer {
public:
    /// With a `target`, such as an SVG or a page, the picture goes there and only a crowd of edges is made of pixels.
    Frame render(const ScenePtr& scene, const View& view, QPainter* target = nullptr);

private:
    DensityLayer m_density;
    CardRouter m_router;
    CardPainter m_cards;
};

void paintNode(QPainter& painter, const CanvasColours& colours, QPointF centre, double radius, const QColor& fill,
               bool isPinned);
/// A plus for what was added, a cross for what was removed, and a diamond for what was changed.
void paintMark(QPainter& painter, const CanvasColours& colours, QPointF centre, double radius, Mark mark);
void paintRing(QPainter& painter, const QColor& colour, QPointF centre, double radius, bool isSquare = false);

} // namespace skein
