#include "ui/views/facet_card.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/widgets/plain_widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>

namespace skein {

namespace {

constexpr int shareRole = Qt::UserRole;
constexpr size_t mostRowsUnscrolled = 8;

/// A count over a bar of its share.
class CountDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QRectF bar = QRectF(option.rect).adjusted(0, 4, 0, -4);
        bar.setLeft(bar.right() - bar.width() * index.data(shareRole).toDouble());
        painter->fillRect(bar, option.palette.highlight());
        QStyledItemDelegate::paint(painter, option, index);
    }
};

} // namespace

FacetCard::FacetCard(const Facet& facet)
    : m_facet(facet), m_search(new QLineEdit(facet.search)), m_list(listWidget("facetValues", facet.title(), {{}, {}})),
      m_slider(new RangeSlider(facet.title())), m_fields(new RangeFields), m_note(wrappedLabel({}, "faint"))
{
    setObjectName("facetCard");
    m_search->setAccessibleName(tr("Find a value"));
    m_search->setPlaceholderText(tr("Find a value"));
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setItemDelegateForColumn(1, new CountDelegate(m_list));
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setColumnWidth(1, 72);
    auto* top = new QHBoxLayout;
    top->addWidget(wrappedLabel(facet.title(), "strong"), 1);
    top->addWidget(iconButton("removeFilter", "close", tr("Remove this filter"), [this] { emit removeAsked(); }));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 4, 8);
    column->setSpacing(3);
    column->addLayout(top);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_search, m_list, m_slider, m_fields, m_note}) {
        column->addWidget(widget);
        widget->hide();
    }

    const auto setRange = [this](const TimeSpan& range, bool continues) {
        m_facet.range = range;
        emit changed(m_facet, continues);
    };
    connect(m_slider, &RangeSlider::rangeChosen, this, setRange);
    connect(m_fields, &RangeFields::rangeChosen, this, setRange);
    connect(m_search, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_facet.search = text;
        emit changed(m_facet, true);
    });
    // The box only shows the state, so that a click anywhere on the row does the same.
    connect(m_list, &QTreeWidget::clicked, this, [this](const QModelIndex& index) { toggle(index.row()); });
    addKeys(*m_list, {Qt::Key_Space, Qt::Key_Return}, [this] { toggle(m_list->currentIndex().row()); });
}

void FacetCard::toggle(int row)
{
    if (row < 0)
        return;
    if (const Value& value = m_values.at(size_t(row)).first; std::erase(m_facet.chosen, value) == 0)
        m_facet.chosen.push_back(value);
    emit changed(m_facet, false);
}

void FacetCard::present(const Facet& facet, const FacetCounts* counts)
{
    m_facet = facet;
    m_slider->setRange(facet.range);
    if (counts) {
        const bool isRange = counts->column->isRange();
        m_values = counts->values;
        m_slider->setHistogram(counts->column->axis, counts->bins);
        m_fields->present(counts->column->axis, facet.range);
        m_slider->setVisible(isRange);
        m_fields->setVisible(isRange);
        m_list->setVisible(!m_values.empty());
        m_search->setVisible(!isRange && (m_values.size() > mostRowsUnscrolled || !m_search->text().isEmpty()));
        m_note->setText(counts->unlisted > 0 ? tr("Type to find among %1 more.").arg(groupedNumber(counts->unlisted))
                        : counts->without > 0
                            ? tr("A range leaves out the %1 without a value.").arg(groupedNumber(counts->without))
                        : !isRange && m_values.empty() ? tr("No value fits.")
                                                       : QString());
        m_note->setVisible(!m_note->text().isEmpty());
    }
    presentValues();
}

void FacetCard::presentValues()
{
    size_t highest = 1;
    for (const auto& entry : m_values)
        highest = std::max(highest, entry.second);
    while (size_t(m_list->topLevelItemCount()) > m_values.size())
        delete m_list->takeTopLevelItem(m_list->topLevelItemCount() - 1);
    for (int row = 0; size_t(row) < m_values.size(); ++row) {
        const auto& [value, count] = m_values[size_t(row)];
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        item->setFlags(Qt::ItemIsEnabled);
        item->setText(0, value.view().kind() == ValueKind::Null ? tr("(none)") : onOneLine(displayValue(value, 80)));
        item->setCheckState(0, std::count(m_facet.chosen.begin(), m_facet.chosen.end(), value) > 0 ? Qt::Checked
                                                                                                   : Qt::Unchecked);
        item->setText(1, groupedNumber(count));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setData(1, shareRole, double(count) / double(highest));
    }
    m_list->setFixedHeight(std::max(m_list->sizeHintForRow(0), 0) * int(std::min(m_values.size(), mostRowsUnscrolled)) +
                           2);
}

} // namespace skein
