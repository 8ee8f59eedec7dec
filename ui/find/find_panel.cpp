#include "ui/find/find_panel.h"

#include "model/display_text.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/timing.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>

namespace skein {

namespace {

using Findings = FindPanel::Findings;
using Mode = FindForm::Mode;

QString countedSteps(size_t steps)
{
    return counted(steps, QObject::tr("%1 step"), QObject::tr("%1 steps"));
}

Result<Findings> filtered(const SnapshotPtr& graph, const ElementFilter& filter, ProgressSpan progress)
{
    SKEIN_LET(passed, filter.apply(*graph, progress));
    const auto elements = std::make_shared<const std::vector<Index>>(std::move(passed));
    const Kind kind = filter.kind;
    const TableColumn shown =
        filter.order ? filter.order->column
        : !filter.conditions.empty()
            ? TableColumn{TableColumn::Source::Property, filter.conditions.front().key}
            : TableColumn{kind == Kind::Node ? TableColumn::Source::Labels : TableColumn::Source::Type};
    return Findings{kind == Kind::Node ? countedNodes(elements->size()) : countedEdges(elements->size()),
                    elements->size(),
                    [=](size_t row) {
                        const ElementRef element{kind, (*elements)[row]};
                        return std::pair(displayName(*graph, element), shown.text(*graph, element));
                    },
                    [=](size_t begin, size_t end) {
                        std::vector<ElementRef> chosen;
                        for (size_t row = begin; row < end; ++row)
                            chosen.push_back({kind, (*elements)[row]});
                        return Selection::of(chosen);
                    }};
}

Result<Findings> around(const SnapshotPtr& graph, Index start, Mode mode, const Walk& walk, ProgressSpan progress)
{
    SKEIN_LET(found, (mode == Mode::Nearest ? breadthFirst : depthFirst)(*graph, start, walk, progress));
    const auto reached = std::make_shared<const std::vector<Reached>>(std::move(found));
    return Findings{QObject::tr("%1 around %2")
                        .arg(countedNodes(reached->size()), inQuotes(displayName(*graph, {Kind::Node, start}))),
                    reached->size(),
                    [=](size_t row) {
                        const Reached& step = (*reached)[row];
                        const Version& edge = graph->version({Kind::Edge, step.edge});
                        return std::pair(
                            displayName(*graph, {Kind::Node, step.node}),
                            QObject::tr("%1, from %2")
                                .arg(countedSteps(step.depth),
                                     displayName(*graph, {Kind::Node, edge.to == step.node ? edge.from : edge.to})));
                    },
                    [=](size_t begin, size_t end) {
                        std::vector<ElementRef> chosen(end - begin > 1 ? 1 : 0, {Kind::Node, start});
                        for (size_t row = begin; row < end; ++row)
                            chosen.push_back({Kind::Node, (*reached)[row].node});
                        return Selection::of(chosen);
                    }};
}

Result<Findings> between(const SnapshotPtr& graph, Index from, Index to, Mode mode, const Walk& walk,
                         ProgressSpan progress)
{
    constexpr size_t mostPaths = 1000;
    SKEIN_LET(paths,
              (mode == Mode::ShortestPaths ? shortestPaths : allPaths)(*graph, from, to, walk, mostPaths, progress));
    const auto found = std::make_shared<const std::vector<std::vector<Index>>>(std::move(paths.found));
    const QString count = counted(found->size(), QObject::tr("%1 path"),
                                  paths.isCapped ? QObject::tr("The first %1 paths") : QObject::tr("%1 paths"));
    return Findings{QObject::tr("%1 from %2 to %3")
                        .arg(count, inQuotes(displayName(*graph, {Kind::Node, from})),
                             inQuotes(displayName(*graph, {Kind::Node, to}))),
                    found->size(),
                    [=](size_t row) {
                        const std::span<const Index> path = (*found)[row];
                        return std::pair(path.size() == 2 ? QObject::tr("Directly")
                                                          : displayPath(*graph, path.subspan(1, path.size() - 2)),
                                         countedSteps(path.size() - 1));
                    },
                    [=](size_t begin, size_t end) {
                        return elementsAlong(*graph, std::span(*found).subspan(begin, end - begin), walk);
                    }};
}

} // namespace

FindPanel::FindPanel(Document& document)
    : m_document(document), m_form(new FindForm), m_summary(wrappedLabel({}, "faint")),
      m_selectAll(
          iconButton("selectFound", "band", tr("Select all that was found"), [this] { reveal(0, m_findings.count); })),
      m_list(new LazyList("found", tr("What was found"))), m_message(new EmptyState)
{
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

void FindPanel::setInView(bool isInView)
{
    if (std::exchange(m_isInView, isInView) != isInView)
        find();
}

void FindPanel::followSelection()
{
    const Selection& selection = m_document.selection();
    if (selection.isCopyOf(m_revealed) && !selection.isEmpty())
        return;
    const bool secondCameFirst = selection.nodes().size() == 2 && !m_ends.empty() && m_ends[0] == selection.nodes()[1];
    const auto nodes = selection.nodes().first(std::min<size_t>(selection.nodes().size(), 3));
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

    if (!m_isInView) {
        m_patience.stop();
        return;
    }
    offerChoices();
    const Mode mode = m_form->mode();
    const SnapshotPtr graph = m_document.graph();
    std::erase_if(m_ends, [&](Index node) { return !graph->isLive({Kind::Node, node}); });
    const size_t endsNeeded = mode >= Mode::ShortestPaths ? 2 : 1;
    if (!m_form->isFiltering() && m_ends.size() != endsNeeded) {
        if (endsNeeded == 1)
            showMessage(tr("Select one node"), tr("What can be reached from it is listed here."));
        else
            showMessage(tr("Select two nodes"), tr("Click one, then Ctrl+click the other."));
        return;
    }
    QElapsedTimer timer;
    timer.start();
    m_patience.start();
    m_job.run(
        [graph, mode, filter = m_form->filter(), walk = m_form->walk(), ends = m_ends](ProgressSpan progress) {
            return mode <= Mode::Edges      ? filtered(graph, filter, progress)
                   : mode <= Mode::Branches ? around(graph, ends[0], mode, walk, progress)
                                            : between(graph, ends[0], ends[1], mode, walk, progress);
        },
        [this, timer](Result<Findings> findings) {
            present(findings ? std::move(*findings) : Findings());
            timing::log("find", timer);
        });
}

void FindPanel::present(Findings findings)
{
    if (findings.count == 0) {
        showMessage(tr("Nothing was found"), m_form->isFiltering()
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
