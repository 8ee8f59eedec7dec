#include "model/duplicates/side_by_side.h"

#include "model/display/display_text.h"
#include "storage/exchange/provenance.h"
#include "storage/wording.h"
#include <absl/container/flat_hash_set.h>

namespace skein {

namespace {

QString listOfNodes(const Snapshot& graph, const std::vector<Index>& nodes)
{
    constexpr size_t mostNamed = 4;
    QStringList names;
    for (const Index node : std::span(nodes).first(std::min(nodes.size(), mostNamed)))
        names << displayName(graph, {Kind::Node, node});
    return nodes.size() > mostNamed
               ? QObject::tr("%1 and %2 more").arg(names.join(", "), groupedNumber(nodes.size() - mostNamed))
               : names.join(", ");
}

} // namespace

std::vector<std::array<QString, 3>> sideBySide(const Snapshot& graph, const std::array<ComparedNode, 2>& sides)
{
    std::vector<std::array<QString, 3>> rows;
    const std::array packed{sides[0].content.packed(), sides[1].content.packed()};
    const auto addRow = [&](const QString& heading, const std::function<QString(size_t side, ContentView)>& text) {
        if (std::array row{heading, text(0, ContentView(packed[0])), text(1, ContentView(packed[1]))};
            !row[1].isEmpty() || !row[2].isEmpty())
            rows.push_back(std::move(row));
    };
    addRow(QObject::tr("Labels"), [](size_t, ContentView content) { return displayLabels(content); });
    absl::flat_hash_set<Name> listed{nameKeyOf(ContentView(packed[0])), nameKeyOf(ContentView(packed[1]))};
    for (const ComparedNode& side : sides) {
        for (const auto& property : side.content.properties) {
            if (const Name key = property.first; !isProvenanceKey(key) && listed.insert(key).second)
                addRow(displayKey(key), [key](size_t, ContentView content) {
                    const auto value = content.find(key);
                    return value ? onOneLine(displayValue(*value)) : QString();
                });
        }
    }
    std::array<std::vector<Index>, 2> neighbours;
    addRow(QObject::tr("Edges"), [&](size_t side, ContentView) {
        const Index node = sides.at(side).node;
        if (node == noIndex)
            return QString();
        std::vector<Index>& others = neighbours.at(side);
        graph.forEachEdgeOf(node, [&](const Version& edge) { others.push_back(edge.otherEnd(node)); });
        const size_t count = others.size();
        std::sort(others.begin(), others.end());
        others.erase(std::unique(others.begin(), others.end()), others.end());
        return groupedNumber(count);
    });
    std::vector<Index> shared;
    std::set_intersection(neighbours[0].begin(), neighbours[0].end(), neighbours[1].begin(), neighbours[1].end(),
                          std::back_inserter(shared));
    addRow(QObject::tr("Both tied to"), [&](size_t, ContentView) { return listOfNodes(graph, shared); });
    addRow(QObject::tr("Tied to"), [&](size_t side, ContentView) {
        std::erase_if(neighbours.at(side),
                      [&](Index node) { return std::binary_search(shared.begin(), shared.end(), node); });
        return listOfNodes(graph, neighbours.at(side));
    });
    addRow(QObject::tr("Imported from"), [](size_t, ContentView content) {
        const Provenance source = Provenance::of(content).value_or(Provenance());
        return source.row > 0
                   ? QObject::tr("%1, row %2").arg(onOneLine(toQString(source.file)), QString::number(source.row))
                   : onOneLine(toQString(source.file));
    });
    return rows;
}

} // namespace skein
