#include "model/pins.h"

namespace skein {
namespace {

constexpr std::string_view pinPrefix = "pin/";

std::string pinKey(const Uuid& node)
{
    return std::string(pinPrefix) + node.toString();
}

std::optional<Point> pinnedPosition(const Snapshot& graph, ElementRef pin)
{
    if (!graph.isLive(pin))
        return std::nullopt;
    constexpr double farthest = 1e9;
    const auto coordinate = [&](const char* key) {
        return graph.content(pin).find(Name(key)).value_or(ValueView()).toNumber().value_or(HUGE_VAL);
    };
    const double x = coordinate("x");
    const double y = coordinate("y");
    return std::abs(x) < farthest && std::abs(y) < farthest ? std::optional(Point{float(x), float(y)}) : std::nullopt;
}

} // namespace

void addPin(ChangeSet& changes, const Uuid& node, Point position)
{
    const auto rounded = [](float coordinate) { return Value::number(std::round(double(coordinate) * 8) / 8); };
    changes.add(Change{.kind = Kind::View}.named(pinKey(node)),
                Content().set(Name("x"), rounded(position.x)).set(Name("y"), rounded(position.y)));
}

std::optional<Point> pinOf(const Snapshot& graph, Index node)
{
    return pinnedPosition(graph, graph.find(Kind::View, pinKey(graph.uuid({Kind::Node, node}))));
}

void addUnpin(ChangeSet& changes, const Uuid& node)
{
    changes.remove(Kind::View, pinKey(node));
}

bool applyPins(Placement& placement, const Snapshot& graph, const Snapshot* before)
{
    const ElementTable& views = graph.table(Kind::View);
    bool changed = false;
    const auto apply = [&](Index pin) {
        const std::string_view key = views.key(pin);
        const auto id = key.starts_with(pinPrefix) ? Uuid::parse(key.substr(pinPrefix.size())) : std::nullopt;
        const ElementRef node = id ? graph.find(Kind::Node, *id) : ElementRef();
        if (!node)
            return;
        NodePlace place = placement[node.index];
        place.pin = pinnedPosition(graph, {Kind::View, pin});
        if (place.pin && !place.isPlaced)
            place = {*place.pin, place.community, true, place.pin};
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
    return changed;
}

} // namespace skein
