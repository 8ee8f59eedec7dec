#include "ui/tables/element_table_view.h"

#include "ui/editing/field_delegate.h"
#include "ui/timing.h"
#include "ui/widgets/table_look.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace skein {
namespace {

/// Paints the document's selection, which may be far too large and scattered for a QItemSelection.
class SharedSelectionDelegate : public FieldDelegate {
public:
    using FieldDelegate::FieldDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        FieldDelegate::initStyleOption(option, index);
        if (index.data(ElementTableModel::selectedRole).toBool())
            option->state |= QStyle::State_Selected;
    }
};

} // namespace

ElementTableView::ElementTableView(Document& document, Kind kind, QWidget* parent)
    : QTableView(parent), m_document(document), m_model(new ElementTableModel(document, kind, this))
{
    setObjectName(kind == Kind::Node ? "nodeTable" : "edgeTable");
    setAccessibleName(kind == Kind::Node ? tr("Nodes") : tr("Edges"));
    m_model->setPaused(true);
    setModel(m_model);
    auto* delegate =
        new SharedSelectionDelegate(document, [this](const QModelIndex& index) { return fieldAt(index); }, this);
    setItemDelegate(delegate);
    connect(delegate, &FieldDelegate::editingChanged, this,
            [this](bool isEditing) { m_model->setPaused(isEditing || !isVisible()); });
    setSelectionBehavior(SelectRows);
    applyTableLook(*this);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    QHeaderView& header = *horizontalHeader();
    header.setStretchLastSection(true);
    header.setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header.setSortIndicator(-1, Qt::AscendingOrder);
    header.setSortIndicatorShown(true);
    header.setSortIndicatorClearable(true);
    // A header that shares the selection looks at every selected row whenever it paints.
    for (QHeaderView* one : {&header, verticalHeader()})
        one->setSelectionModel(new QItemSelectionModel(m_model, one));
    disconnect(&header, SIGNAL(sectionPressed(int)), this, nullptr);
    disconnect(&header, SIGNAL(sectionEntered(int)), this, nullptr);

    connect(&header, &QHeaderView::sortIndicatorChanged, this, [this](int column, Qt::SortOrder order) {
        if (m_isSyncing)
            return;
        m_sinceSort.start();
        m_model->sort(column, order);
        scrollToTop();
    });
    connect(m_model, &QAbstractItemModel::modelAboutToBeReset, this, [this] {
        m_scrolled = {horizontalScrollBar()->value(), verticalScrollBar()->value()};
        m_currentColumn = std::max(currentIndex().column(), 0);
        m_widths.clear();
        for (int column = 0; column < m_model->columnCount(); ++column)
            m_widths.push_back(columnWidth(column));
    });
    connect(m_model, &QAbstractItemModel::modelReset, this, &ElementTableView::restoreAfterReset);
    connect(m_model, &ElementTableModel::upToDate, this, [this] {
        viewport()->update();
        if (m_sinceSort.isValid())
            timing::log("sort", std::exchange(m_sinceSort, {}));
    });
    connect(&document, &Document::graphChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&document, &Document::selectionChanged, this, [this] {
        if (!m_document.selection().isCopyOf(m_ownSelection) || m_ownSelection.isEmpty())
            followSelection(true);
        m_ownSelection = {};
        viewport()->update();
    });
}

std::pair<Selection, Name> ElementTableView::fieldAt(const QModelIndex& index) const
{
    const ElementRef element = m_model->elementAt(index.row());
    const TableColumn& column = m_model->columns()[size_t(index.column())];
    if (!m_document.graph()->isLive(element))
        return {};
    const Selection& chosen = m_document.selection();
    const bool editsAll = chosen.contains(element) && chosen.size() == chosen.indices(element.kind).size() &&
                          column.source != TableColumn::Source::Name;
    return {editsAll ? chosen : element, fieldOf(column, m_document.graph()->content(element))};
}

PasteTarget ElementTableView::pasteTarget(size_t rowCount) const
{
    if (!currentIndex().isValid())
        return {};
    const auto rows = std::span(m_model->rows()->elements).subspan(size_t(currentIndex().row()));
    return {m_model->kind(),
            {rows.begin(), rows.begin() + ptrdiff_t(std::min(rows.size(), rowCount))},
            {m_model->columns().begin() + currentIndex().column(), m_model->columns().end()}};
}

void ElementTableView::showEvent(QShowEvent* event)
{
    m_model->setPaused(false);
    QTableView::showEvent(event);
}

void ElementTableView::hideEvent(QHideEvent* event)
{
    m_model->setPaused(true);
    QTableView::hideEvent(event);
}

void ElementTableView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_document.views().graph()->count(m_model->kind()) > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(viewport()->rect(), Qt::AlignCenter,
                     m_document.graph()->count(m_model->kind()) > 0 ? tr("The view and its filters leave none to show.")
                     : m_model->kind() == Kind::Node
                         ? tr("No nodes yet. Double-click the canvas, or paste rows from a spreadsheet.")
                         : tr("No edges yet. Select a node, and drag from its plus sign to another."));
}

void ElementTableView::selectionChanged(const QItemSelection&, const QItemSelection&)
{
    viewport()->update();
    if (m_isSyncing)
        return;
    std::vector<std::pair<int, int>> spans;
    size_t count = 0;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        spans.emplace_back(range.top(), range.bottom() + 1);
        count += size_t(range.height());
    }
    const auto gather = [spans, rows = m_model->rows(), kind = m_model->kind()](ProgressSpan) {
        std::vector<Index> chosen;
        for (const auto& [top, end] : spans)
            chosen.insert(chosen.end(), rows->elements.begin() + top, rows->elements.begin() + end);
        return kind == Kind::Node ? Selection(std::move(chosen), {}) : Selection({}, std::move(chosen));
    };
    const auto share = [this](const Selection& selection) {
        m_ownSelection = selection;
        if (selection.single())
            m_document.reveal(selection);
        else
            m_document.select(selection);
    };
    m_selectionJob.cancel();
    if (count < 5000)
        share(gather({}));
    else
        m_selectionJob.run(gather, share);
}

void ElementTableView::followSelection(bool scrolls)
{
    constexpr size_t mostMirrored = 100;
    const QScopedValueRollback syncing(m_isSyncing, true);
    const auto chosen = m_document.selection().indices(m_model->kind());
    QItemSelection rows;
    for (const Index element : chosen.first(chosen.size() <= mostMirrored ? chosen.size() : 0)) {
        if (const int row = m_model->rowOf(element); row >= 0)
            rows.select(m_model->index(row, 0), m_model->index(row, m_model->columnCount() - 1));
    }
    if (rows.size() == 1) {
        const int column =
            currentIndex().isValid() ? currentIndex().column() : std::min(m_currentColumn, m_model->columnCount() - 1);
        const QPoint scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
        selectionModel()->setCurrentIndex(m_model->index(rows.first().top(), column), QItemSelectionModel::NoUpdate);
        if (scrolls)
            scrollTo(currentIndex());
        else
            verticalScrollBar()->setValue(scrolled.y());
        horizontalScrollBar()->setValue(scrolled.x());
    }
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

void ElementTableView::restoreAfterReset()
{
    const QScopedValueRollback syncing(m_isSyncing, true);
    m_selectionJob.cancel();
    const auto& columns = m_model->columns();
    const auto& order = m_model->order();
    const auto sorted = order ? std::find(columns.begin(), columns.end(), order->column) : columns.end();
    horizontalHeader()->setSortIndicator(sorted == columns.end() ? -1 : int(sorted - columns.begin()),
                                         order && order->descending ? Qt::DescendingOrder : Qt::AscendingOrder);
    fitColumns();
    updateGeometries();
    horizontalScrollBar()->setValue(m_scrolled.x());
    verticalScrollBar()->setValue(m_scrolled.y());
    followSelection(false);
}

// By the first rows only. A column that was there before keeps its width.
void ElementTableView::fitColumns()
{
    constexpr int sampledRows = 12;
    constexpr int fittedColumns = 40;
    const auto& columns = m_model->columns();
    for (int column = 0; column < std::min(int(columns.size()), fittedColumns); ++column) {
        const auto known = size_t(std::find(m_fittedColumns.begin(), m_fittedColumns.end(), columns[size_t(column)]) -
                                  m_fittedColumns.begin());
        if (known < std::min(m_widths.size(), m_fittedColumns.size())) {
            setColumnWidth(column, m_widths[known]);
            continue;
        }
        int width = fontMetrics().horizontalAdvance(columns[size_t(column)].title()) + 16;
        for (int row = 0; row < std::min(m_model->rowCount(), sampledRows); ++row)
            width = std::max(width,
                             fontMetrics().horizontalAdvance(m_model->index(row, column).data().toString().left(40)));
        setColumnWidth(column, std::clamp(width + 26, column == 0 ? 150 : 70, 260));
    }
    m_fittedColumns = m_model->rowCount() > 0 ? columns : std::vector<TableColumn>();
}

} // namespace skein
