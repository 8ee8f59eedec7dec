#include "storage/exchange/tables/mapping_proposal.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/tables/table_header.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_set.h>

namespace skein {

namespace {

using Role = ColumnUse::Role;
using EndColumns = std::pair<size_t, size_t>;
using CellSet = absl::flat_hash_set<std::string_view>;

/// A table's first rows, which are all that a proposal looks at.
class TableSample {
public:
    TableSample(const Sheet& sheet, std::optional<bool> hasHeader)
        : header(TableHeader::find(sheet.table, hasHeader)), m_table(sheet.table)
    {
    }

    std::vector<std::string_view> cells(size_t column) const
    {
        constexpr size_t sampled = 500;
        std::vector<std::string_view> found;
        for (size_t row = header.firstDataRow; row < std::min(m_table.rowCount(), header.firstDataRow + sampled);
             ++row) {
            if (const std::string_view cell = m_table.cell(row, column); !cell.empty())
                found.push_back(cell);
        }
        return found;
    }
    CellSet distinct(size_t column) const
    {
        const auto all = cells(column);
        return {all.begin(), all.end()};
    }
    bool isUnique(size_t column) const { return distinct(column).size() == cells(column).size(); }
    size_t countAmong(size_t column, const CellSet& others) const
    {
        const CellSet own = distinct(column);
        return size_t(
            std::count_if(own.begin(), own.end(), [&](std::string_view cell) { return others.contains(cell); }));
    }
    std::optional<size_t> called(std::initializer_list<const char*> names) const
    {
        for (const char* name : names) {
            if (const auto column = header.column(name))
                return column;
        }
        return std::nullopt;
    }
    size_t width() const { return size_t(header.names.size()); }

    TableHeader header;

private:
    const Table& m_table;
};

std::optional<EndColumns> likelyEnds(const TableSample& sample)
{
    // Skein's own table of nodes, whatever properties follow.
    if (sample.header.names.mid(0, 3) == QStringList{"Id", "Name", "Labels"})
        return std::nullopt;
    if (const auto ends = sample.header.namedEnds())
        return ends;
    const auto from = sample.called({"payer", "sender", "caller", "originator", "donor", "contributor"});
    const auto to = sample.called(
        {"payee", "recipient", "receiver", "called", "callee", "beneficiary", "donee", "party", "candidate"});
    if (!from || !to)
        return std::nullopt;
    return std::max(*from, *to) == 1 ? EndColumns(0, 1) : EndColumns(*from, *to);
}

Result<EndColumns> hintedEnds(const TableSample& sample, const MappingHints& hints, const QString& path)
{
    const EndColumns proposed = likelyEnds(sample).value_or(EndColumns(0, 1));
    EndColumns ends = proposed;
    for (const auto& [name, end] : {std::pair(&hints.fromColumn, &ends.first), {&hints.toColumn, &ends.second}}) {
        const auto column = sample.header.column(*name);
        if (!name->isEmpty() && !column) {
            return Error{ErrorCode::BadInput,
                         QObject::tr("There is no column %1. The columns are: %2.")
                             .arg(inQuotes(*name), sample.header.names.mid(0, 40).join(u", ")),
                         path};
        }
        *end = column.value_or(*end);
    }
    if (ends.first == ends.second && hints.toColumn.isEmpty())
        ends.second = proposed.first;
    if (ends.first == ends.second && hints.fromColumn.isEmpty())
        ends.first = proposed.second;
    if (ends.first == ends.second || sample.width() < 2)
        return Error{ErrorCode::BadInput, QObject::tr("An edge's two ends must come from different columns."), path};
    return ends;
}

/// The key column, if the table lists nodes. `ends` are the nodes that the other tables' edges name.
std::optional<size_t> likelyNodeKey(const TableSample& sample, const CellSet& ends)
{
    const auto name = sample.called({"name", "label", "title"});
    const auto id = sample.called({"id", "key"});
    if (!ends.empty()) {
        const bool linksThem = sample.width() >= 2 && sample.countAmong(0, ends) > 0 && sample.countAmong(1, ends) > 0;
        if (id || (name && sample.isUnique(*name)))
            return id ? id : name;
        for (size_t column = 0; !linksThem && column < std::min<size_t>(sample.width(), 20); ++column) {
            if (sample.countAmong(column, ends) > 0 && sample.isUnique(column))
                return column;
        }
        return std::nullopt;
    }
    if (id && name && sample.isUnique(*id) && sample.countAmong(1, sample.distinct(0)) == 0)
        return id;
    if (id != 0U && sample.called({"label"}) != 0U && (sample.width() > 1 || name != 0U))
        return std::nullopt;
    // "Id, Parent" lists edges.
    const size_t others = sample.distinct(1).size();
    const bool pointsBack = name != 1U && others > 0 && sample.countAmong(1, sample.distinct(0)) * 5 >= others * 4;
    return name == 1U || (!pointsBack && sample.isUnique(0)) ? std::optional<size_t>(0) : std::nullopt;
}

void assignIfFree(TableMapping& mapping, std::optional<size_t> column, Role role, int owner)
{
    if (column && mapping.columns[*column].isProperty())
        mapping.setRole(int(*column), role, owner);
}

void mapAsEdges(TableMapping& mapping, const TableSample& sample, EndColumns ends)
{
    mapping.addLink({int(ends.first), int(ends.second)});
    for (const size_t end : {ends.first, ends.second})
        assignIfFree(mapping, sample.header.column(mapping.columns[end].name + nameTitleSuffix.toString()),
                     Role::NodeName, int(end));
    // Gephi says in its Type column whether an edge is directed.
    for (const auto column : {sample.called({"directed"}), sample.called({"type"})}) {
        const auto cells = column ? sample.cells(*column) : std::vector<std::string_view>();
        if (!cells.empty() && std::all_of(cells.begin(), cells.end(), readDirectionCell)) {
            assignIfFree(mapping, column, Role::EdgeDirection, ColumnUse::everyLink);
            break;
        }
    }
    assignIfFree(mapping, sample.called({"type", "relation", "relationship"}), Role::EdgeType, ColumnUse::everyLink);
    if (const auto id = sample.called({"id"}); id && sample.isUnique(*id))
        assignIfFree(mapping, id, Role::EdgeKey, ColumnUse::everyLink);
}

void mapAsNodes(TableMapping& mapping, const TableSample& sample, int key)
{
    mapping.setRole(key, Role::NodeKey);
    assignIfFree(mapping, sample.called({"name", "label"}), Role::NodeName, key);
    assignIfFree(mapping, sample.called({"labels", "type", "kind"}), Role::NodeLabels, key);
}

} // namespace

Result<std::vector<TableMapping>> proposeMappings(std::span<const Sheet> sheets, const MappingHints& hints)
{
    const bool isHinted = !hints.fromColumn.isEmpty() || !hints.toColumn.isEmpty();
    std::vector<TableSample> samples;
    std::vector<std::optional<EndColumns>> ends;
    CellSet endCells;
    for (const Sheet& sheet : sheets) {
        const TableSample& sample = samples.emplace_back(sheet, hints.hasHeader);
        const auto hinted = hintedEnds(sample, hints, sheet.path);
        const auto found = !isHinted ? likelyEnds(sample) : hinted ? std::optional(*hinted) : std::nullopt;
        ends.push_back(found);
        if (found) {
            endCells.merge(sample.distinct(found->first));
            endCells.merge(sample.distinct(found->second));
        }
    }
    const bool hasEdgeTable =
        std::any_of(ends.begin(), ends.end(), [](const auto& found) { return found.has_value(); });
    std::vector<TableMapping> mappings;
    for (size_t at = 0; at < sheets.size(); ++at) {
        const TableSample& sample = samples[at];
        TableMapping& mapping = mappings.emplace_back(TableMapping{sheets[at].name, hints.hasHeader, {}, {}});
        for (const QString& name : sample.header.names)
            mapping.columns.push_back({name});
        if (const auto found = ends[at]) {
            mapAsEdges(mapping, sample, *found);
        } else if (const auto key = likelyNodeKey(sample, endCells); key && (hasEdgeTable || !isHinted)) {
            mapAsNodes(mapping, sample, int(*key));
        } else if (!hasEdgeTable || sheets[at].name.isEmpty()) {
            if (isHinted)
                return hintedEnds(sample, hints, sheets[at].path).error();
            if (sample.width() >= 2)
                mapAsEdges(mapping, sample, {0, 1});
        }
    }
    return mappings;
}

} // namespace skein
