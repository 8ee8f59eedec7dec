#include "model/views/exploring.h"

#include "model/display/element_details.h"
#include "model/layout/pins.h"
#include "model/views/grouping.h"
#include "model/views/style_rules.h"
#include "model/views/view_style.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

namespace {

/// The pins for nodes that `placement` lacks, or with `keepsPlaced` off for all of them.
Result<ChangeSet> pinsFor(const Snapshot& graph, const Placement& known, std::span<const Index> added, bool keepsPlaced)
{
    std::vector<uint8_t> isMember(graph.indexLimit(Kind::Node));
    for (Index node = 0; node < known.size(); ++node)
        isMember[node] = known[node].isPlaced;
    for (const Index node : added)
        isMember[node] = true;
    const SnapshotPtr members = graph.narrowedTo(isMember);
    SKEIN_LET(placement, layOut(*members, keepsPlaced ? known : Placement(),
                                {.withCommunities = false, .largestGroupAmongPlaced = 1000}));
    ChangeSet changes;
    members->forEachLive(Kind::Node, [&, &placement = placement](const Version& node) {
        if (!keepsPlaced || !known[node.element].isPlaced)
            addPin(changes, graph.uuid({Kind::Node, node.element}), placement[node.element].position());
    });
    return changes;
}

/// Without `nodes`, all that are shown.
void makeView(Document& document, const QString& name, const std::optional<Selection>& nodes)
{
    ViewKeeper& views = document.views();
    const NamedView view{NamedView::newId(), name};
    const auto edit = [view, nodes, shown = views.graph(), placement = views.placement(),
                       filters = nodes ? Filters() : views.filters()](const Snapshot& graph) -> Result<ChangeSet> {
        const Selection live = (nodes ? *nodes : Selection::allOf(*shown)).liveIn(graph);
        // A few nodes picked from all over a large picture are better laid out afresh.
        const bool keepsPlaces = !nodes && placement &&
                                 std::all_of(live.nodes().begin(), live.nodes().end(),
                                             [&](Index node) { return (*placement)[node].isPlaced; });
        SKEIN_LET(changes, keepsPlaces ? ChangeSet() : pinsFor(graph, {}, live.nodes(), false));
        for (const Index node : keepsPlaces ? live.nodes() : std::span<const Index>())
            addPin(changes, graph.uuid({Kind::Node, node}), (*placement)[node].position());
        if (const ViewStyle style = ViewStyle::of(*shown); style != ViewStyle())
            style.addTo(changes);
        for (const StyleRule& rule : StyleRule::allOf(*shown))
            rule.addTo(changes);
        for (const NodeGroup& group : nodes ? std::vector<NodeGroup>() : NodeGroup::allOf(*shown))
            group.addTo(changes);
        filters.addTo(changes);
        view.addTo(changes);
        return addressedTo(view.id, std::move(changes));
    };
    document.editor().editQuietly(QObject::tr("Add the view %1").arg(inQuotes(name)), edit,
                                  [&views, view](const Commit&) { views.open(view.id); });
}

} // namespace

void createView(Document& document, const QString& name, const Selection& nodes)
{
    makeView(document, name, nodes);
}

void refillView(Document& document, const NamedView& view, const Selection& nodes)
{
    const auto edit = [view, nodes](const Snapshot& graph) -> Result<ChangeSet> {
        const SnapshotPtr seen = seenThrough(std::make_shared<const Snapshot>(graph), view.id);
        const Placement known = placementByPins(*seen);
        SKEIN_LET(changes, pinsFor(*seen, known, nodes.liveIn(graph).nodes(), true));
        for (Index node = 0; node < known.size(); ++node) {
            if (known[node].isPlaced && !nodes.contains({Kind::Node, node}))
                addUnpin(changes, graph.uuid({Kind::Node, node}));
        }
        view.addTo(changes);
        return addressedTo(view.id, std::move(changes));
    };
    document.editor().editQuietly(QObject::tr("Add the view %1").arg(inQuotes(view.name)), edit,
                                  [&views = document.views(), view](const Commit&) { views.open(view.id); });
}

void keepShownAsView(Document& document, const QString& name)
{
    makeView(document, name, std::nullopt);
}

void renameView(Document& document, const NamedView& view)
{
    document.editor().editQuietly(QObject::tr("Rename a view"), [view](const Snapshot&) -> Result<ChangeSet> {
        ChangeSet changes;
        view.addTo(changes);
        return changes;
    });
}

void removeView(Document& document, const NamedView& view)
{
    document.views().saveFilters();
    document.editor().editQuietly(QObject::tr("Delete the view %1").arg(inQuotes(view.name)),
                                  [view](const Snapshot& graph) -> Result<ChangeSet> {
                                      ChangeSet changes;
                                      deleteView(changes, graph, view.id);
                                      return changes;
                                  });
}

void addToView(Document& document, const Selection& nodes, const Document::Done& done)
{
    document.views().editMembers(
        QObject::tr("Add %1 to the view").arg(describeSelection(*document.graph(), nodes)),
        [nodes](const Snapshot& graph) {
            const Selection live = nodes.liveIn(graph);
            std::vector<Index> added(live.nodes().begin(), live.nodes().end());
            for (const Index edge : live.edges())
                added.insert(added.end(),
                             {graph.version({Kind::Edge, edge}).from, graph.version({Kind::Edge, edge}).to});
            return pinsFor(graph, placementByPins(graph), added, true);
        },
        done);
}

void hideNodes(Document& document, const Selection& nodes)
{
    ViewKeeper& views = document.views();
    const Selection chosen({nodes.nodes().begin(), nodes.nodes().end()}, {});
    document.select({});
    if (!views.isNamed()) {
        views.setHidden(views.hidden().joined(chosen));
        return;
    }
    views.editMembers(QObject::tr("Hide %1").arg(describeSelection(*document.graph(), chosen)),
                      [chosen](const Snapshot& graph) -> Result<ChangeSet> {
                          ChangeSet changes;
                          for (const Index node : chosen.nodes())
                              addUnpin(changes, graph.uuid({Kind::Node, node}));
                          return changes;
                      });
}

void layOutView(Document& document)
{
    document.views().edit(QObject::tr("Lay out again"),
                          [](const Snapshot& graph) { return pinsFor(graph, placementByPins(graph), {}, false); });
}

std::vector<Widening> Widening::allFrom(const Snapshot& graph, const Snapshot& members, const Selection& start)
{
    absl::flat_hash_map<std::pair<Name, Direction>, Widening> found;
    const Selection from = start.nodes().empty() ? Selection::allOf(members) : start;
    for (const Index node : from.nodes()) {
        graph.forEachEdgeOf(node, [&](const Version& edge) {
            const Index other = edge.otherEnd(node);
            if (members.isLive({Kind::Node, other}) || other == node)
                return;
            const Direction direction = edge.undirected     ? Direction::Either
                                        : edge.from == node ? Direction::Out
                                                            : Direction::In;
            Widening& way = found.try_emplace({edge.type(), direction}, Widening{edge.type(), direction}).first->second;
            ++way.edges;
            way.nodes.push_back(other);
        });
    }
    std::vector<Widening> ways;
    for (auto& entry : found) {
        Widening& way = ways.emplace_back(std::move(entry.second));
        std::sort(way.nodes.begin(), way.nodes.end());
        way.nodes.erase(std::unique(way.nodes.begin(), way.nodes.end()), way.nodes.end());
    }
    std::sort(ways.begin(), ways.end(), [](const Widening& a, const Widening& b) {
        return std::tuple(b.nodes.size(), a.type.text(), a.direction) <
               std::tuple(a.nodes.size(), b.type.text(), b.direction);
    });
    return ways;
}

} // namespace skein
