#include "model/layout/pins.h"
#include "storage/exchange/story/passage.h"
#include "storage/saved_view.h"

namespace skein {
namespace {

std::optional<Point> positionOfView(const Snapshot& graph, ElementRef view)
{
    const auto spot = graph.isLive(view) ? positionIn(graph.content(view)) : std::nullopt;
    return spot ? std::optional(Point{float(spot->x), float(spot->y)}) : std::nullopt;
}

/// A passage's position holds it as a pin does.
bool applyPassagePositions(Placement& placement, const Snapshot& graph)
{
    bool changed = false;
    graph.forEachLive(Kind::Node, [&](const Version& node) {
        if (!isPassage(node.content()))
            return;
        const auto corner = passagePosition(node.content());
        NodePlace place = placement[node.element];
        place.pin =
            corner ? std::optional(Point{float(corner->x) + cardRadius, float(corner->y) + cardRadius}) : std::nullopt;
        if (place.pin && !place.isPlaced)
            place = {*place.pin, noIndex, true, place.pin};
        if (place != placement[node.element]) {
            placement.set(node.element, place);
            changed = true;
        }
    });
    return changed;
}

} // namespace

void addPin(ChangeSet& changes, const Uuid& node, Point position)
{
    const auto rounded = [](float coordinate) { return std::round(double(coordinate) * 8) / 8; };
    addViewPart(changes, ViewPart::Pin, node, {Spot{rounded(position.x), rounded(position.y)}});
}

void addPlace(ChangeSet& changes, const Snapshot& graph, const Change& node, Point position)
{
    if (isPassage(node.content) && holdsStory(graph))
        changes.add(node,
                    Content(node.content)
                        .set(keys::position(), positionValue({position.x - cardRadius, position.y - cardRadius})));
    else
        addPin(changes, node.id, position);
}

std::optional<Point> pinOf(const Snapshot& graph, Index node)
{
    return positionOfView(graph, graph.find(Kind::View, viewKey(ViewPart::Pin, graph.uuid({Kind::Node, node}))));
}

void addUnpin(ChangeSet& changes, const Uuid& node)
{
    changes.remove(Kind::View, viewKey(ViewPart::Pin, node));
}

Placement placementByPins(const Snapshot& graph)
{
    Placement placement;
    graph.forEachLive(Kind::View, [&](const Version& view) {
        const auto id = viewOwner(ViewPart::Pin, graph, view.element);
        const ElementRef node = id ? graph.find(Kind::Node, *id) : ElementRef();
        if (const auto position = node ? positionOfView(graph, {Kind::View, view.element}) : std::nullopt)
            placement.set(node.index, {*position, noIndex, true});
    });
    return placement;
}

bool applyPins(Placement& placement, const Snapshot& graph, const Snapshot* before)
{
    const ElementTable& views = graph.table(Kind::View);
    bool changed = false;
    const auto apply = [&](Index view) {
        const auto pinned = viewOwner(ViewPart::Pin, graph, view);
        const auto id = pinned ? pinned : viewOwner(ViewPart::Look, graph, view);
        const ElementRef node = id ? graph.find(Kind::Node, *id) : ElementRef();
        if (!node)
            return;
        NodePlace place = placement[node.index];
        const auto position = positionOfView(graph, {Kind::View, view});
        if (pinned)
            place.pin = position;
        // A file's position holds until the user lays out again, or a newer file moves the node.
        const bool hasMoved = !pinned && before && position != positionOfView(*before, {Kind::View, view});
        if (position && (!place.isPlaced || hasMoved))
            place = {*position, place.community, true, place.pin};
        if (place != placement[node.index]) {
            placement.set(node.index, place);
            changed = true;
        }
    };
    // A pin can arrive before its node does.
    if (!before || before->indexLimit(Kind::Node) != graph.indexLimit(Kind::Node)) {
        for (Index pin = 0; pin < graph.indexLimit(Kind::View); ++pin)
            apply(pin);
    } else {
        for (size_t version = before->table(Kind::View).versions.size(); version < views.versions.size(); ++version)
            apply(views.versions[version].element);
    }
    return (holdsStory(graph) && applyPassagePositions(placement, graph)) || changed;
}

} // namespace skein
