#include "ui/widgets/text_table.h"

#include "ui/widgets/table_look.h"

#include <QHeaderView>

namespace skein {

class TextTable::Cells : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void set(const QStringList& titles, size_t rows, CellText text, int numberColumns)
    {
        beginResetModel();
        m_titles = titles;
        m_rows = int(rows);
        m_text = std::move(text);
        m_firstNumber = int(titles.size()) - numberColumns;
        endResetModel();
    }
    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : int(m_titles.size()); }
    QVariant data(const QModelIndex& index, int role) const override
    {
        return role == Qt::DisplayRole ? m_text(size_t(index.row()), index.column())
                                       : headerData(index.column(), Qt::Horizontal, role);
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role == Qt::TextAlignmentRole)
            return int(Qt::AlignVCenter | (section >= m_firstNumber ? Qt::AlignRight : Qt::AlignLeft));
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? m_titles.value(section) : QVariant();
    }

private:
    QStringList m_titles;
    int m_rows = 0;
    int m_firstNumber = 0;
    CellText m_text;
};

TextTable::TextTable(const char* name, const QString& accessibleName) : m_cells(new Cells(this))
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    QTableView::setModel(m_cells);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    applyTableLook(*this);
    horizontalHeader()->setResizeContentsPrecision(50);
    horizontalHeader()->setMaximumSectionSize(360);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& chosen) {
        if (!chosen.isEmpty())
            emit rowChosen(size_t(chosen.first().top()));
    });
}

void TextTable::present(const QStringList& titles, size_t rows, CellText text, int numberColumns)
{
    m_cells->set(titles, rows, std::move(text), numberColumns);
    resizeColumnsToContents();
    for (int column = 0; column < titles.size(); ++column)
        setColumnWidth(column, std::max(columnWidth(column) + 16, 96));
}

} // namespace skein
