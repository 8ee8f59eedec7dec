#pragma once

#include "ui/canvas/canvas_view.h"

namespace skein {

/// What the canvas draws at once over its last frame, which may not have it yet.

/// Nodes and edges that the graph has gained, lost or changed since that frame, if they are few.
void paintRecentEdits(QPainter& painter, const CanvasView& canvas, const Snapshot& graph);
/// A glow on nodes and edges, which fades with `strength`.
void paintHighlights(QPainter& painter, const CanvasView& canvas, const Snapshot& graph, const Selection& elements,
                     double strength);
void paintConnectHandle(QPainter& painter, const CanvasColours& colours, QPointF centre);

} // namespace skein
