#include "ui/facts/answer_table.h"

#include "model/display/display_text.h"
#include "model/job.h"
#include "ui/icons.h"
#include "ui/widgets/plain_widgets.h"
#include "ui/widgets/table_look.h"

#include <QHeaderView>

namespace skein {

class AnswerTable::Cells : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void set(FactAnswer next)
    {
        beginResetModel();
        releaseInBackground(std::exchange(answer, std::make_shared<const FactAnswer>(std::move(next))));
        endResetModel();
    }
    const FactAnswer::Cell& at(const QModelIndex& index) const
    {
        return answer->rows[size_t(index.row())][size_t(index.column())];
    }

    int rowCount(const QModelIndex&) const override { return int(answer->rows.size()); }
    int columnCount(const QModelIndex&) const override { return int(answer->columns.size()); }
    QVariant headerData(int section, Qt::Orientation, int role) const override
    {
        return role == Qt::DisplayRole ? answer->columns.value(section) : QVariant();
    }
    QVariant data(const QModelIndex& index, int role) const override
    {
        const FactAnswer::Cell& cell = at(index);
        if (role == Qt::DecorationRole && cell.element)
            return icon(cell.element.kind == Kind::Node ? "node" : "edge", QPalette::PlaceholderText);
        return role == Qt::DisplayRole   ? onOneLine(cell.text)
               : role == Qt::ToolTipRole ? plainToolTip(cell.text.left(2000))
                                         : QVariant();
    }

    std::shared_ptr<const FactAnswer> answer = std::make_shared<FactAnswer>();
};

AnswerTable::AnswerTable(const char* name, const QString& accessibleName) : m_cells(new Cells(this))
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    QTableView::setModel(m_cells);
    applyTableLook(*this);
    setSelectionMode(SingleSelection);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setResizeContentsPrecision(50);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (index.isValid() && m_cells->at(index).element)
            emit elementChosen(m_cells->at(index).element);
    });
}

void AnswerTable::setAnswer(FactAnswer answer)
{
    constexpr int widest = 320;
    m_cells->set(std::move(answer));
    for (int column = 0; column < m_cells->columnCount({}); ++column)
        setColumnWidth(
            column,
            std::min(std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column)) + 12, widest));
}

const std::shared_ptr<const FactAnswer>& AnswerTable::answer() const
{
    return m_cells->answer;
}

} // namespace skein
