#include "model/editing/table_clip.h"

#include "model/display/display_text.h"
#include "model/editing/graph_edits.h"
#include "storage/exchange/tables/column_type.h"
#include "storage/exchange/tables/csv_reader.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/wording.h"

#include <numeric>

namespace skein {

namespace {

using ColumnSource = TableColumn::Source;

QString guardedCell(QString text, bool isNumber)
{
    if (!isNumber)
        text = toQString(guardedAgainstFormula(text.toStdString()));
    const bool needsQuotes =
        text.contains(u'\t') || text.contains(u'\n') || text.contains(u'\r') || text.contains(u'"');
    return needsQuotes ? u'"' + text.replace(u'"', QLatin1String("\"\"")) + u'"' : text;
}

QString cellText(const Table& table, size_t row, size_t column)
{
    return toQString(table.cell(row, column));
}

QString wholeName(const Snapshot& graph, Index node)
{
    std::string scratch;
    return toQString(nodeName(graph, node, scratch));
}

std::optional<TableColumn> columnTitled(const std::vector<TableColumn>& columns, QString title)
{
    title = title.compare(u"source", Qt::CaseInsensitive) == 0   ? "From"
            : title.compare(u"target", Qt::CaseInsensitive) == 0 ? "To"
                                                                 : title;
    for (const auto sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const TableColumn& column : columns) {
            if (column.title().compare(title, sensitivity) == 0)
                return column;
        }
    }
    return std::nullopt;
}

class RowPaster {
public:
    RowPaster(const Snapshot& graph, const Table& table, Kind kind, std::vector<TableColumn> columns, size_t firstRow)
        : m_graph(graph), m_table(table), m_kind(kind), m_columns(std::move(columns))
    {
        std::vector<size_t> rows(table.rowCount() - firstRow);
        std::iota(rows.begin(), rows.end(), firstRow);
        for (size_t column = 0; column < m_columns.size(); ++column)
            m_types.push_back(m_columns[column].source == ColumnSource::Property
                                  ? ColumnType::infer(table, rows, column, {})
                                  : ColumnType());
    }

    /// Without `existing`, the row's Id decides.
    Status add(size_t row, ElementRef existing)
    {
        const QString id = existing ? QString() : cellOf(row, ColumnSource::Id);
        const ElementRef element = id.isEmpty() ? existing : m_graph.find(m_kind, id.toStdString());
        const std::string newId = id.isEmpty() ? Uuid::random().toString() : id.toStdString();
        const bool isLive = m_graph.isLive(element);
        const Change identity =
            isLive ? m_graph.change(element) : Change{.kind = m_kind, .type = plainEdgeType()}.named(newId);
        Fields values(identity);
        for (size_t column = 0; column < m_columns.size(); ++column)
            SKEIN_TRY(setCell(values, isLive ? element : ElementRef{m_kind},
                              fieldOf(m_columns[column], identity.content), row, column));
        if (m_kind == Kind::Edge) {
            SKEIN_LET(from,
                      endNamed(cellOf(row, ColumnSource::From), isLive ? m_graph.version(element).from : noIndex));
            SKEIN_LET(to, endNamed(cellOf(row, ColumnSource::To), isLive ? m_graph.version(element).to : noIndex));
            values.set(fields::ends(), fields::endsValue(from, to));
        }
        values.addTo(changes, identity);
        return {};
    }

    ChangeSet changes;

private:
    QString cellOf(size_t row, ColumnSource source) const
    {
        const auto column = std::find_if(m_columns.begin(), m_columns.end(),
                                         [&](const TableColumn& one) { return one.source == source; });
        return column == m_columns.end() ? QString() : cellText(m_table, row, size_t(column - m_columns.begin()));
    }

    Status setCell(Fields& values, ElementRef element, Name field, size_t row, size_t column) const
    {
        const QString text = cellText(m_table, row, column);
        // A cell that comes back as it was copied leaves the value as it is, kind and all.
        const QString copied = element && m_columns[column].source == ColumnSource::Name
                                   ? wholeName(m_graph, element.index)
                                   : fieldText(field, values[field]);
        if (field.isEmpty() || text.simplified() == copied.normalized(QString::NormalizationForm_C).simplified() ||
            (field == fields::type() && text.isEmpty()))
            return {};
        if (values[field] || fields::isBuiltIn(field)) {
            SKEIN_LET(value, parseField(m_graph, element, field, text));
            values.set(field, value);
            return {};
        }
        std::string packed;
        m_types[column].pack(packed, text.toStdString());
        const char* in = packed.data();
        values.set(field, Value(ValueView::take(in)));
        return {};
    }

    Result<Uuid> endNamed(const QString& name, Index present)
    {
        if (present != noIndex && (name.isEmpty() || name == wholeName(m_graph, present)))
            return m_graph.uuid({Kind::Node, present});
        if (name.isEmpty())
            return Error{ErrorCode::BadInput, QObject::tr("An edge needs both From and To.")};
        if (m_nodes.isEmpty())
            m_graph.forEachLive(Kind::Node, [&](const Version& node) {
                m_nodes.insert(wholeName(m_graph, node.element), m_graph.uuid({Kind::Node, node.element}));
            });
        if (m_nodes.count(name) > 1)
            return Error{ErrorCode::BadInput, QObject::tr("Several nodes are called %1.").arg(inQuotes(name))};
        if (!m_nodes.contains(name))
            changes.add(Change{.id = *m_nodes.insert(name, Uuid::random())},
                        Content().set(keys::name(), Value::text(name.toStdString())));
        return m_nodes.value(name);
    }

    const Snapshot& m_graph;
    const Table& m_table;
    Kind m_kind;
    std::vector<TableColumn> m_columns;
    std::vector<ColumnType> m_types;
    QMultiHash<QString, Uuid> m_nodes;
};

Error atPastedLine(Error error, qint64 line)
{
    return {ErrorCode::BadInput, std::move(error.message), QObject::tr("The clipboard"), line};
}

Result<ChangeSet> fillCells(const Snapshot& graph, const Table& table, const PasteTarget& target)
{
    size_t width = 0;
    for (size_t row = 0; row < table.rowCount(); ++row)
        width = std::max(width, table.writtenWidth(row));
    if (width > target.columns.size())
        return Error{ErrorCode::BadInput, QObject::tr("The copied cells are wider than the rest of the table.")};
    RowPaster paster(graph, table, target.kind, {target.columns.begin(), target.columns.begin() + ptrdiff_t(width)}, 0);
    // A blank row keeps its place, so that the rows after it stay in line. A cell's own line breaks do not count.
    qint64 breaks = 0;
    for (size_t row = 0; row < table.rowCount(); ++row) {
        const auto position = size_t(table.line(row) - 2 - breaks);
        const ElementRef element{target.kind, position < target.rows.size() ? target.rows[position] : noIndex};
        if (const Status added = paster.add(row, element); !added)
            return atPastedLine(added.error(), table.line(row) - 1);
        for (size_t column = 0; column < width; ++column)
            breaks += toQString(table.cell(row, column)).count(u'\n');
    }
    return std::move(paster.changes);
}

} // namespace

QString clipTable(const Snapshot& graph, const Selection& selection)
{
    const Kind kind = selection.nodes().empty() ? Kind::Edge : Kind::Node;
    std::vector<TableColumn> columns = TableColumn::allFor(graph, kind);
    std::erase_if(columns, [&](const TableColumn& column) {
        const auto has = [&](Index index) { return graph.content({kind, index}).find(column.key).has_value(); };
        return column.source == ColumnSource::Degree || column.source == ColumnSource::Author ||
               column.source == ColumnSource::Time ||
               (column.source == ColumnSource::Property &&
                std::none_of(selection.indices(kind).begin(), selection.indices(kind).end(), has));
    });
    QStringList cells;
    for (const TableColumn& column : columns)
        cells << guardedCell(column.title(), false);
    QString text = cells.join(u'\t') + u'\n';
    for (const Index index : selection.indices(kind)) {
        const Version& version = graph.version({kind, index});
        const Fields values(graph.change({kind, index}));
        cells.clear();
        for (const TableColumn& column : columns) {
            const Name field = fieldOf(column, version.content());
            const Index named = column.source == ColumnSource::Name   ? index
                                : column.source == ColumnSource::From ? version.from
                                : column.source == ColumnSource::To   ? version.to
                                                                      : noIndex;
            const QString cell = named != noIndex                    ? wholeName(graph, named)
                                 : column.source == ColumnSource::Id ? toQString(graph.id({kind, index}))
                                                                     : fieldText(field, values[field]);
            cells << guardedCell(cell, named == noIndex && values[field].value_or(Value()).view().toNumber());
        }
        text += cells.join(u'\t') + u'\n';
    }
    return text;
}

Result<ChangeSet> pasteTable(const Snapshot& graph, const QString& text, const PasteTarget& target)
{
    SKEIN_LET(table, readCsv("sep=\t\n" + text.toStdString()));
    if (!table.unreadableRows.empty())
        return atPastedLine({ErrorCode::BadInput, table.unreadableRows[0].reason}, table.unreadableRows[0].line - 1);
    if (table.rowCount() == 0)
        return ChangeSet();

    const auto hasTitle = [&](Kind kind, std::optional<ColumnSource> source) {
        const auto columns = TableColumn::allFor(graph, kind);
        for (size_t cell = 0; cell < table.width(0); ++cell) {
            if (const auto column = columnTitled(columns, cellText(table, 0, cell));
                column && (!source || column->source == source))
                return table.rowCount() > 1;
        }
        return false;
    };
    const Kind kind =
        hasTitle(Kind::Edge, ColumnSource::From) && hasTitle(Kind::Edge, ColumnSource::To) ? Kind::Edge : Kind::Node;
    const bool isNamed = kind == Kind::Edge || hasTitle(kind, ColumnSource::Name) || hasTitle(kind, ColumnSource::Id);
    if (!isNamed && !target.columns.empty())
        return fillCells(graph, table, target);

    const bool hasHeader = hasTitle(kind, std::nullopt);
    std::vector<TableColumn> columns;
    const auto known = TableColumn::allFor(graph, kind);
    for (size_t row = 0; row < table.rowCount(); ++row) {
        for (size_t cell = columns.size(); cell < table.width(row); ++cell) {
            const QString written = hasHeader ? cellText(table, 0, cell) : QString();
            const QString title = written.isEmpty() ? QObject::tr("Column %1").arg(cell + 1) : written;
            columns.push_back(
                columnTitled(known, title).value_or(TableColumn{ColumnSource::Property, Name(title.toStdString())}));
        }
    }
    if (!isNamed)
        columns[0] = {ColumnSource::Name};
    RowPaster paster(graph, table, kind, std::move(columns), hasHeader);
    for (size_t row = hasHeader; row < table.rowCount(); ++row) {
        if (const Status added = paster.add(row, {}); !added)
            return atPastedLine(added.error(), table.line(row) - 1);
    }
    return std::move(paster.changes);
}

} // namespace skein
