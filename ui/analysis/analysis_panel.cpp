#include "ui/analysis/analysis_panel.h"

#include "model/display/display_text.h"
#include "model/views/view_edits.h"
#include "storage/wording.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>

namespace skein {

AnalysisPanel::AnalysisPanel(Document& document, DockSet& docks)
    : m_document(document), m_choice(new QComboBox), m_meaning(wrappedLabel({}, "faint")),
      m_colours(new QCheckBox(tr("Colour by it"))), m_sizes(new QCheckBox(tr("Size by it"))),
      m_write(pushButton("panelButton", tr("Save as a Property…"), [this] { askToWrite(); })),
      m_list(listWidget("measured", tr("Results"), {{}, {}}))
{
    connect(this, &DockPanel::inViewChanged, this, &AnalysisPanel::refresh);
    m_choice->setObjectName("measure");
    m_choice->setAccessibleName(tr("Measure"));
    m_meaning->setObjectName("measureMeaning");
    m_colours->setObjectName("colourByMeasure");
    m_sizes->setObjectName("sizeByMeasure");
    for (const MeasureKind& kind : measureKinds())
        m_choice->addItem(QObject::tr(kind.title));
    setFocusProxy(m_choice);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    auto* controls = new QGridLayout;
    controls->setContentsMargins(8, 4, 8, 6);
    controls->setSpacing(6);
    controls->addWidget(m_choice, 0, 0, 1, 2);
    controls->addWidget(m_meaning, 1, 0, 1, 2);
    controls->addWidget(m_colours, 2, 0);
    controls->addWidget(m_sizes, 2, 1);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(pushButton("panelButton", tr("Filter"), [this, &docks] {
        m_document.views().addFacet({Kind::Node, chosen().key()});
        docks.reveal("filters");
    }));
    buttons->addWidget(m_write, 1);
    controls->addLayout(buttons, 3, 0, 1, 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(m_list, 1);

    for (const auto& [box, setting] :
         {std::pair(m_colours, &ViewStyle::colourMeasure), {m_sizes, &ViewStyle::sizeMeasure}}) {
        connect(box, &QCheckBox::clicked, this, [this, setting = setting](bool uses) {
            changeStyle(m_document, tr("Change the style"),
                        [setting, key = uses ? chosen().key() : Name()](ViewStyle& style) { style.*setting = key; });
        });
    }
    connect(m_choice, &QComboBox::currentIndexChanged, this, [this] {
        present({});
        refresh();
    });
    connect(&document.views(), &ViewKeeper::shownChanged, this, &AnalysisPanel::refresh);
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        present({});
    });
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item)
            m_document.reveal(m_rows.at(size_t(m_list->indexOfTopLevelItem(item))).nodes);
    });
}

const MeasureKind& AnalysisPanel::chosen() const
{
    return measureKinds()[size_t(m_choice->currentIndex())];
}

Result<AnalysisPanel::Listing> AnalysisPanel::list(const Snapshot& graph, const MeasureKind& kind,
                                                   ProgressSpan progress)
{
    constexpr size_t mostListed = 100;
    SKEIN_LET(measured, measure(graph, kind.measure, progress));
    SKEIN_LET(weights, kind.isGrouping() ? measure(graph, Measure::Degree) : measured);
    std::vector<Index> nodes = liveIndices(graph, Kind::Node);
    std::stable_sort(nodes.begin(), nodes.end(),
                     [&values = weights->values](Index a, Index b) { return values[a] > values[b]; });
    std::vector<std::vector<Index>> members(std::min(nodes.size(), mostListed));
    for (size_t rank = 0; rank < nodes.size(); ++rank) {
        if (const size_t row = kind.isGrouping() ? size_t(measured->values[nodes[rank]]) - 1 : rank;
            row < members.size())
            members[row].push_back(nodes[rank]);
    }
    std::vector<Row> rows;
    for (size_t row = 0; row < members.size() && !members[row].empty(); ++row) {
        const QString name = displayName(graph, {Kind::Node, members[row][0]});
        const double value = measured->values[members[row][0]];
        rows.push_back({kind.isGrouping() ? tr("%1: around %2").arg(QString::number(row + 1), name) : name,
                        kind.isGrouping()                 ? countedNodes(members[row].size())
                        : kind.measure == Measure::Degree ? groupedNumber(size_t(value))
                                                          : QString::number(value, 'g', 3),
                        {members[row], {}}});
    }
    return Listing(std::move(rows), measured->sampledSources);
}

void AnalysisPanel::refresh()
{
    if (!isInView())
        return;
    const ViewStyle style = ViewStyle::of(*m_document.views().graph());
    m_colours->setChecked(style.colourMeasure == chosen().key());
    m_sizes->setChecked(style.sizeMeasure == chosen().key());
    m_colours->setEnabled(m_document.whyReadOnly().isEmpty());
    m_sizes->setEnabled(m_colours->isEnabled() && !chosen().isGrouping());
    m_write->setEnabled(m_document.isEditable());
    if (m_rows.empty())
        m_meaning->setText(QObject::tr(chosen().meaning) + u' ' + tr("Working it out…"));
    m_job.run([graph = m_document.views().graph(),
               kind = chosen()](ProgressSpan progress) { return list(*graph, kind, progress); },
              [this](Result<Listing> listing) { present(listing ? std::move(*listing) : Listing()); });
}

void AnalysisPanel::present(Listing listing)
{
    const QSignalBlocker quiet(m_list);
    m_rows = std::move(listing.first);
    m_list->clear();
    for (const Row& row : m_rows)
        (new QTreeWidgetItem(m_list, {row.title, row.value}))->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    m_meaning->setText(QObject::tr(chosen().meaning) + u' ' +
                       (listing.second > 0 ? tr("Estimated from the paths of %1.").arg(countedNodes(listing.second))
                                           : tr("It goes by what is shown.")));
}

void AnalysisPanel::askToWrite()
{
    const SnapshotPtr shown = m_document.views().graph();
    const QString key = inQuotes(std::string_view(chosen().name));
    askUser(window(), tr("Save it as the property %1?").arg(key),
            tr("The %1 that are shown get it, in place of any earlier value. It will not follow later changes to the "
               "graph.")
                .arg(countedNodes(shown->count(Kind::Node))),
            {{tr("Save"), [this, shown, key, kind = chosen()] {
                  m_document.edit(tr("Set %1").arg(key),
                                  [shown, kind](const Snapshot& graph) { return writeMeasure(graph, *shown, kind); });
              }}});
}

} // namespace skein
