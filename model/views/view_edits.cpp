#include "model/views/view_edits.h"

#include "model/display/display_text.h"
#include "model/layout/pins.h"
#include "model/layout/placement_file.h"
#include "model/views/exploring.h"
#include "storage/exchange/story/passage.h"
#include "storage/wording.h"

namespace skein {
namespace {

void placeInView(ChangeSet& changes, const Snapshot& graph, bool isNamed, Index node, Point position)
{
    if (isNamed || !graph.isLive({Kind::Node, node}))
        addPin(changes, graph.uuid({Kind::Node, node}), position);
    else
        addPlace(changes, graph, graph.change({Kind::Node, node}), position);
}

void editPins(Document& document, const QString& verb, const Selection& nodes, std::optional<Point> offset,
              const Document::Done& done)
{
    const PlacementPtr placement = document.views().placement();
    if (!placement || nodes.nodes().empty() || !document.isEditable())
        return;
    const QString what = nodes.nodes().size() == 1
                             ? inQuotes(displayName(*document.graph(), {Kind::Node, nodes.nodes()[0]}))
                             : countedNodes(nodes.nodes().size());
    const auto edit = [nodes, placement, offset,
                       isNamed = document.views().isNamed()](const Snapshot& graph) -> Result<ChangeSet> {
        ChangeSet changes;
        for (const Index node : nodes.nodes()) {
            if (offset)
                placeInView(changes, graph, isNamed, node, (*placement)[node].position() + *offset);
            else
                addUnpin(changes, graph.uuid({Kind::Node, node}));
        }
        return changes;
    };
    document.views().edit(verb.arg(what), edit, done);
}

} // namespace

void moveNodes(Document& document, const Selection& nodes, Point offset, const Document::Done& done)
{
    editPins(document, QObject::tr("Move %1"), nodes, offset, done);
}

void pinNodes(Document& document, const Selection& nodes)
{
    editPins(document, QObject::tr("Pin %1"), nodes, Point(), {});
}

void unpinNodes(Document& document, const Selection& nodes)
{
    editPins(document, QObject::tr("Unpin %1"), nodes, std::nullopt, {});
}

void changeStyle(Document& document, const QString& name, const std::function<void(ViewStyle&)>& change)
{
    document.views().edit(name, [change](const Snapshot& graph) -> Result<ChangeSet> {
        ViewStyle style = ViewStyle::of(graph);
        change(style);
        ChangeSet changes;
        if (style != ViewStyle::of(graph))
            style.addTo(changes);
        return changes;
    });
}

void arrangeNodes(Document& document, const QString& name, Shape shape)
{
    ViewKeeper& views = document.views();
    views.edit(name,
               [shape, chosen = document.selection(), shown = views.graph(), placement = views.placement(),
                isNamed = views.isNamed()](const Snapshot& graph) -> Result<ChangeSet> {
                   const Selection live = chosen.nodes().size() > 1 ? chosen.liveIn(*shown) : Selection::allOf(*shown);
                   const std::vector<Point> points = arrangedAs(shape, *shown, live.nodes(), *placement);
                   ChangeSet changes;
                   for (size_t at = 0; at < points.size(); ++at)
                       placeInView(changes, graph, isNamed, live.nodes()[at], points[at]);
                   return changes;
               });
}

void layOutAgain(Document& document)
{
    if (document.views().isNamed()) {
        layOutView(document);
        return;
    }
    if (holdsStory(*document.graph())) {
        document.select({});
        arrangeNodes(document, QObject::tr("Lay out again"), Shape::Layers);
        return;
    }
    document.layout().layOutAgain([&document](const PlacementPtr& before, const PlacementPtr&) {
        document.editor().recordStep([graph = document.graph(), before] {
            return UndoStep{QObject::tr("Lay out again"), {}, {}, packPlacement(*graph, *before)};
        });
    });
}

} // namespace skein
