#include "ui/drawing/renderer.h"
#include "ui/drawing/node_icons.h"
#include "ui/drawing/pixel_painting.h"

namespace skein {
namespace {

constexpr size_t mostDetailedNodes = 2500;
constexpr size_t mostShapes = 4500;
constexpr size_t mostBundledEdges = 300'000;

/// Nothing if there are too many to draw one by one.
template <class Accept>
std::optional<std::vector<EdgeShape>> shapesOf(const Projection& projection, size_t most, CardRouter& router,
                                               const Accept& accept)
{
    std::vector<SceneEdge> edges;
    for (const SceneEdge& edge : projection.scene.edges) {
        const ScreenNode& from = projection.nodes[edge.from];
        const ScreenNode& to = projection.nodes[edge.to];
        if (from.outside & to.outside || !accept(edge, from, to))
            continue;
        edges.push_back(edge);
        if (edges.size() > mostBundledEdges)
            return std::nullopt;
    }
    return shapeEdges(projection, edges, most, router);
}

void paintNodes(QPainter& painter, const Projection& projection, std::span<const Index> nodes, CardPainter& cards)
{
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        const SceneNode& look = projection.scene.nodes[*node];
        if (look.isCard) {
            cards.paint(painter, projection, *node);
            continue;
        }
        const ScreenNode& shown = projection.nodes[*node];
        const double radius = std::max(projection.radius(*node), shown.emphasis > Emphasis::Normal ? 2.2 : 0);
        if (look.mark != Mark::None)
            paintMark(painter, projection.view.colours, shown.position(), std::max(radius, 5.0), look.mark);
        else
            paintNode(painter, projection.view.colours, shown.position(), radius, projection.colourOf(shown),
                      look.isPinned && look.icon == 0 && !projection.view.isForExport);
        if (look.mark == Mark::None)
            paintNodeIcon(painter, look.icon, shown.position(), radius,
                          projection.scene.colour(shown.colour, projection.view.colours));
        if (shown.emphasis == Emphasis::Selected)
            paintRing(painter, projection.view.colours.accent, shown.position(), radius);
    }
}

} // namespace

Frame Renderer::render(const ScenePtr& scene, const View& view, QPainter* target)
{
    Frame frame{scene, view, {}, {}, {}, {}};
    const Projection projection(*scene, view);
    m_router.follow(*scene);
    using Node = const ScreenNode&;

    std::optional<std::vector<EdgeShape>> shapes;
    bool hasPassingEdges = false;
    if (projection.visible.size() <= mostDetailedNodes) {
        if (scene->edges.size() <= mostBundledEdges)
            shapes = shapesOf(projection, mostShapes / 3, m_router, [](const SceneEdge&, Node, Node) { return true; });
        // Arrows that only pass by would be too faint to follow, and cost a story most of each frame.
        hasPassingEdges = !shapes && !scene->isStory();
        if (!shapes)
            shapes = shapesOf(projection, mostShapes, m_router,
                              [](const SceneEdge&, Node from, Node to) { return from.isVisible || to.isVisible; });
    }
    frame.isOverview = !shapes;
    if (frame.isOverview && projection.hasFocus()) {
        shapes = shapesOf(projection, mostShapes / 3, m_router, [&](const SceneEdge& edge, Node, Node) {
            return projection.emphasisOf(edge) > Emphasis::Normal;
        });
    }

    const QSize pixels = (view.camera.size * view.pixelRatio).toSize();
    if (frame.isOverview || hasPassingEdges) {
        const float strength = !frame.isOverview ? 0.1F : shapes ? 0.3F : 0.8F;
        frame.image = m_density.paint(projection, scene->edges, strength, !frame.isOverview)
                          .scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    } else if (!target) {
        frame.image = QImage(pixels, QImage::Format_RGB32);
        frame.image.fill(view.colours.background);
    }
    frame.edges = std::move(shapes).value_or(std::vector<EdgeShape>());

    // The lit nodes first, then the best connected, are drawn in full and on top; the rest are dots.
    std::vector<Index> order = projection.visible;
    const auto unlit = std::stable_partition(
        order.begin(), order.end(), [&](Index node) { return projection.nodes[node].emphasis != Emphasis::Dimmed; });
    std::stable_partition(order.begin(), unlit,
                          [&](Index node) { return projection.nodes[node].emphasis == Emphasis::Selected; });
    size_t inFull = std::min(order.size(), scene->isStory() ? 8 * mostDetailedNodes : mostDetailedNodes);
    if (frame.isOverview && !scene->isStory()) {
        inFull = size_t(std::find_if(order.begin(), order.begin() + ptrdiff_t(inFull),
                                     [&](Index node) {
                                         const Emphasis emphasis = projection.nodes[node].emphasis;
                                         return emphasis == Emphasis::Dimmed ||
                                                (emphasis == Emphasis::Normal && projection.radius(node) < 2.5);
                                     }) -
                        order.begin());
    }
    if (inFull < order.size())
        paintDots(frame.image, projection, std::span(order).subspan(inFull));

    frame.image.setDevicePixelRatio(view.pixelRatio);
    frame.groups = placeGroups(projection);
    frame.labels = placeLabels(projection, frame.edges, frame.groups, frame.isOverview);
    frame.picker = NodePicker(projection);
    std::optional<QPainter> own;
    QPainter& painter = target ? *target : own.emplace(&frame.image);
    if (target && !frame.image.isNull())
        painter.drawImage(view.camera.viewport(), frame.image);
    painter.setRenderHint(QPainter::Antialiasing);
    paintEdges(painter, target ? nullptr : &frame.image, projection, frame.edges);
    paintGroups(painter, frame.groups);
    paintNodes(painter, projection, std::span(order).first(inFull), m_cards);
    paintGroupTitles(painter, view, frame.groups);
    paintLabels(painter, view, frame.labels);
    own.reset();
    return frame;
}

void paintNode(QPainter& painter, const CanvasColours& colours, QPointF centre, double radius, const QColor& fill,
               bool isPinned)
{
    const auto disc = [&](const QColor& colour, double size) {
        painter.setBrush(colour);
        painter.drawEllipse(centre, size, size);
    };
    painter.setPen(Qt::NoPen);
    if (radius >= 2.5)
        disc(colours.background, radius + 0.9);
    disc(fill, radius);
    if (isPinned && radius >= 3)
        disc(colours.background, std::clamp(radius * 0.25, 1.2, 2.6));
}

void paintMark(QPainter& painter, const CanvasColours& colours, QPointF centre, double radius, Mark mark)
{
    const double arm = mark == Mark::Changed ? 0.88 * radius : 1.15 * radius;
    const double half = mark == Mark::Changed ? arm : 0.4 * radius;
    QPolygonF outline;
    for (int quarter = 0; quarter < 4; ++quarter)
        outline << QTransform()
                       .rotate(90 * quarter + (mark == Mark::Added ? 0 : 45))
                       .map(QPolygonF({{arm, -half}, {arm, half}, {half, half}}));
    painter.setPen(QPen(colours.background, 1));
    painter.setBrush(colours.groups[colourOfMark(mark)]);
    painter.drawPolygon(outline.translated(centre));
}

void paintRing(QPainter& painter, const QColor& colour, QPointF centre, double radius, bool isSquare)
{
    painter.setPen(QPen(colour, 2));
    painter.setBrush(Qt::NoBrush);
    const QPointF corner(radius + 2, radius + 2);
    if (isSquare)
        painter.drawRoundedRect({centre - corner, centre + corner}, radius / 8, radius / 8);
    else
        painter.drawEllipse(centre, radius + 3, radius + 3);
}

} // namespace skein
