#include "model/display/element_details.h"

#include "model/display/display_text.h"
#include "model/duplicates/merging.h"
#include "model/table/sort_keys.h"
#include "storage/exchange/provenance.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_map.h>

namespace skein {
namespace {

std::vector<PropertyRow> sharedProperties(const Snapshot& graph, const Selection& selection)
{
    std::vector<PropertyRow> rows;
    std::vector<size_t> agreeing;
    absl::flat_hash_map<Name, size_t> positions;
    selection.forEach([&](ElementRef element) {
        for (const Property& property : graph.content(element)) {
            if (isProvenanceKey(property.key))
                continue;
            const auto [at, isNew] = positions.try_emplace(property.key, rows.size());
            if (isNew) {
                rows.push_back({property.key, property.value});
                agreeing.push_back(0);
            }
            agreeing[at->second] += rows[at->second].value.view() == property.value;
        }
    });
    for (size_t row = 0; row < rows.size(); ++row)
        rows[row].differs = agreeing[row] != selection.size();
    return rows;
}

/// Labels or a type, and the rows that are worth offering even when they are empty.
void addBuiltInRows(const Snapshot& graph, const Selection& selection, std::vector<PropertyRow>& rows)
{
    const Kind kind = selection.nodes().empty() ? Kind::Edge : Kind::Node;
    const ElementRef first{kind, selection.indices(kind).front()};
    const Name field = kind == Kind::Node ? fields::labels() : fields::type();
    PropertyRow row{field, Fields(graph.change(first))[field].value_or(Value::text(""))};
    const std::vector<Name> labels = graph.content(first).labels();
    selection.forEach([&](ElementRef element) {
        row.differs = row.differs || graph.version(element).type() != graph.version(first).type() ||
                      graph.content(element).labels() != labels;
    });
    const Name usual = kind == Kind::Node ? nameKeyOf(graph.content(first)) : keys::directed();
    if (std::none_of(rows.begin(), rows.end(), [&](const PropertyRow& one) { return one.key == usual; }))
        rows.insert(rows.begin(), {usual, kind == Kind::Node ? Value::text("") : Value::boolean(true)});
    rows.insert(rows.begin(), row);
}

void listConnections(const Snapshot& graph, ElementRef element, ElementDetails& details)
{
    const auto add = [&](const Version& edge, Index node) {
        using enum Connection::Direction;
        details.connections.push_back({node, edge.element,
                                       edge.undirected || edge.from == edge.to ? Both
                                       : node == edge.to                       ? Out
                                                                               : In,
                                       displayName(graph, {Kind::Node, node}),
                                       onOneLine(toQString(edge.type().text()))});
    };
    if (element.kind == Kind::Edge) {
        const Version& edge = graph.version(element);
        add(edge, edge.from);
        add(edge, edge.to);
        details.connections[0].type = QObject::tr("from");
        details.connections[1].type = QObject::tr("to");
        return;
    }
    std::vector<Index> edges;
    graph.forEachEdgeOf(element.index, [&](const Version& edge) { edges.push_back(edge.element); });
    details.connectionCount = edges.size();
    const auto byName = [&](std::string& out, Index edge) {
        std::string scratch;
        appendTextSortKey(out, nodeName(graph, graph.version({Kind::Edge, edge}).otherEnd(element.index), scratch));
    };
    sortByKey(edges, byName, false);
    edges.resize(std::min(edges.size(), ElementDetails::mostConnections));
    for (const Index edge : edges)
        add(graph.version({Kind::Edge, edge}), graph.version({Kind::Edge, edge}).otherEnd(element.index));
}

QString describeChange(const Origin& origin, Micros time)
{
    const QString when = displayTime(time);
    const QString author = displayAuthor(origin.author);
    const QString source = inQuotes(onOneLine(toQString(origin.source.text())));
    if (origin.source.isEmpty())
        return origin.author.isEmpty() ? QObject::tr("Changed on %1").arg(when)
                                       : QObject::tr("Changed by %1 on %2").arg(author, when);
    return origin.author.isEmpty() ? QObject::tr("Changed on %1, from %2").arg(when, source)
                                   : QObject::tr("Changed by %1 on %2, from %3").arg(author, when, source);
}

QString describeProvenance(const Provenance& imported)
{
    const QString file = inQuotes(onOneLine(toQString(imported.file)));
    const QString time = displayTime(parseTimestamp(imported.time).value_or(0));
    return imported.row > 0
               ? QObject::tr("Imported from %1, row %2, on %3").arg(file, QString::number(imported.row), time)
               : QObject::tr("Imported from %1 on %2").arg(file, time);
}

/// A line for each, after a line break.
QString describeMerges(const Snapshot& graph, ElementRef node)
{
    constexpr size_t mostListed = 50;
    QString text;
    size_t count = 0;
    for (const MergedNode& merged : MergedNode::allOf(graph)) {
        if (liveHeirOf(graph, merged.into) != node || ++count > mostListed)
            continue;
        text += u'\n' + QObject::tr("Merged with %1").arg(inQuotes(merged.name()));
        const std::string packed = merged.content.packed();
        if (const auto imported = Provenance::of(ContentView(packed)))
            text += ". " + describeProvenance(*imported);
    }
    return count > mostListed ? text + u'\n' + QObject::tr("… and %1 more.").arg(groupedNumber(count - mostListed))
                              : text;
}

} // namespace

ElementDetails ElementDetails::of(const Snapshot& graph, const Selection& selection)
{
    const Selection live = selection.liveIn(graph);
    ElementDetails details;
    details.properties = sharedProperties(graph, live);
    if (!live.isEmpty() && (live.nodes().empty() || live.edges().empty()))
        addBuiltInRows(graph, live, details.properties);
    const ElementRef element = live.single();
    if (!element) {
        details.title = live.isEmpty() ? QString() : describeSelection(graph, live);
        return details;
    }
    const Version& version = graph.version(element);
    details.title = displayName(graph, element);
    details.history = historyOf(graph, element, mostChanges);
    details.provenance = describeChange(graph.origin(version), version.time);
    if (const auto imported = Provenance::of(version.content()))
        details.provenance += u'\n' + describeProvenance(*imported);
    if (element.kind == Kind::Node)
        details.provenance += describeMerges(graph, element);
    for (const ElementRef vector : graph.vectorsOf(graph.uuid(element)))
        details.vectors.push_back(
            {graph.version(vector).type(), graph.content(vector).find(keys::value()).value_or(ValueView())});
    listConnections(graph, element, details);
    return details;
}

QString describeSelection(const Snapshot& graph, const Selection& selection)
{
    if (const ElementRef element = selection.single())
        return inQuotes(displayName(graph, element));
    if (selection.nodes().empty() || selection.edges().empty())
        return selection.edges().empty() ? countedNodes(selection.size()) : countedEdges(selection.size());
    return QObject::tr("%1 and %2").arg(countedNodes(selection.nodes().size()), countedEdges(selection.edges().size()));
}

} // namespace skein
