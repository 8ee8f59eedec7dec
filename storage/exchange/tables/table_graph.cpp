#include "storage/exchange/tables/table_graph.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/tables/table_header.h"
#include "storage/graph/id_index.h"
#include "storage/parallel.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace skein {

namespace {

constexpr size_t noColumn = SIZE_MAX; // Table::cell() finds it empty

struct PropertyColumn {
    size_t column;
    Name key;
    Name currencyKey;
    ColumnType type = {};
};

/// The columns that describe one of a row's nodes or edges.
struct ColumnGroup {
    size_t key = noColumn;
    size_t name = noColumn;
    size_t labelsOrType = noColumn;
    size_t direction = noColumn;
    Name fixedLabelOrType = {};
    std::vector<const PropertyColumn*> properties = {};
};

/// How often something happened, and where first.
struct Occurrences {
    size_t count = 0;
    qint64 firstLine = 0;

    void note(qint64 line) { firstLine = count++ == 0 ? line : firstLine; }
    void warn(QStringList& warnings, const QString& one, const QString& many) const
    {
        if (count > 0)
            warnings << counted(count, one, many).arg(firstLine);
    }
};

std::string_view nameIn(const ImportedGraph::Node& node)
{
    return node.content.find(keys::name()).value_or(ValueView()).text();
}

bool isTotalWord(std::string_view cell)
{
    const std::string word = asciiLower(cell.substr(0, cell.find(':')));
    return word == "total" || word == "totals" || word == "grand total" || word == "sum";
}

class RowMapper {
public:
    RowMapper(const Sheet& sheet, const TableMapping& mapping)
        : m_table(sheet.table), m_mapping(mapping), m_header(TableHeader::find(sheet.table, mapping.hasHeader)),
          m_keyColumns(mapping.keyColumns())
    {
        m_graph.fileName = sheet.title;
        m_graph.columns = m_header.names;
        m_graph.blankRows = m_table.blankRows;
        m_graph.warnings = m_table.warnings;
        if (m_header.titleRows > 0) {
            m_graph.warnings << counted(m_header.titleRows,
                                        QObject::tr("%1 line above the table was taken as a title."),
                                        QObject::tr("%1 lines above the table were taken as a title."));
        }
        if (!m_header.row && !mapping.hasHeader)
            m_graph.warnings << QObject::tr("The table has no header, so its first row was imported too.");
    }

    Result<ImportedGraph> run(ProgressSpan progress, size_t mostRows)
    {
        chooseRows(mostRows);
        inferTypes();
        groupColumns();
        m_graph.edges.reserve(m_rows.size() * m_links.size());
        constexpr size_t batchRows = 32;
        std::vector<Uuid> keyHashes;
        std::vector<Index> nodeInColumn(m_mapping.columns.size());
        for (size_t at = 0; at < m_rows.size(); ++at) {
            if (at % 8192 == 0) {
                SKEIN_TRY(progress.check());
                progress.report(at, m_rows.size());
            }
            if (at % batchRows == 0)
                lookUpAhead(std::span(m_rows).subspan(at, std::min(batchRows, m_rows.size() - at)), keyHashes);
            const Uuid* keyHash = &keyHashes[at % batchRows * m_entities.size()];
            for (const ColumnGroup& entity : m_entities)
                nodeInColumn[entity.key] = addNode(m_rows[at], entity, *keyHash++);
            for (size_t link = 0; link < m_links.size(); ++link) {
                const LinkRule& rule = m_mapping.links[link];
                addEdge(m_rows[at], m_links[link], rule.isDirected, nodeInColumn[rule.from], nodeInColumn[rule.to]);
            }
        }
        m_graph.hasLocalIds = std::all_of(m_graph.nodes.begin(), m_graph.nodes.end(),
                                          [](const auto& node) { return looksLikeLocalId(node.key); });
        addWarnings();
        return std::move(m_graph);
    }

private:
    QString reasonToReject(size_t row) const
    {
        if (const auto columns = size_t(m_header.names.size()); m_table.width(row) > columns)
            return QObject::tr("The row has %1 cells, but the table has %2 columns.")
                .arg(m_table.width(row))
                .arg(columns);
        const auto has = [&](int column) { return !m_table.cell(row, size_t(column)).empty(); };
        const auto& links = m_mapping.links;
        if (links.empty() && std::none_of(m_keyColumns.begin(), m_keyColumns.end(), has))
            return QObject::tr("The row names no node: column %1 is empty.")
                .arg(inQuotes(m_mapping.columns[m_keyColumns[0]].name));
        if (!links.empty() && std::none_of(links.begin(), links.end(),
                                           [&](const LinkRule& link) { return has(link.from) && has(link.to); })) {
            return (has(links[0].from) ? QObject::tr("The row has no target: column %1 is empty.")
                                       : QObject::tr("The row has no source: column %1 is empty."))
                .arg(inQuotes(m_mapping.columns[has(links[0].from) ? links[0].to : links[0].from].name));
        }
        if (links.empty() && row + 1 == m_table.rowCount() && isTotalWord(m_table.cell(row, 0)))
            return QObject::tr("The last row was taken to hold totals.");
        const auto repeatsHeader = [&](int column) {
            return m_table.cell(row, size_t(column)) == m_table.cell(m_header.row.value_or(0), size_t(column));
        };
        return m_header.row && std::all_of(m_keyColumns.begin(), m_keyColumns.end(), repeatsHeader)
                   ? QObject::tr("The row repeats the header.")
                   : QString();
    }

    void chooseRows(size_t mostRows)
    {
        m_graph.rejected = m_table.unreadableRows;
        const size_t count = std::min(m_table.rowCount() - m_header.firstDataRow, mostRows);
        m_rows.reserve(count);
        for (size_t row = m_header.firstDataRow; row < m_header.firstDataRow + count; ++row) {
            const QString reason = reasonToReject(row);
            if (reason.isEmpty()) {
                m_rows.push_back(row);
                continue;
            }
            RejectedRow& rejected = m_graph.rejected.emplace_back(RejectedRow{m_table.line(row), reason});
            for (size_t column = 0; column < m_table.width(row); ++column)
                rejected.cells << toQString(m_table.cell(row, column));
        }
        std::sort(m_graph.rejected.begin(), m_graph.rejected.end(),
                  [](const auto& a, const auto& b) { return a.line < b.line; });
        m_graph.rows = m_rows.size() + m_graph.rejected.size();
    }

    void inferTypes()
    {
        absl::flat_hash_set<Name> taken;
        for (const ColumnUse& use : m_mapping.columns) {
            if (use.isProperty())
                taken.emplace(use.name.toStdString());
        }
        const auto unlessTaken = [&](const std::string& wish, Name otherwise) {
            return taken.insert(Name(wish)).second ? Name(wish) : otherwise;
        };
        for (size_t column = 0; column < m_mapping.columns.size(); ++column) {
            const ColumnUse& use = m_mapping.columns[column];
            if (!use.isProperty())
                continue;
            Name key(use.name.toStdString());
            if (use.name.endsWith(propertyTitleSuffix))
                key = unlessTaken(use.name.chopped(propertyTitleSuffix.size()).toStdString(), key);
            m_properties.push_back({column, key, unlessTaken(std::string(key.text()).append(currencyKeySuffix), {})});
        }
        // Identical rows are looked for meanwhile, as the last task.
        parallelTasks(m_properties.size() + 1, [this](size_t index, size_t) {
            if (index == m_properties.size()) {
                findIdenticalRows();
                return;
            }
            const ColumnUse& use = m_mapping.columns[m_properties[index].column];
            m_properties[index].type =
                ColumnType::infer(m_table, m_rows, m_properties[index].column, use.name, use.format);
        });
    }

    void findIdenticalRows()
    {
        std::vector<uint64_t> hashes(m_rows.size());
        for (size_t at = 0; at < m_rows.size(); ++at) {
            for (size_t column = 0; column < m_table.width(m_rows[at]); ++column)
                hashes[at] = hashBytes(m_table.cell(m_rows[at], column), hashes[at] + 1);
        }
        absl::flat_hash_set<uint64_t> seen(hashes.size());
        for (size_t at = 0; at < hashes.size(); ++at) {
            seen.prefetch(hashes[std::min(at + 8, hashes.size() - 1)]);
            if (!seen.insert(hashes[at]).second)
                m_identicalRows.note(m_table.line(m_rows[at]));
        }
    }

    template <class Belongs>
    ColumnGroup groupOf(const QString& labelOrType, const Belongs& belongs) const
    {
        using enum ColumnUse::Role;
        ColumnGroup group{.fixedLabelOrType = Name(labelOrType.trimmed().toStdString())};
        for (size_t column = 0; column < m_mapping.columns.size(); ++column) {
            const ColumnUse& use = m_mapping.columns[column];
            if (belongs(use) && !use.isProperty())
                (use.role == EdgeKey         ? group.key
                 : use.role == NodeName      ? group.name
                 : use.role == EdgeDirection ? group.direction
                                             : group.labelsOrType) = column;
        }
        for (const PropertyColumn& property : m_properties) {
            if (belongs(m_mapping.columns[property.column]))
                group.properties.push_back(&property);
        }
        return group;
    }

    void groupColumns()
    {
        for (const int key : m_keyColumns) {
            m_entities.push_back(groupOf(m_mapping.columns[key].label, [&](const ColumnUse& use) {
                return use.describesNode() && use.owner == key;
            }));
            m_entities.back().key = size_t(key);
        }
        for (int link = 0; link < int(m_mapping.links.size()); ++link) {
            const QString& type = m_mapping.links[link].type;
            m_links.push_back(groupOf(type.trimmed().isEmpty() ? LinkRule().type : type, [&](const ColumnUse& use) {
                return use.describesEdge() && (use.owner == link || use.owner == ColumnUse::everyLink);
            }));
        }
    }

    void packText(Name key, std::string_view text)
    {
        packing::putKey(m_packed, key);
        packing::putValue(m_packed, ValueKind::Text, text);
    }

    /// `spokenFor` is a key that has its value already.
    void packProperties(size_t row, const ColumnGroup& group, Name spokenFor)
    {
        for (const PropertyColumn* property : group.properties) {
            const std::string_view cell = m_table.cell(row, property->column);
            if (cell.empty() || property->key == spokenFor)
                continue;
            packing::putKey(m_packed, property->key);
            property->type.pack(m_packed, cell);
            if (!property->type.hasCurrency || property->currencyKey.isEmpty())
                continue;
            if (const std::string_view currency = splitAmountCell(cell).currency; !currency.empty())
                packText(property->currencyKey, currency);
        }
    }

    void packNode(size_t row, const ColumnGroup& entity)
    {
        std::vector<Name> labels;
        if (!entity.fixedLabelOrType.isEmpty())
            labels.push_back(entity.fixedLabelOrType);
        if (const std::string_view cell = m_table.cell(row, entity.labelsOrType); !cell.empty()) {
            for (const QString& part : toQString(cell).split(u';')) {
                if (const Name label(part.trimmed().toStdString());
                    !label.isEmpty() && std::count(labels.begin(), labels.end(), label) == 0)
                    labels.push_back(label);
            }
        }
        m_packed.clear();
        packing::putLabels(m_packed, labels);
        std::string_view name = m_table.cell(row, entity.name);
        for (const PropertyColumn* property : entity.properties) {
            if (name.empty() && property->key == keys::name())
                name = m_table.cell(row, property->column);
        }
        packText(keys::name(), name.empty() ? m_table.cell(row, entity.key) : name);
        packProperties(row, entity, keys::name());
    }

    /// Keys are told apart by a 122-bit hash, which spares a trip to the text for each.
    void lookUpAhead(std::span<const size_t> rows, std::vector<Uuid>& keyHashes) const
    {
        keyHashes.clear();
        for (const size_t row : rows) {
            for (const ColumnGroup& entity : m_entities)
                m_nodeIndex.prefetch(keyHashes.emplace_back(Uuid::fromHash(m_table.cell(row, entity.key), 0)));
        }
        for (const Uuid& hash : keyHashes)
            m_nodeIndex.prefetchLikely(hash);
    }

    Index addNode(size_t row, const ColumnGroup& entity, const Uuid& keyHash)
    {
        const std::string_view key = m_table.cell(row, entity.key);
        if (key.empty())
            return noIndex;
        const Index index = m_nodeIndex.add(keyHash);
        const bool isNew = index == m_graph.nodes.size();
        if (!isNew && entity.properties.empty() && entity.name == noColumn && entity.labelsOrType == noColumn &&
            entity.fixedLabelOrType.isEmpty())
            return index;
        packNode(row, entity);
        if (isNew)
            m_graph.nodes.push_back(
                {m_graph.bytes.keep(key), ContentView(m_graph.bytes.keep(m_packed)), m_table.line(row)});
        else if (m_graph.nodes[index].content.packed() != m_packed)
            completeNode(m_graph.nodes[index], ContentView(m_packed), m_table.line(row));
        return index;
    }

    /// Adds what a later row knows of a node. Where rows disagree, the first counts.
    void completeNode(ImportedGraph::Node& node, ContentView more, qint64 line)
    {
        Content content(node.content);
        more.forEachLabel([&](Name label) {
            if (std::count(content.labels.begin(), content.labels.end(), label) == 0)
                content.labels.push_back(label);
        });
        bool disagrees = false;
        for (const auto& [key, value] : more) {
            const auto known = node.content.find(key);
            if (!known || (key == keys::name() && known->text() == node.key))
                content.set(key, value);
            else
                disagrees |= known != value && (key != keys::name() || value.text() != node.key);
        }
        if (disagrees)
            m_disagreements.note(line);
        if (const std::string packed = content.packed(); packed != node.content.packed())
            node.content = ContentView(m_graph.bytes.keep(packed));
    }

    void addEdge(size_t row, const ColumnGroup& link, bool isDirected, Index from, Index to)
    {
        const qint64 line = m_table.line(row);
        if (from == noIndex || to == noIndex) {
            m_linksWithoutEnd.note(line);
            return;
        }
        m_packed.clear();
        packing::putLabels(m_packed, {});
        if (link.direction != noColumn)
            isDirected = readDirectionCell(m_table.cell(row, link.direction)).value_or(isDirected);
        packProperties(row, link, isDirected ? Name() : keys::directed());
        if (!isDirected) {
            packing::putKey(m_packed, keys::directed());
            packing::putBoolean(m_packed, false);
        }
        const std::string_view type = m_table.cell(row, link.labelsOrType);
        m_graph.edges.push_back({from, to, type.empty() ? link.fixedLabelOrType : m_recentType(type),
                                 ContentView(m_graph.bytes.keep(m_packed)), line,
                                 edgeKey(m_table.cell(row, link.key), line)});
    }

    std::string_view edgeKey(std::string_view cell, qint64 line)
    {
        if (cell.empty())
            return {};
        const size_t occurrence = ++m_edgeKeys[cell];
        if (occurrence == 1)
            return m_graph.bytes.keep(cell);
        if (m_links.size() == 1)
            m_repeatedEdgeKeys.note(line);
        return m_graph.bytes.keep(std::string(cell) + '#' + std::to_string(occurrence));
    }

    void addWarnings()
    {
        QStringList& warnings = m_graph.warnings;
        for (const PropertyColumn& property : m_properties) {
            if (!property.type.warning.isEmpty())
                warnings << property.type.warning;
        }
        if (m_links.empty()) {
            m_identicalRows.warn(
                warnings, QObject::tr("%1 row, on line %2, is identical to an earlier one. They make one node."),
                QObject::tr("%1 rows are identical to earlier ones, the first on line %2. They make no new nodes."));
        } else {
            m_identicalRows.warn(
                warnings, QObject::tr("%1 row, on line %2, is identical to an earlier one. Both were kept."),
                QObject::tr("%1 rows are identical to earlier ones, the first on line %2. All were kept."));
        }
        m_disagreements.warn(
            warnings,
            QObject::tr("%1 row, on line %2, disagrees with an earlier one about a node. The earlier value was kept."),
            QObject::tr("%1 rows disagree with earlier ones about a node, the first on line %2. The earlier values "
                        "were kept."));
        m_linksWithoutEnd.warn(
            warnings, QObject::tr("%1 edge, on line %2, lacks an end. The rest of its row was imported."),
            QObject::tr("%1 edges lack an end, the first on line %2. The rest of their rows was imported."));
        m_repeatedEdgeKeys.warn(
            warnings, QObject::tr("%1 edge, on line %2, repeats an id, and was given a number after it."),
            QObject::tr("%1 edges repeat an id, the first on line %2, and were given a number after it."));
    }

    const Table& m_table;
    const TableMapping& m_mapping;
    TableHeader m_header;
    std::vector<int> m_keyColumns;
    ImportedGraph m_graph;
    std::vector<size_t> m_rows; // those not rejected
    std::vector<PropertyColumn> m_properties;
    std::vector<ColumnGroup> m_entities;
    std::vector<ColumnGroup> m_links;
    IdIndex m_nodeIndex;
    absl::flat_hash_map<std::string_view, size_t> m_edgeKeys;
    RecentName m_recentType;
    std::string m_packed;
    Occurrences m_identicalRows;
    Occurrences m_disagreements;
    Occurrences m_linksWithoutEnd;
    Occurrences m_repeatedEdgeKeys;
};

void joinByName(std::span<ImportedGraph> nodeTables, std::span<ImportedGraph> edgeTables)
{
    absl::flat_hash_map<std::string_view, std::string_view> keyOf; // empty where a name is shared
    for (const ImportedGraph& table : nodeTables) {
        for (const ImportedGraph::Node& node : table.nodes) {
            if (const auto [entry, isNew] = keyOf.try_emplace(nameIn(node), node.key);
                !isNew && entry->second != node.key)
                entry->second = {};
        }
    }
    for (const ImportedGraph& table : nodeTables) {
        for (const ImportedGraph::Node& node : table.nodes)
            keyOf[node.key] = node.key;
    }
    for (ImportedGraph& table : edgeTables) {
        Occurrences unlisted;
        for (ImportedGraph::Node& node : table.nodes) {
            const auto entry = keyOf.find(node.key);
            if (entry == keyOf.end() || entry->second.empty())
                unlisted.note(node.line);
            else if (entry->second != node.key)
                node.key = table.bytes.keep(entry->second);
        }
        unlisted.warn(
            table.warnings,
            QObject::tr("%1 node, on line %2, matches no single row of the table of nodes, and was added."),
            QObject::tr("%1 nodes match no single row of the table of nodes, the first on line %2, and were added."));
    }
}

} // namespace

Result<std::vector<ImportedGraph>> graphsOfTables(std::span<const Sheet> sheets, std::span<const TableMapping> mappings,
                                                  ProgressSpan progress, size_t mostRows)
{
    const bool isAnyUsed = std::any_of(mappings.begin(), mappings.end(), std::mem_fn(&TableMapping::isUsed));
    std::vector<ImportedGraph> graphs;
    size_t nodeTables = 0;
    QStringList leftOut;
    for (size_t at = 0; at < sheets.size(); ++at) {
        if (!isAnyUsed) {
            return Error{ErrorCode::BadInput,
                         QObject::tr("An edge list needs two columns, separated by commas, semicolons or tabs."),
                         sheets[at].path, sheets[at].table.rowCount() > 0 ? sheets[at].table.line(0) : 0};
        }
        if (!mappings[at].isUsed()) {
            leftOut << QObject::tr("%1 was left out.").arg(inQuotes(sheets[at].title));
            continue;
        }

        SKEIN_LET(graph,
                  RowMapper(sheets[at], mappings[at]).run(progressOfStep(progress, at, sheets.size()), mostRows));
        graphs.insert(mappings[at].links.empty() ? graphs.begin() + std::ptrdiff_t(nodeTables++) : graphs.end(),
                      std::move(graph));
    }
    if (nodeTables > 0)
        joinByName(std::span(graphs).first(nodeTables), std::span(graphs).subspan(nodeTables));
    if (!graphs.empty())
        graphs.front().warnings << leftOut;
    return graphs;
}

} // namespace skein
