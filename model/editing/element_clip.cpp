#include "model/editing/element_clip.h"

#include "model/layout/pins.h"
#include "model/story/story_watch.h"
#include "model/story/writing/passage_edits.h"
#include "storage/exchange/element_lines.h"
#include "storage/exchange/provenance.h"

#include <QDataStream>
#include <QIODevice>
#include <QPointF>
#include <absl/container/flat_hash_map.h>

namespace skein {

namespace {

constexpr qint32 clipVersion = 1;

} // namespace

QByteArray clipElements(const Snapshot& graph, const Selection& selection, const Placement* placement)
{
    std::vector<Index> inner;
    QList<QPointF> places;
    for (const Index node : selection.nodes()) {
        graph.forEachEdgeOf(node, [&](const Version& edge) {
            if (selection.contains({Kind::Node, edge.otherEnd(node)}))
                inner.push_back(edge.element);
        });
        if (placement)
            places.append({(*placement)[node].position().x, (*placement)[node].position().y});
    }
    const Selection chosen = selection.joined({{}, std::move(inner)});
    std::string lines;
    std::vector<Index> outerEnds;
    chosen.forEach([&](ElementRef element) {
        appendElementLine(lines, graph, element);
        for (const ElementRef vector : graph.vectorsOf(graph.uuid(element)))
            appendElementLine(lines, graph, vector);
        for (const Index end : {graph.version(element).from, graph.version(element).to}) {
            if (element.kind == Kind::Edge && !chosen.contains({Kind::Node, end}))
                outerEnds.push_back(end);
        }
    });
    std::string endLines;
    Selection(std::move(outerEnds), {}).forEach([&](ElementRef end) { appendElementLine(endLines, graph, end); });

    QByteArray clip;
    QDataStream(&clip, QIODevice::WriteOnly)
        << clipVersion << QByteArray::fromStdString(lines) << QByteArray::fromStdString(endLines) << places;
    return clip;
}

Result<ChangeSet> pasteElements(const Snapshot& graph, const QByteArray& clip, Point centre, bool isInView)
{
    QDataStream in(clip);
    qint32 version = 0;
    QByteArray lines;
    QByteArray endLines;
    QList<QPointF> places;
    if (in >> version; version != clipVersion || (in >> lines >> endLines >> places).status() != QDataStream::Ok)
        return Error{ErrorCode::Unsupported, QObject::tr("Another version of Skein copied this.")};
    SKEIN_LET(chosen, parseElementLines(lines.toStdString(), QObject::tr("the clipboard")));
    SKEIN_LET(ends, parseElementLines(endLines.toStdString(), QObject::tr("the clipboard")));

    ChangeSet changes;
    for (const Change& end : ends.changes.changes()) {
        if (!graph.isLive(graph.find(Kind::Node, end.id)))
            changes.add(end);
    }
    Box bounds;
    for (const QPointF& place : places)
        bounds.include({float(place.x()), float(place.y())});
    absl::flat_hash_map<Uuid, Uuid, UuidHash> newIds;
    const auto idOf = [&](const Uuid& id) { return newIds.contains(id) ? newIds[id] : id; };
    qsizetype nodes = 0;
    std::string packed;
    const bool isStory = holdsStory(graph);
    std::set<std::string> names;
    graph.forEachLive(Kind::Node, 0, isStory ? graph.indexLimit(Kind::Node) : 0, [&](const Version& node) {
        if (isPassage(node.content()))
            names.emplace(passageName(node.content()));
    });
    for (Change change : chosen.changes.changes()) {
        if (change.kind == Kind::Vector) {
            change.id = Change::vectorOf(idOf(change.from), change.type).id;
        } else if (graph.isLive(graph.find(change.kind, change.id))) {
            const Uuid fresh = newIds[change.id] = Uuid::random();
            change.id = fresh;
            change.key = {};
            // A copy is the user's own, which no update of the original's file may remove.
            change.content = packWithoutProvenance(packed, change.content);
        }
        change.from = idOf(change.from);
        change.to = idOf(change.to);
        if (isStory && change.kind == Kind::Node && isPassage(change.content)) {
            packed = withFreeName(change.content, names).packed();
            change.content = ContentView(packed);
        }
        changes.add(change);
        if (change.kind == Kind::Node && nodes < places.size()) {
            const QPointF place = places[nodes++];
            const Point spot = centre + Point{float(place.x()), float(place.y())} - bounds.centre();
            isInView ? addPin(changes, change.id, spot) : addPlace(changes, graph, change, spot);
        }
    }
    return changes;
}

} // namespace skein
