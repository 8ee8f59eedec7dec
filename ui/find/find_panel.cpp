#include "ui/find/find_panel.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/timing.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>

namespace skein {

namespace {

using Mode = FindForm::Mode;
constexpr size_t mostEnds = 20;

} // namespace

FindPanel::FindPanel(Document& document)
    : m_document(document), m_form(new FindForm), m_summary(wrappedLabel({}, "faint")),
      m_selectAll(
          iconButton("selectFound", "band", tr("Select all that was found"), [this] { reveal(0, m_findings.count); })),
      m_list(new LazyList("found", tr("What was found"))), m_message(new EmptyState)
{
    connect(this, &DockPanel::inViewChanged, this, &FindPanel::find);
    m_summary->setObjectName("findSummary");
    m_message->setObjectName("findMessage");
    auto* summary = new QHBoxLayout;
    summary->setContentsMargins(10, 0, 8, 2);
    summary->addWidget(m_summary, 1);
    summary->addWidget(m_selectAll);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_form);
    layout->addLayout(summary);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_message, 1);
    setFocusProxy(m_form);

    m_patience.setSingleShot(true);
    m_patience.setInterval(300);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        showMessage({}, {});
        m_message->present("filter", tr("Looking…"), {}, tr("Stop"), [this] {
            m_job.cancel();
            showMessage(tr("Stopped"), tr("Fewer steps, or one type of edge, would be quicker."));
        });
    });
    connect(m_list, &LazyList::rowChosen, this, [this](size_t row) { reveal(row, row + 1); });
    connect(m_form, &FindForm::changed, this, &FindPanel::find);
    connect(&document, &Document::graphChanged, this, &FindPanel::find);
    connect(&document, &Document::selectionChanged, this, &FindPanel::followSelection);
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        m_revealJob.cancel();
        m_ends.clear();
        showMessage({}, {});
        m_form->reset();
    });
}

void FindPanel::followSelection()
{
    const Selection& selection = m_document.selection();
    if (selection.isCopyOf(m_revealed) && !selection.isEmpty())
        return;
    const bool secondCameFirst = selection.nodes().size() == 2 && !m_ends.empty() && m_ends[0] == selection.nodes()[1];
    const auto nodes = selection.nodes();
    m_ends.assign(nodes.begin(), nodes.end());
    if (secondCameFirst)
        std::swap(m_ends[0], m_ends[1]);
    if (!m_form->isFiltering())
        find();
}

void FindPanel::offerChoices()
{
    m_choicesJob.run(
        [graph = m_document.graph(), kind = m_form->kind()](ProgressSpan) { return labelsOrTypesIn(*graph, kind); },
        [this](const QStringList& names) { m_form->offer(names, m_document.graph()->propertyKeys(m_form->kind())); });
}

void FindPanel::find()
{
    m_job.cancel();

    if (!isInView()) {
        m_patience.stop();
        return;
    }
    offerChoices();
    const Mode mode = m_form->mode();
    const SnapshotPtr graph = m_document.graph();
    std::erase_if(m_ends, [&](Index node) { return !graph->isLive({Kind::Node, node}); });
    const bool isAround = mode == Mode::Nearest || mode == Mode::Branches;
    if (isAround && m_ends.size() != 1) {
        showMessage(tr("Select one node"), tr("What can be reached from it is listed here."));
        return;
    }
    if (mode >= Mode::ShortestPaths &&
        (m_ends.size() < 2 || (m_ends.size() > mostEnds && mode != Mode::SharedNeighbours))) {
        showMessage(tr("Select two nodes, or more"),
                    tr("Click one, then Ctrl+click the others. Paths are found among up to %1.").arg(mostEnds));
        return;
    }
    if (mode == Mode::LightestPath && m_form->weight().isEmpty()) {
        showMessage(tr("Choose a weight"), tr("The path with the least sum of that property is listed here."));
        return;
    }
    QElapsedTimer timer;
    timer.start();
    m_patience.start();
    m_job.run([graph, request = FindRequest{mode, m_form->filter(), m_form->walk(), m_form->weight(), m_ends}](
                  ProgressSpan progress) { return request.answer(graph, progress); },
              [this, timer](Result<Findings> findings) {
                  findings ? present(std::move(*findings))
                           : showMessage(tr("That cannot be worked out"), findings.error().text());
                  timing::log("find", timer);
              });
}

void FindPanel::present(Findings findings)
{
    if (findings.count == 0) {
        showMessage(tr("Nothing was found"), m_document.graph()->count(Kind::Node) == 0 ? tr("The graph is empty.")
                                             : m_form->isFiltering()
                                                 ? tr("Try fewer conditions.")
                                                 : tr("Try more steps, any type, or going either way."));
        return;
    }
    m_patience.stop();
    m_message->hide();
    m_summary->setText(findings.summary);
    const QIcon mark = icon(m_form->mode() == Mode::Edges || m_form->mode() >= Mode::ShortestPaths ? "edge" : "node",
                            QPalette::PlaceholderText);
    m_list->setRows(findings.count, [mark, rowAt = findings.rowAt](size_t row) {
        const auto [title, detail] = rowAt(row);
        return LazyList::Row{mark, title, onOneLine(detail)};
    });
    releaseInBackground(std::exchange(m_findings, std::move(findings)));
    for (QWidget* widget : std::initializer_list<QWidget*>{m_list, m_summary, m_selectAll})
        widget->show();
}

void FindPanel::showMessage(const QString& title, const QString& advice)
{
    m_patience.stop();
    m_list->setRows(0, {});
    releaseInBackground(std::exchange(m_findings, {}));
    for (QWidget* widget : std::initializer_list<QWidget*>{m_list, m_summary, m_selectAll})
        widget->hide();
    m_message->present("filter", title, advice);
}

void FindPanel::reveal(size_t begin, size_t end)
{
    m_revealJob.run([elementsOf = m_findings.elementsOf, begin, end](ProgressSpan) { return elementsOf(begin, end); },
                    [this](const Selection& elements) { m_document.reveal(m_revealed = elements); });
}

} // namespace skein
