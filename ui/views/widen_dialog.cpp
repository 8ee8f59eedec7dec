#include "ui/views/widen_dialog.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "storage/wording.h"
#include "ui/icons.h"

#include <QHeaderView>

namespace skein {

namespace {

QString wideningTitle(const Document& document)
{
    return document.selection().nodes().empty()
               ? QObject::tr("Widen from everything in the view")
               : QObject::tr("Widen from %1").arg(describeSelection(*document.graph(), document.selection()));
}

} // namespace

WidenDialog::WidenDialog(QWidget& window, Document& document)
    : FormDialog(&window, "widenDialog", wideningTitle(document), tr("Add")), m_document(document),
      m_start({document.selection().nodes().begin(), document.selection().nodes().end()}, {}),
      m_list(
          listWidget("widenings", tr("Ways to widen"), {tr("Along"), tr("Direction"), tr("Edges"), tr("New nodes")})),
      m_note(wrappedLabel(tr("Counting…"), "faint"))
{
    m_list->setMinimumSize(480, 170);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (const int column : {2, 3})
        m_list->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    body().addWidget(m_list, 1);
    body().addWidget(m_note);
    setAcceptable(false);
    const bool isNamed = document.views().isNamed();
    m_job.run(
        [graph = document.graph(), members = document.views().members(), start = m_start, isNamed](ProgressSpan) {
            // From the whole graph, widening starts a view of the chosen nodes.
            std::vector<uint8_t> isStart(isNamed ? 0 : graph->indexLimit(Kind::Node));
            for (const Index node : isNamed ? std::span<const Index>() : start.nodes())
                isStart[node] = true;
            return Widening::allFrom(*graph, *(isNamed ? members : graph->narrowedTo(isStart)), start);
        },
        [this](std::vector<Widening> ways) { present(std::move(ways)); });
    connect(m_list, &QTreeWidget::itemChanged, this, &WidenDialog::count);
    connect(this, &QDialog::accepted, this, [this, isNamed] {
        if (isNamed)
            addToView(m_document, m_chosen);
        else
            createView(m_document,
                       tr("Around %1")
                           .arg(m_start.single() ? displayName(*m_document.graph(), m_start.single())
                                                 : countedNodes(m_start.size())),
                       m_chosen);
    });
}

void WidenDialog::present(std::vector<Widening> ways)
{
    constexpr size_t mostTickedUnasked = 200;
    constexpr size_t mostListed = 500;
    m_ways = std::move(ways);
    const QSignalBlocker quiet(m_list);
    for (const Widening& way : std::span(m_ways).first(std::min(m_ways.size(), mostListed))) {
        const auto direction = size_t(way.direction);
        auto* item =
            new QTreeWidgetItem(m_list, {onOneLine(toQString(way.type.text())),
                                         std::array{tr("Outgoing"), tr("Incoming"), tr("Either way")}.at(direction),
                                         groupedNumber(way.edges), groupedNumber(way.nodes.size())});
        item->setIcon(1,
                      icon(std::array{"arrow-out", "arrow-in", "arrow-both"}.at(direction), QPalette::PlaceholderText));
        item->setCheckState(0, way.nodes.size() <= mostTickedUnasked ? Qt::Checked : Qt::Unchecked);
        for (const int column : {2, 3})
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    count();
}

void WidenDialog::count()
{
    std::vector<Index> nodes;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        if (m_list->topLevelItem(row)->checkState(0) == Qt::Checked)
            nodes.insert(nodes.end(), m_ways[size_t(row)].nodes.begin(), m_ways[size_t(row)].nodes.end());
    }
    const Selection added(std::move(nodes), {});
    m_chosen = added.joined(m_start);
    setAcceptable(!added.isEmpty());
    setVerb(added.isEmpty() ? tr("Add") : tr("Add %1").arg(counted(added.size(), tr("%1 Node"), tr("%1 Nodes"))));
    m_note->setText(m_ways.empty()                 ? tr("Every neighbour is in the view already.")
                    : m_document.views().isNamed() ? tr("The nodes that are there stay where they are.")
                                                   : tr("They go into a new view."));
}

} // namespace skein
