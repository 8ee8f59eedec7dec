#include "model/table/element_table_model.h"

#include "storage/wording.h"

namespace skein {

ElementTableModel::ElementTableModel(Document& document, Kind kind, QObject* parent)
    : QAbstractTableModel(parent), m_document(document), m_kind(kind)
{
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        beginResetModel();
        m_rows = std::make_shared<TableRows>();
        m_columns.clear();
        m_order.reset();
        endResetModel();
    });
    connect(&document.views(), &ViewKeeper::shownChanged, this, &ElementTableModel::refresh);
}

int ElementTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows->elements.size());
}

int ElementTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

QVariant ElementTableModel::data(const QModelIndex& index, int role) const
{
    const Snapshot& graph = *m_document.graph();
    if (!index.isValid() || !graph.isLive(elementAt(index.row())))
        return {};
    const ElementRef element = elementAt(index.row());
    const TableColumn& column = m_columns[size_t(index.column())];
    const bool isDegree = column.source == TableColumn::Source::Degree;
    switch (role) {
    case Qt::DisplayRole:
        return isDegree ? groupedNumber(m_rows->degrees[element.index]) : column.text(graph, element);
    case Qt::TextAlignmentRole: {
        const bool isNumber = isDegree || (column.source == TableColumn::Source::Property &&
                                           graph.content(element).find(column.key).value_or(ValueView()).toNumber());
        return int(Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft));
    }
    case selectedRole:
        return m_document.selection().contains(element);
    default:
        return {};
    }
}

QVariant ElementTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || size_t(section) >= m_columns.size())
        return {};
    if (role == Qt::TextAlignmentRole)
        return data(index(0, section), role);
    return role == Qt::DisplayRole ? m_columns[size_t(section)].title() : QVariant();
}

Qt::ItemFlags ElementTableModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.isValid() && m_document.isEditable());
}

void ElementTableModel::sort(int column, Qt::SortOrder order)
{
    m_order.reset();
    if (size_t(column) < m_columns.size())
        m_order = {m_columns[size_t(column)], order == Qt::DescendingOrder};
    m_job.cancel();
    refresh();
}

int ElementTableModel::rowOf(Index element) const
{
    return element < m_rows->rowOf.size() && m_rows->rowOf[element] != noIndex ? int(m_rows->rowOf[element]) : -1;
}

void ElementTableModel::setPaused(bool paused)
{
    m_paused = paused;
    if (m_stale)
        refresh();
}

void ElementTableModel::refresh()
{
    m_stale = m_paused || m_job.isRunning();
    if (m_stale)
        return;
    const auto list = [graph = m_document.views().graph(), kind = m_kind, order = m_order, old = m_rows](ProgressSpan) {
        auto rows = std::make_shared<const TableRows>(TableRows::of(*graph, kind, order));
        return std::tuple(rows, rows->elements == old->elements, TableColumn::allFor(*graph, kind));
    };
    m_job.run(list, [this](auto listed) {
        auto& [rows, sameRows, columns] = listed;
        const bool sameShape = sameRows && columns == m_columns;
        if (m_paused && !sameShape) {
            m_stale = true;
            return;
        }
        if (!sameShape)
            beginResetModel();
        releaseInBackground(std::exchange(m_rows, std::move(rows)));
        m_columns = std::move(columns);
        if (!sameShape)
            endResetModel();
        if (m_stale)
            refresh();
        emit upToDate();
    });
}

} // namespace skein
