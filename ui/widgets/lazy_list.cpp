#include "ui/widgets/lazy_list.h"

#include "ui/widgets/plain_widgets.h"
#include "ui/widgets/two_line_delegate.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace skein {

class LazyList::Rows : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void set(size_t count, RowAt rowAt)
    {
        beginResetModel();
        m_count = count;
        m_rowAt = std::move(rowAt);
        m_madeRow = -1;
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : int(m_count); }
    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        return index.isValid() && rowAt(index).isHeading ? Qt::ItemIsEnabled : QAbstractListModel::flags(index);
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        switch (role) {
        case Qt::DisplayRole:
            return rowAt(index).title;
        case Qt::AccessibleDescriptionRole:
            return rowAt(index).detail;
        case Qt::DecorationRole:
            return rowAt(index).icon;
        case Qt::ToolTipRole:
            return plainToolTip((rowAt(index).title + u'\n' + rowAt(index).detail).trimmed());
        default:
            return {};
        }
    }

private:
    const Row& rowAt(const QModelIndex& index) const
    {
        if (std::exchange(m_madeRow, index.row()) != index.row())
            m_made = m_rowAt(size_t(index.row()));
        return m_made;
    }

    size_t m_count = 0;
    RowAt m_rowAt;
    mutable int m_madeRow = -1;
    mutable Row m_made;
};

// A table, since a list view lays out every row on a reset.
LazyList::LazyList(const char* name, const QString& accessibleName) : m_rows(new Rows(this))
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    setModel(m_rows);
    setItemDelegate(new TwoLineDelegate(this));
    setSelectionMode(SingleSelection);
    setFrameShape(NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(50);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(TwoLineDelegate::rowHeight(fontMetrics()));
    viewport()->setAttribute(Qt::WA_Hover);
}

void LazyList::setRows(size_t count, RowAt rowAt, std::optional<size_t> current)
{
    const int scrolled = verticalScrollBar()->value();
    m_rows->set(count, std::move(rowAt));
    updateGeometries();
    setCurrentRow(current);
    verticalScrollBar()->setValue(scrolled);
}

std::optional<size_t> LazyList::currentRow() const
{
    return currentIndex().isValid() ? std::optional(size_t(currentIndex().row())) : std::nullopt;
}

void LazyList::setCurrentRow(std::optional<size_t> row)
{
    const QScopedValueRollback quiet(m_isQuiet, true);
    selectionModel()->setCurrentIndex(row ? m_rows->index(int(*row)) : QModelIndex(),
                                      QItemSelectionModel::ClearAndSelect);
}

void LazyList::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTableView::currentChanged(current, previous);
    if (current.isValid() && !m_isQuiet)
        emit rowChosen(size_t(current.row()));
}

// An item view would make its first row current, which here is an act.
void LazyList::focusInEvent(QFocusEvent* event)
{
    QAbstractScrollArea::focusInEvent(event); // NOLINT(bugprone-parent-virtual-call)
}

} // namespace skein
