#include "ui/canvas/overlay.h"

#include "model/display/display_text.h"
#include "ui/drawing/renderer.h"

#include <QPainter>

namespace skein {

namespace {

void paintEdgeLine(QPainter& painter, const CanvasView& canvas, const Version& edge, const QPen& pen)
{
    const auto from = canvas.screenPosition(edge.from);
    const auto to = canvas.screenPosition(edge.to);
    if (!from || !to)
        return;
    Point start{float(from->x()), float(from->y())};
    Point end{float(to->x()), float(to->y())};
    painter.setPen(pen);
    if (clipToSize(start, end, {float(canvas.width()), float(canvas.height())}))
        painter.drawLine(QPointF(start.x, start.y), QPointF(end.x, end.y));
}

void paintRecentNode(QPainter& painter, const CanvasView& canvas, const Snapshot& graph, Index node, const View& view)
{
    const Frame& frame = *canvas.frame();
    const auto at = canvas.screenPosition(node);
    if (!at || frame.scene->drawnFor(node) != node || frame.scene->foldAt(node))
        return;
    const SceneNode drawn = node < frame.scene->nodes.size() ? frame.scene->nodes[node] : SceneNode();
    const bool isLive = graph.isLive({Kind::Node, node});
    const double radius = canvas.radiusOf(node);
    paintNode(painter, view.colours, *at, radius,
              isLive ? frame.scene->colour(drawn.colour, view.colours) : view.colours.background, false);

    const auto old = std::find_if(frame.labels.begin(), frame.labels.end(),
                                  [&](const Label& label) { return label.element == ElementRef{Kind::Node, node}; });
    if (old != frame.labels.end())
        painter.fillRect(old->box, view.colours.background);
    if (!isLive || !frame.scene->style.showNames)
        return;
    const QFontMetricsF metrics(view.font);
    Label label{
        {}, metrics.elidedText(displayName(graph, {Kind::Node, node}), Qt::ElideRight, 190), {Kind::Node, node}};
    label.box = {0, 0, metrics.horizontalAdvance(label.text) + 6, metrics.height()};
    label.box.moveCenter(old != frame.labels.end() ? old->box.center()
                                                   : *at + QPointF(0, radius + 4 + metrics.height() / 2));
    paintLabels(painter, view, {label});
}

} // namespace

void paintRecentEdits(QPainter& painter, const CanvasView& canvas, const Snapshot& graph)
{
    constexpr size_t mostDrawn = 60;
    const Snapshot& drawn = *canvas.frame()->scene->graph;
    // Typing in a passage would make its card flicker.
    if (canvas.frame()->scene->isStory())
        return;
    const View view = canvas.view();
    for (const Kind kind : {Kind::Edge, Kind::Node}) {
        const Column<Version>& versions = graph.table(kind).versions;
        const size_t first = drawn.table(kind).versions.size();
        for (size_t at = first; at < std::min(versions.size(), first + mostDrawn); ++at) {
            const ElementRef element{kind, versions[at].element};
            if (kind == Kind::Node)
                paintRecentNode(painter, canvas, graph, element.index, view);
            else if (graph.isLive(element) && !drawn.isLive(element))
                paintEdgeLine(painter, canvas, graph.version(element), QPen(view.colours.edge, 1.2));
            else if (drawn.isLive(element) && !graph.isLive(element))
                paintEdgeLine(painter, canvas, drawn.version(element), QPen(view.colours.background, 3));
        }
    }
}

void paintHighlights(QPainter& painter, const CanvasView& canvas, const Snapshot& graph, const Selection& elements,
                     double strength)
{
    constexpr size_t mostEdges = 40; // wide lines are slow
    const QColor glow = withAlpha(canvas.view().colours.groups[1], 0.45 * strength);
    for (const Index edge : elements.edges().first(std::min(elements.edges().size(), mostEdges))) {
        if (graph.isLive({Kind::Edge, edge}))
            paintEdgeLine(painter, canvas, graph.version({Kind::Edge, edge}), QPen(glow, 6));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(glow);
    for (const Index node : elements.nodes()) {
        if (const auto at = canvas.screenPosition(node); at && graph.isLive({Kind::Node, node})) {
            const QPointF corner = QPointF(1, 1) * (canvas.radiusOf(node) + 8);
            const double rounding = canvas.isCard(node) ? 8 : corner.x();
            painter.drawRoundedRect({*at - corner, *at + corner}, rounding, rounding);
        }
    }
}

void paintConnectHandle(QPainter& painter, const CanvasColours& colours, QPointF centre)
{
    paintNode(painter, colours, centre, 7, colours.accent, false);
    painter.setPen(QPen(colours.background, 1.6));
    painter.drawLine(centre - QPointF(3.5, 0), centre + QPointF(3.5, 0));
    painter.drawLine(centre - QPointF(0, 3.5), centre + QPointF(0, 3.5));
}

} // namespace skein
