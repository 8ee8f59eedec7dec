#include "model/table/table_rows.h"

#include "model/display/display_text.h"
#include "model/selection.h"
#include "model/table/sort_keys.h"

namespace skein {
namespace {

using Source = TableColumn::Source;

std::vector<Index> positionsIn(const std::vector<Index>& elements, Index limit)
{
    std::vector<Index> positions(limit, noIndex);
    for (Index position = 0; position < elements.size(); ++position)
        positions[elements[position]] = position;
    return positions;
}

/// Ranks the few distinct names once, instead of spelling one out for every row.
SortKeyOf keyByName(const std::vector<Index>& elements, const std::function<Name(Index)>& nameOf)
{
    std::vector<bool> seen;
    std::vector<Index> names;
    for (const Index element : elements) {
        const uint32_t number = nameOf(element).number();
        seen.resize(std::max<size_t>(seen.size(), number + 1));
        if (!seen[number]) {
            seen[number] = true;
            names.push_back(number);
        }
    }
    sortByKey(
        names, [](std::string& out, Index name) { appendTextSortKey(out, Name::fromNumber(name).text()); }, false);
    return [nameOf, ranks = positionsIn(names, Index(seen.size()))](std::string& out, Index element) {
        if (const Name name = nameOf(element); !name.isEmpty())
            appendNumberSortKey(out, ranks[name.number()]);
    };
}

SortKeyOf keyFor(const Snapshot& graph, Kind kind, const TableColumn& column, const TableRows& rows)
{
    const auto version = [&graph, kind](Index element) -> const Version& { return graph.version({kind, element}); };
    switch (column.source) {
    case Source::Name:
        return [&graph](std::string& out, Index node) {
            std::string scratch;
            appendTextSortKey(out, nodeName(graph, node, scratch));
        };
    case Source::Labels:
        return [version](std::string& out, Index node) {
            version(node).content().forEachLabel([&](Name label) {
                appendTextSortKey(out, label.text());
                out += '\1';
            });
        };
    case Source::Degree:
        return [&rows](std::string& out, Index node) { appendNumberSortKey(out, rows.degrees[node]); };
    case Source::From:
    case Source::To: {
        std::vector<Index> nodes = liveIndices(graph, Kind::Node);
        sortByKey(nodes, keyFor(graph, Kind::Node, {Source::Name}, rows), false);
        return [version, ranks = positionsIn(nodes, graph.indexLimit(Kind::Node)),
                isFrom = column.source == Source::From](std::string& out, Index edge) {
            appendNumberSortKey(out, ranks[isFrom ? version(edge).from : version(edge).to]);
        };
    }
    case Source::Type:
        return keyByName(rows.elements, [version](Index edge) { return version(edge).type(); });
    case Source::Author:
        return keyByName(rows.elements,
                         [&graph, version](Index element) { return graph.origin(version(element)).author; });
    case Source::Time:
        return [version](std::string& out, Index element) {
            appendNumberSortKey(out, uint64_t(std::max<Micros>(version(element).time, 0)));
        };
    case Source::Id:
        return [&graph, kind](std::string& out, Index element) {
            const std::string_view key = graph.table(kind).key(element);
            if (key.empty())
                appendNumberSortKey(out, graph.uuid({kind, element}).high >> 8);
            appendTextSortKey(out, key);
        };
    default:
        return [version, key = column.key](std::string& out, Index element) {
            if (const auto value = version(element).content().find(key))
                appendValueSortKey(out, *value);
        };
    }
}

} // namespace

TableRows TableRows::of(const Snapshot& graph, Kind kind, const std::optional<SortOrder>& order)
{
    TableRows rows;
    rows.elements = liveIndices(graph, kind);
    if (kind == Kind::Node)
        rows.degrees = nodeDegrees(graph);
    if (order)
        sortByKey(rows.elements, keyFor(graph, kind, order->column, rows), order->descending);
    rows.rowOf = positionsIn(rows.elements, graph.indexLimit(kind));
    return rows;
}

} // namespace skein
