#include "storage/exchange/edge_list.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/column_type.h"
#include "storage/exchange/csv_reader.h"
#include "storage/exchange/text_file.h"
#include "storage/graph/snapshot.h"
#include "storage/io/file_system.h"
#include "storage/parallel.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_set.h>

namespace skein {
namespace {

Result<TablePreview> readTable(const QString& path, std::optional<size_t> limit, std::optional<bool> hasHeader,
                               ProgressSpan progress)
{
    SKEIN_LET(text, readTextFile(path, limit));
    auto table = readCsv(text, progress);
    if (!table)
        return Error{table.error().code, table.error().message, path, table.error().line};
    TableHeader header = TableHeader::find(*table, hasHeader);
    if (header.names.isEmpty())
        return Error{ErrorCode::BadInput, QObject::tr("The file has no rows."), path};
    if (header.names.size() < 2) {
        return Error{ErrorCode::BadInput,
                     QObject::tr("An edge list needs two columns, separated by commas, semicolons or tabs."), path,
                     table->line(0)};
    }
    return TablePreview{std::move(*table), std::move(header)};
}

Result<std::pair<size_t, size_t>> chooseEnds(const TableHeader& header, const EdgeListOptions& options,
                                             const QString& path)
{
    auto ends = header.proposedEnds();
    const auto proposed = ends;
    for (const auto& [name, end] : {std::pair(&options.fromColumn, &ends.first), {&options.toColumn, &ends.second}}) {
        const auto column = header.column(*name);
        if (!name->isEmpty() && !column) {
            return Error{ErrorCode::BadInput,
                         QObject::tr("There is no column %1. The columns are: %2.")
                             .arg(inQuotes(*name), header.names.mid(0, 40).join(u", ")),
                         path};
        }
        *end = column.value_or(*end);
    }
    if (ends.first == ends.second && options.toColumn.isEmpty())
        ends.second = proposed.first;
    if (ends.first == ends.second && options.fromColumn.isEmpty())
        ends.first = proposed.second;
    if (ends.first == ends.second)
        return Error{ErrorCode::BadInput, QObject::tr("An edge's two ends must come from different columns."), path};
    return ends;
}

} // namespace

Result<TablePreview> TablePreview::of(const QString& path, std::optional<bool> hasHeader)
{
    return readTable(path, size_t(1) << 20, hasHeader, {});
}

bool EdgeList::suits(const QString& path)
{
    const QString lower = path.toLower();
    return lower.endsWith(u".csv") || lower.endsWith(u".tsv") || lower.endsWith(u".txt");
}

Result<EdgeList> EdgeList::read(const QString& path, const EdgeListOptions& options, ProgressSpan progress)
{
    SKEIN_LET(parsed, readTable(path, {}, options.hasHeader, progress.part(0, 0.5)));
    const auto& [table, header] = parsed;
    SKEIN_LET(ends, chooseEnds(header, options, path));
    EdgeList list;
    list.m_fileName = fileNameOf(path);
    std::tie(list.m_fromColumn, list.m_toColumn) = ends;
    if (header.titleRows > 0) {
        list.m_report.warnings << counted(header.titleRows,
                                          QObject::tr("%1 line above the table was taken as a title."),
                                          QObject::tr("%1 lines above the table were taken as a title."));
    }
    if (!header.row && !options.hasHeader)
        list.m_report.warnings << QObject::tr("The table has no header, so its first row was imported as an edge.");
    std::vector<size_t> rows;
    list.chooseRows(table, header, rows);
    list.packEdges(table, header, rows);
    SKEIN_TRY(progress.check());
    return list;
}

void EdgeList::chooseRows(const Table& table, const TableHeader& header, std::vector<size_t>& rows)
{
    std::vector<RejectedRow> rejected = table.unreadableRows;
    const auto columns = size_t(header.names.size());
    rows.reserve(table.rowCount());
    for (size_t row = header.firstDataRow; row < table.rowCount(); ++row) {
        const std::string_view from = table.cell(row, m_fromColumn);
        const std::string_view to = table.cell(row, m_toColumn);
        QString reason;
        if (table.width(row) > columns) {
            reason =
                QObject::tr("The row has %1 cells, but the table has %2 columns.").arg(table.width(row)).arg(columns);
        } else if (from.empty() || to.empty()) {
            reason = (from.empty() ? QObject::tr("The row has no source: column %1 is empty.")
                                   : QObject::tr("The row has no target: column %1 is empty."))
                         .arg(inQuotes(header.names[qsizetype(from.empty() ? m_fromColumn : m_toColumn)]));
        } else if (header.row && from == table.cell(*header.row, m_fromColumn) &&
                   to == table.cell(*header.row, m_toColumn)) {
            reason = QObject::tr("The row repeats the header.");
        }
        if (reason.isEmpty())
            rows.push_back(row);
        else
            rejected.push_back({table.line(row), reason});
    }
    std::sort(rejected.begin(), rejected.end(), [](const auto& a, const auto& b) { return a.line < b.line; });
    for (RejectedRow& row : rejected)
        m_report.rejected.emplace_back(m_fileName, std::move(row));
    m_report.rows = rows.size() + rejected.size();
    m_report.blankRows = table.blankRows;
}

void EdgeList::packEdges(const Table& table, const TableHeader& header, std::span<const size_t> rows)
{
    struct PropertyColumn {
        size_t column;
        Name key;
        ColumnType type = {};
        uint64_t keyHash = hashBytes(asciiLower(key.text()));
    };
    std::vector<PropertyColumn> properties;
    for (size_t column = 0; column < size_t(header.names.size()); ++column) {
        if (column != m_fromColumn && column != m_toColumn)
            properties.push_back({column, Name(header.names[qsizetype(column)].toStdString())});
    }
    parallelTasks(properties.size(), [&](size_t index, size_t) {
        PropertyColumn& property = properties[index];
        property.type = ColumnType::infer(table, rows, property.column, toQString(property.key.text()));
    });
    for (const PropertyColumn& property : properties) {
        if (!property.type.warning.isEmpty())
            m_report.warnings << property.type.warning;
    }

    // Names are told apart by a 122-bit hash, which spares a trip to the text for each.
    IdIndex nodes;
    const auto nodeFor = [&](std::string_view name) {
        const Index node = nodes.add(Uuid::fromHash(name, 0));
        if (node == m_nodeNames.size())
            m_nodeNames.push_back(m_bytes.keep(name));
        return node;
    };
    std::vector<uint64_t> rowHashes;
    rowHashes.reserve(rows.size());
    m_edges.reserve(rows.size());
    std::string packed;
    for (const size_t row : rows) {
        const std::string_view from = table.cell(row, m_fromColumn);
        const std::string_view to = table.cell(row, m_toColumn);
        const uint64_t ends = hashBytes(to, hashBytes(from));
        uint64_t hash = ends;
        packed.clear();
        packing::putLabels(packed, {});
        for (const PropertyColumn& property : properties) {
            if (const std::string_view cell = table.cell(row, property.column); !cell.empty()) {
                packing::putKey(packed, property.key);
                const size_t start = packed.size();
                property.type.pack(packed, cell);
                // A sum, so that the order of the columns does not count.
                hash += hashBytes(std::string_view(packed).substr(start), property.keyHash ^ ends);
            }
        }
        m_edges.push_back({nodeFor(from), nodeFor(to), ContentView(m_bytes.keep(packed))});
        rowHashes.push_back(hash);
    }
    m_fingerprint = hashBytes({reinterpret_cast<const char*>(rowHashes.data()), rowHashes.size() * sizeof(uint64_t)});

    absl::flat_hash_set<uint64_t> seen(rowHashes.size());
    size_t repeats = 0;
    qint64 firstRepeat = 0;
    for (size_t at = 0; at < rows.size(); ++at) {
        seen.prefetch(rowHashes[std::min(at + 8, rows.size() - 1)]);
        if (!seen.insert(rowHashes[at]).second && repeats++ == 0)
            firstRepeat = table.line(rows[at]);
    }
    if (repeats > 0) {
        m_report.warnings << counted(repeats,
                                     QObject::tr("%1 row, on line %2, is identical to an earlier one. Both were kept."),
                                     QObject::tr(
                                         "%1 rows are identical to earlier ones, the first on line %2. All were kept."))
                                 .arg(firstRepeat);
    }
}

ChangeSet EdgeList::additionsTo(const Snapshot& graph, std::span<const EdgeList> lists, ImportReport& report)
{
    ChangeSet changes;
    report = {};
    absl::flat_hash_set<Uuid, UuidHash> nodesAdded;
    absl::flat_hash_set<uint64_t> listsAdded;
    const Name type("LINKS_TO");
    for (const EdgeList& list : lists) {
        report.rows += list.m_report.rows;
        report.blankRows += list.m_report.blankRows;
        report.rejected.insert(report.rejected.end(), list.m_report.rejected.begin(), list.m_report.rejected.end());
        for (const QString& warning : list.m_report.warnings)
            report.warnings << (lists.size() > 1 ? list.m_fileName + ": " + warning : warning);

        const bool isRepeat = !listsAdded.insert(list.m_fingerprint).second;
        changes.reserve(changes.changes().size() + list.m_edges.size() + list.m_nodeNames.size());
        std::vector<std::optional<Uuid>> nodeIds(list.m_nodeNames.size());
        const auto nodeId = [&](Index node) {
            if (!nodeIds[node]) {
                const Change change = Change().named(list.m_nodeNames[node]);
                nodeIds[node] = change.id;
                if (!graph.isLive(graph.find(Kind::Node, change.id)) && nodesAdded.insert(change.id).second)
                    changes.add(change, Content().set(keys::name(), Value::text(list.m_nodeNames[node])));
            }
            return *nodeIds[node];
        };
        // The same rows give the same ids, so a second import, or a colleague's, adds nothing.
        const auto edgeId = [&](uint64_t position) {
            return Uuid::fromHash(packing::bytesOf(position), list.m_fingerprint);
        };
        bool isGone = true;
        for (size_t position = 0; isGone && position < list.m_edges.size(); ++position)
            isGone = !graph.isLive(graph.find(Kind::Edge, edgeId(position)));
        for (size_t position = 0; position < list.m_edges.size(); ++position) {
            const Uuid id = edgeId(position);
            if (isRepeat || (!isGone && graph.find(Kind::Edge, id))) {
                ++report.edgesAlreadyThere;
                continue;
            }
            const Edge& edge = list.m_edges[position];
            changes.add({Kind::Edge, false, type, id, nodeId(edge.from), nodeId(edge.to), {}, edge.content});
            ++report.edgesAdded;
        }
    }
    report.nodesAdded = nodesAdded.size();
    if (report.edgesAlreadyThere > 0) {
        report.warnings << counted(report.edgesAlreadyThere,
                                   QObject::tr("%1 row was imported before, and was left as it is."),
                                   QObject::tr("%1 rows were imported before, and were left as they are."));
    }
    return changes;
}

} // namespace skein
