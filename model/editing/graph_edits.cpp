#include "model/editing/graph_edits.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "model/editing/value_entry.h"
#include "model/layout/pins.h"
#include "model/story/linking.h"
#include "model/story/story_watch.h"
#include "model/story/writing/cast.h"
#include "model/story/writing/passage_edits.h"
#include "storage/wording.h"

namespace skein {

namespace {

Change newEdge(const Snapshot& graph, const Uuid& id, const Uuid& from, const Uuid& to)
{
    const Column<Version>& edges = graph.table(Kind::Edge).versions;
    Name type = plainEdgeType();
    constexpr size_t farthestBack = 1000;
    for (size_t back = 1; back <= std::min(edges.size(), farthestBack); ++back) {
        if (const Version& edge = edges[edges.size() - back];
            graph.isLive({Kind::Edge, edge.element}) && !isLinkEdge(graph, graph.version({Kind::Edge, edge.element}))) {
            type = graph.version({Kind::Edge, edge.element}).type();
            break;
        }
    }
    return {Kind::Edge, false, type, id, from, to};
}

Document::Done selecting(Document& document, Kind kind, const Uuid& id)
{
    return [&document, kind, id](const Commit& commit) { document.select(commit.after->find(kind, id)); };
}

/// The kind that a property has on this element, or else on others like it.
std::optional<ValueKind> usualKind(const Snapshot& graph, ElementRef element, Name field)
{
    constexpr Index mostLookedAt = 5000;
    for (Index step = 0; step < std::min(graph.indexLimit(element.kind), mostLookedAt); ++step) {
        const ElementRef other{element.kind, Index((size_t(element.index) + step) % graph.indexLimit(element.kind))};
        if (const auto value = graph.isLive(other) ? graph.content(other).find(field) : std::nullopt)
            return value->kind();
    }
    return std::nullopt;
}

QString stepNameFor(const Snapshot& graph, const FieldEdit& edit)
{
    const QString what = describeSelection(graph, edit.elements);
    const ElementRef single = edit.elements.single();
    if (single.kind == Kind::Node && graph.isLive(single) && edit.field == nameKeyOf(graph.content(single)) &&
        edit.value)
        return QObject::tr("Rename %1").arg(what);
    if (edit.field == fields::labels() || edit.field == fields::type())
        return QObject::tr("Relabel %1").arg(what);
    return (edit.value || edit.keepsValues ? QObject::tr("Set %1 of %2") : QObject::tr("Remove %1 from %2"))
        .arg(inQuotes(displayKey(edit.field)), what);
}

} // namespace

void addNode(Document& document, const QString& name, std::optional<Point> place, Index connectedFrom)
{
    if (holdsStory(*document.graph()) && (connectedFrom == noIndex || isLivePassage(*document.graph(), connectedFrom)))
        return addPassage(document, name, place, connectedFrom);
    const Uuid id = Uuid::random();
    const auto edit = [=](const Snapshot& graph) -> Result<ChangeSet> {
        ChangeSet changes;
        changes.add(Change{.id = id}, Content().set(keys::name(), Value::text(name.toStdString())));
        if (place)
            addPin(changes, id, *place);
        if (connectedFrom != noIndex)
            changes.add(newEdge(graph, Uuid::random(), graph.uuid({Kind::Node, connectedFrom}), id));
        return changes;
    };
    document.edit(QObject::tr("Add %1").arg(inQuotes(name)), edit, selecting(document, Kind::Node, id));
}

void connectNodes(Document& document, Index from, Index to)
{
    if (const Snapshot& graph = *document.graph(); holdsStory(graph)) {
        if (isLivePassage(graph, from) && isLivePassage(graph, to))
            return linkPassages(document, from, to);
        for (const auto& [member, scene] : {std::pair(from, to), std::pair(to, from)}) {
            if (roleOf(graph, member) && isLivePassage(graph, scene))
                return setInScenes(document, member, ElementRef{Kind::Node, scene}, true);
        }
    }
    const Uuid id = Uuid::random();
    const auto edit = [=](const Snapshot& graph) -> Result<ChangeSet> {
        ChangeSet changes;
        changes.add(newEdge(graph, id, graph.uuid({Kind::Node, from}), graph.uuid({Kind::Node, to})));
        return changes;
    };
    const auto nameOf = [&](Index node) { return inQuotes(displayName(*document.graph(), {Kind::Node, node})); };
    document.edit(QObject::tr("Connect %1 to %2").arg(nameOf(from), nameOf(to)), edit,
                  selecting(document, Kind::Edge, id));
}

void reverseEdges(Document& document, const Selection& selection)
{
    const Selection edges({}, {selection.edges().begin(), selection.edges().end()});
    editStory(document, QObject::tr("Reverse %1").arg(describeSelection(*document.graph(), edges)),
              [edges](const Story& story) -> Result<ChangeSet> {
                  ChangeSet changes;
                  SKEIN_LET(others, takeOutLinks(changes, story, edges, true));
                  Selection({}, std::move(others)).forEach([&](ElementRef edge) {
                      Change reversed = story.graph()->change(edge);
                      std::swap(reversed.from, reversed.to);
                      changes.add(reversed);
                  });
                  return changes;
              });
}

void deleteElements(Document& document, const Selection& selection)
{
    editStory(document, QObject::tr("Delete %1").arg(describeSelection(*document.graph(), selection)),
              [selection](const Story& story) -> Result<ChangeSet> {
                  const Snapshot& graph = *story.graph();
                  ChangeSet changes;
                  if (story.exists()) {
                      SKEIN_TRY(takeOutLinks(changes, story, selection, false));
                  }
                  selection.forEach([&](ElementRef element) { changes.add(graph.stateOf(element).asDeletion()); });
                  return changes;
              });
}

size_t edgesGoingWith(const Snapshot& graph, const Selection& selection)
{
    size_t count = 0;
    for (const Index node : selection.nodes()) {
        graph.forEachEdgeOf(node, [&](const Version& edge) {
            const bool isCountedAtOtherEnd =
                edge.otherEnd(node) < node && selection.contains({Kind::Node, edge.otherEnd(node)});
            count += !isCountedAtOtherEnd && !selection.contains({Kind::Edge, edge.element});
        });
    }
    return count;
}

void setField(Document& document, const FieldEdit& edit)
{
    if (!document.isEditable())
        return;
    document.editor().editWithCare(stepNameFor(*edit.seen, edit), [edit](const Snapshot& graph, OnClash onClash) {
        Restoration restoration(graph, onClash);
        edit.elements.liveIn(*edit.seen).forEach([&](ElementRef element) {
            const Change seen = edit.seen->change(element);
            const Fields from(seen);
            Fields to = from;
            const Name former = edit.formerField.isEmpty() ? edit.field : edit.formerField;
            if (former != edit.field)
                to.set(former, std::nullopt);
            if (!edit.keepsValues || from[former])
                to.set(edit.field, edit.keepsValues ? from[former] : edit.value);
            restoration.change(seen, from, to);
        });
        return restoration.finish();
    });
}

Name fieldOf(const TableColumn& column, ContentView content)
{
    using Source = TableColumn::Source;
    return column.source == Source::Name     ? nameKeyOf(content)
           : column.source == Source::Labels ? fields::labels()
           : column.source == Source::Type   ? fields::type()
                                             : column.key;
}

QString fieldText(Name field, const std::optional<Value>& value)
{
    return !value ? QString() : field == fields::labels() ? displayValue(*value) : entryText(*value);
}

Result<std::optional<Value>> parseField(const Snapshot& graph, ElementRef element, Name field, const QString& text)
{
    if (field == fields::labels())
        return parseLabels(text);
    if (field == fields::type() && text.trimmed().isEmpty())
        return Error{ErrorCode::BadInput, QObject::tr("An edge needs a type.")};
    if (text.isEmpty())
        return std::optional<Value>();
    const bool isNew = !graph.isLive(element) || !graph.content(element).find(field);
    const auto value = parseEntry(usualKind(graph, element, field).value_or(ValueKind::Text),
                                  field == fields::type() ? text.trimmed() : text);
    if (!value && !isNew)
        return value.error();
    return std::optional(value ? *value : Value::text(text.toStdString()));
}

} // namespace skein
