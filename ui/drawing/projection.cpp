#include "ui/drawing/projection.h"

namespace skein {

Projection::Projection(const Scene& shownScene, const View& shownView)
    : scene(shownScene), view(shownView), nodes(scene.nodes.size())
{
    const Camera& camera = view.camera;
    const double margin = 30 + (scene.isStory() ? cardRadius * camera.scale : 0);
    const auto place = [&](Index index, Point position) {
        const QPointF at = camera.toScreen(position);
        ScreenNode& node = nodes[index];
        node.at = {float(at.x()), float(at.y())};
        node.colour = scene.nodes[index].colour;

        node.outside = uint8_t((at.x() < -margin) | (at.x() > camera.size.width() + margin) << 1 |
                               (at.y() < -margin) << 2 | (at.y() > camera.size.height() + margin) << 3);
        node.isVisible = node.outside == 0 && scene.nodes[index].radius > 0;
    };
    for (Index index = 0; index < nodes.size(); ++index)
        place(index, scene.nodes[index].at);
    for (const Index index : view.drag.nodes.nodes()) {
        if (index < nodes.size())
            place(index, placeOf(index));
    }
    for (const Index index : scene.byImportance) {
        if (nodes[index].isVisible)
            visible.push_back(index);
    }
    markSelection();
    markDifferences();

    // In a crowd nodes shrink, so that they never merge into one patch.
    if (!visible.empty()) {
        const double usual = radius(visible[visible.size() / 2]);
        const double covered = 3.14 * usual * usual * double(visible.size());
        const double room = 0.06 * camera.size.width() * camera.size.height();
        if (visible.size() > 500 && covered > room)
            m_crowding = std::max(std::sqrt(room / covered), std::min(0.6 / usual, 1.0));
    }
}

Point Projection::placeOf(Index node) const
{
    if (!view.drag.nodes.contains({Kind::Node, node}))
        return scene.nodes[node].at;
    // A folded group is not drawn where the node that stands in for it is.
    return view.drag.positionOf(node) +
           (scene.foldAt(node) ? scene.nodes[node].at - (*scene.placement)[node].position() : Point());
}

void Projection::markSelection()
{
    const Selection selection = view.selection.liveIn(*scene.graph);
    m_hasFocus = !selection.isEmpty();
    if (!m_hasFocus)
        return;
    // A writer has a passage selected all day.
    for (ScreenNode& node : nodes)
        node.emphasis = scene.isStory() ? Emphasis::Normal : Emphasis::Dimmed;
    const auto markEnds = [&](const Version& edge) {
        nodes[scene.drawnFor(edge.from)].emphasis = nodes[scene.drawnFor(edge.to)].emphasis = Emphasis::Neighbour;
    };
    if (selection.nodes().size() < scene.graph->count(Kind::Node)) {
        for (const Index node : selection.nodes())
            scene.graph->forEachEdgeOf(node, markEnds);
    }
    if (!selection.edges().empty())
        m_selectedVersions.resize(scene.graph->table(Kind::Edge).versions.size());
    for (const Index edge : selection.edges()) {
        m_selectedVersions[scene.graph->liveVersion({Kind::Edge, edge})] = true;
        markEnds(scene.graph->version({Kind::Edge, edge}));
    }
    for (const Index node : selection.nodes())
        nodes[scene.drawnFor(node)].emphasis = Emphasis::Selected;
}

void Projection::markDifferences()
{
    if (!scene.diff)
        return;
    for (Index index = 0; index < nodes.size(); ++index) {
        if (nodes[index].emphasis != Emphasis::Selected)
            nodes[index].emphasis = scene.nodes[index].mark == Mark::None ? Emphasis::Dimmed : Emphasis::Neighbour;
    }
    for (const ElementRef element : scene.diff->elements) {
        if (element.kind != Kind::Edge || !scene.graph->isLive(element))
            continue;
        for (const Index end : {scene.graph->version(element).from, scene.graph->version(element).to})
            nodes[end].emphasis = std::max(nodes[end].emphasis, Emphasis::Normal);
    }
    m_hasFocus = true;
}

Emphasis Projection::emphasisOf(const SceneEdge& edge) const
{
    if (!m_hasFocus)
        return Emphasis::Normal;
    if (!m_selectedVersions.empty() && m_selectedVersions[edge.version])
        return Emphasis::Selected;
    if (scene.diff)
        return scene.markOf(edge) == Mark::None ? Emphasis::Dimmed : Emphasis::Neighbour;
    const bool touches =
        nodes[edge.from].emphasis == Emphasis::Selected || nodes[edge.to].emphasis == Emphasis::Selected;
    return touches ? Emphasis::Neighbour : scene.isStory() ? Emphasis::Normal : Emphasis::Dimmed;
}

QColor Projection::colourOf(const ScreenNode& node) const
{
    const QColor colour = scene.colour(node.colour, view.colours);
    return node.emphasis == Emphasis::Dimmed ? mixed(view.colours.background, colour, 0.28) : colour;
}

bool clipToSize(Point& from, Point& to, Point size)
{

    // In doubles, since a close zoom puts the ends millions of pixels away.
    double enter = 0;
    double leave = 1;
    const auto narrow = [&](double start, double change, double limit) {
        if (change == 0) {
            leave = start < 0 || start > limit ? -1 : leave;
            return;
        }
        const double inverse = 1 / change;
        enter = std::max(enter, std::min(-start * inverse, (limit - start) * inverse));
        leave = std::min(leave, std::max(-start * inverse, (limit - start) * inverse));
    };
    const double dx = double(to.x) - from.x;
    const double dy = double(to.y) - from.y;
    narrow(from.x, dx, size.x);
    narrow(from.y, dy, size.y);
    if (!(enter <= leave))
        return false;
    const auto at = [&, start = from](double share) {
        return Point{std::clamp(float(start.x + dx * share), 0.0F, size.x),
                     std::clamp(float(start.y + dy * share), 0.0F, size.y)};
    };
    to = at(leave);
    from = at(enter);
    return true;
}

} // namespace skein
