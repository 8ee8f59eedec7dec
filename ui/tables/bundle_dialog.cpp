#include "ui/tables/bundle_dialog.h"

#include "model/display/display_text.h"
#include "model/table/exact_sum.h"
#include "model/table/table_column.h"
#include "model/views/view_style.h"
#include "storage/wording.h"
#include "ui/widgets/text_table.h"

namespace skein {

namespace {

struct Bundle {
    std::vector<Index> edges;
    QStringList summary;
};

Bundle bundleBetween(const Snapshot& graph, std::array<Index, 2> ends)
{
    const Name summed = ViewStyle::of(graph).summed;
    Bundle bundle;
    for (int turn = ends[0] == ends[1] ? 1 : 0; turn < 2; ++turn, std::swap(ends[0], ends[1])) {
        const size_t had = bundle.edges.size();
        ExactSum sum;
        graph.forEachEdgeOf(ends[0], [&](const Version& edge) {
            if (edge.from != ends[0] || edge.to != ends[1])
                return;
            bundle.edges.push_back(edge.element);
            sum.add(edge.content().find(summed).value_or(ValueView()));
        });
        if (bundle.edges.size() > had)
            bundle.summary << QObject::tr("From %1 to %2: %3")
                                      .arg(displayName(graph, {Kind::Node, ends[0]}),
                                           displayName(graph, {Kind::Node, ends[1]}),
                                           countedEdges(bundle.edges.size() - had)) +
                                  (sum.count() > 0 ? QObject::tr(", together %1").arg(sum.text()) : QString());
    }
    return bundle;
}

} // namespace

BundleDialog::BundleDialog(QWidget& window, Document& document, ElementRef edge)
    : FormDialog(&window, "bundleDialog", tr("The edges between these nodes"), tr("Select Them All"))
{
    QLabel* summary = wrappedLabel();
    auto* table = new TextTable("bundle", tr("Edges"));
    findChild<QPushButton*>("cancel")->setText(tr("Close"));
    body().addWidget(summary);
    body().addWidget(table, 1);
    resize(720, 420);
    const Version& version = document.graph()->version(edge);
    const SnapshotPtr graph = document.views().graph();
    m_job.run(
        [graph, ends = std::array{version.from, version.to}](ProgressSpan) { return bundleBetween(*graph, ends); },
        [this, &document, graph, summary, table](Bundle bundle) {
            const auto edges = std::make_shared<const std::vector<Index>>(std::move(bundle.edges));
            const std::vector<TableColumn> columns = TableColumn::allFor(*graph, Kind::Edge);
            QStringList titles;
            for (const TableColumn& column : columns)
                titles << column.title();
            summary->setText(bundle.summary.join(u'\n'));
            table->present(titles, edges->size(), [graph, edges, columns](size_t row, int column) {
                return columns[size_t(column)].text(*graph, {Kind::Edge, (*edges)[row]});
            });
            connect(table, &TextTable::rowChosen, this,
                    [&document, edges](size_t row) { document.select(ElementRef{Kind::Edge, (*edges)[row]}); });
            connect(this, &QDialog::accepted, this, [&document, edges] { document.select({{}, *edges}); });
        });
}

} // namespace skein
