#include "ui/tables/totals_panel.h"

#include "model/display/display_text.h"
#include "model/views/view_edits.h"
#include "storage/wording.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace skein {

TotalsPanel::TotalsPanel(Document& document)
    : m_document(document), m_kind(new QComboBox), m_grouping(new QComboBox), m_summed(new QComboBox),
      m_onCanvas(new QCheckBox(tr("Sums on the canvas"))), m_total(plainLabel({}, "strong")),
      m_table(new TextTable("totals", tr("Totals")))
{
    connect(this, &DockPanel::inViewChanged, this, &TotalsPanel::refresh);
    m_kind->addItems({tr("Nodes"), tr("Edges")});
    m_kind->setCurrentIndex(int(Kind::Edge));
    m_total->setObjectName("grandTotal");
    m_onCanvas->setObjectName("sumOnCanvas");
    setFocusProxy(m_grouping);
    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(8, 2, 8, 4);
    controls->setSpacing(6);
    for (const auto& [choice, name, label] : {std::tuple(m_kind, "totalsOf", tr("Group the")),
                                              {m_grouping, "totalsBy", tr("by")},
                                              {m_summed, "totalsSum", tr("and add up")}}) {
        choice->setObjectName(name);
        choice->setAccessibleName(label);
        choice->setMinimumContentsLength(10);
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        controls->addWidget(plainLabel(label, "faint"));
        controls->addWidget(choice);
        connect(choice, &QComboBox::currentIndexChanged, this, &TotalsPanel::refresh);
    }
    controls->addWidget(m_onCanvas);
    controls->addStretch();
    controls->addWidget(m_total);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(m_table, 1);

    connect(m_onCanvas, &QCheckBox::clicked, this, [this](bool shows) {
        changeStyle(m_document, tr("Change the sums"),
                    [key = Name::fromNumber(shows ? m_summed->currentData().toUInt() : 0)](ViewStyle& style) {
                        style.summed = key;
                    });
    });
    connect(m_table, &TextTable::rowChosen, this, [this](size_t row) {
        const std::vector<Index>& elements = m_totals->groups[row].elements;
        m_document.reveal(m_kindOfTotals == Kind::Node ? Selection(elements, {}) : Selection({}, elements));
    });
    connect(&document.views(), &ViewKeeper::shownChanged, this, &TotalsPanel::refresh);
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        m_table->present({}, 0, {});
    });
}

Kind TotalsPanel::kind() const
{
    return Kind(m_kind->currentIndex());
}

void TotalsPanel::offerColumns()
{
    using Source = TableColumn::Source;
    std::vector<TableColumn> columns = TableColumn::allFor(*m_document.graph(), kind());
    std::erase_if(columns, [](const TableColumn& column) {
        return column.source == Source::Degree || column.source > Source::Property;
    });
    if (columns == std::exchange(m_columns, columns))
        return;
    const QSignalBlocker quietGrouping(m_grouping);
    const QSignalBlocker quietSummed(m_summed);
    const QString grouping = m_grouping->currentText();
    const QVariant summed = m_summed->currentData();
    m_grouping->clear();
    m_summed->clear();
    m_summed->addItem(tr("nothing"), 0U);
    for (const TableColumn& column : columns) {
        m_grouping->addItem(column.title());
        if (column.source == Source::Property)
            m_summed->addItem(column.title(), column.key.number());
    }
    m_grouping->setCurrentIndex(std::max(m_grouping->findText(grouping), kind() == Kind::Node ? 1 : 0));
    m_summed->setCurrentIndex(std::max(m_summed->findData(summed), 0));
}

void TotalsPanel::refresh()
{
    if (!isInView())
        return;
    offerColumns();
    const Name summed = Name::fromNumber(m_summed->currentData().toUInt());
    const SnapshotPtr graph = m_document.views().graph();
    m_onCanvas->setEnabled(kind() == Kind::Edge && !summed.isEmpty() && m_document.whyReadOnly().isEmpty());
    m_onCanvas->setChecked(!summed.isEmpty() && ViewStyle::of(*graph).summed == summed);
    const TableColumn column = m_columns.at(size_t(m_grouping->currentIndex()));
    m_job.run([graph, kind = kind(), column,
               summed](ProgressSpan progress) { return Totals::of(*graph, kind, column, summed, progress); },
              [this, column, summed](Result<Totals> made) {
                  if (!made)
                      return;
                  releaseInBackground(std::exchange(m_totals, std::make_shared<const Totals>(std::move(*made))));
                  m_kindOfTotals = kind();
                  QStringList titles{column.title(), m_kind->currentText()};
                  QString total = kind() == Kind::Node ? countedNodes(m_totals->count) : countedEdges(m_totals->count);
                  if (!summed.isEmpty()) {
                      titles << tr("Sum of %1").arg(displayKey(summed));
                      total += m_totals->sum.count() == 0 ? tr(", none with a number")
                                                          : tr(", together %1").arg(m_totals->sum.text());
                      if (m_totals->sum.count() > 0 && m_totals->sum.count() < m_totals->count)
                          total +=
                              tr(" (%1 without a number)").arg(groupedNumber(m_totals->count - m_totals->sum.count()));
                  }
                  m_total->setText(total);
                  m_table->present(
                      titles, m_totals->groups.size(),
                      [totals = m_totals](size_t row, int part) {
                          const Totals::Group& group = totals->groups[row];
                          return part == 2               ? group.sum.text()
                                 : part == 1             ? groupedNumber(group.elements.size())
                                 : group.title.isEmpty() ? tr("(none)")
                                                         : group.title;
                      },
                      int(titles.size()) - 1);
              });
}

} // namespace skein
