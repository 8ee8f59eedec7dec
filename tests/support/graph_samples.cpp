#include "tests/support/graph_samples.h"

#include "storage/exchange/graphs/graph_files.h"
#include "storage/graph/graph_builder.h"
#include "storage/json/json_writer.h"

namespace skein::test {

ReadGraph ReadGraph::of(const QString& path)
{
    const ImportedGraph read = must(readGraphFile(path, {}));
    ChangeSet changes;
    std::vector<Uuid> nodes;
    std::vector<Uuid> edges;
    for (const ImportedGraph::Node& node : read.nodes) {
        changes.add(Change{.content = node.content}.named(node.key));
        nodes.push_back(changes.changes().back().id);
    }
    for (const ImportedGraph::Edge& edge : read.edges) {
        const std::string key = edge.key.empty() ? '#' + std::to_string(edges.size()) : std::string(edge.key);
        changes.add(
            Change{Kind::Edge, false, edge.type, {}, nodes[edge.from], nodes[edge.to], {}, edge.content}.named(key));
        edges.push_back(changes.changes().back().id);
    }
    read.addExtras({nodes, edges}, changes);
    ReadGraph result{graphOf(changes), read.warnings, {}};
    for (const RejectedRow& row : read.rejected)
        result.rejected << QStringLiteral("%1: %2").arg(row.line).arg(row.reason);
    return result;
}

SnapshotPtr graphOf(const ChangeSet& changes)
{
    GraphBuilder builder;
    Micros time = 0;
    for (const Change& change : changes.changes())
        builder.add({change, ++time, 0, {}, {}});
    return builder.snapshot();
}

QString described(const Snapshot& graph, Kind kind, const char* id)
{
    const ElementRef element = graph.find(kind, id);
    if (!graph.isLive(element))
        return "absent";
    const Version& version = graph.version(element);
    std::string text;
    if (kind == Kind::Edge)
        text = graph.id({Kind::Node, version.from}) + ' ' + std::string(version.type().text()) + ' ' +
               graph.id({Kind::Node, version.to}) + ' ';
    version.content().forEachLabel([&](Name label) { text.append(label.text()) += ' '; });
    json::appendProperties(text, version.content());
    return toQString(text).replace(u'"', u'\'');
}

} // namespace skein::test
