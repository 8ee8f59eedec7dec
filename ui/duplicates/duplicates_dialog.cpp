#include "ui/duplicates/duplicates_dialog.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "model/duplicates/side_by_side.h"
#include "storage/wording.h"

#include <QHeaderView>
#include <QShortcut>

namespace skein {

namespace {

void mergeInto(Document& document, Index kept, const Selection& nodes)
{
    std::vector<Index> others(nodes.nodes().begin(), nodes.nodes().end());
    std::erase(others, kept);
    document.edit(QObject::tr("Merge %1 into %2")
                      .arg(describeSelection(*document.graph(), {others, {}}),
                           inQuotes(displayName(*document.graph(), {Kind::Node, kept}))),
                  [kept, others](const Snapshot& graph) { return mergeNodes(graph, kept, others); });
}

QString whatAMergeKeeps()
{
    return QObject::tr(
        "A merge keeps every edge, value and source, and the other name too. It can be taken apart later.");
}

void askToMerge(QWidget& window, Document& document)
{
    constexpr size_t mostOffered = 4;
    const Selection nodes = document.selection();
    std::vector<std::pair<QString, std::function<void()>>> choices;
    for (const Index node : nodes.nodes().first(std::min(nodes.nodes().size(), mostOffered)))
        choices.emplace_back(
            withoutMnemonics(QObject::tr("As %1").arg(inQuotes(displayName(*document.graph(), {Kind::Node, node})))),
            [&document, nodes, node] {
                mergeInto(document, node, nodes);
                document.select(ElementRef{Kind::Node, node});
            });
    askUser(&window, QObject::tr("Merge %1 into one?").arg(countedNodes(nodes.nodes().size())), whatAMergeKeeps(),
            choices);
}

} // namespace

Result<DuplicatesDialog::Listing> DuplicatesDialog::Listing::of(const SnapshotPtr& graph, Page page,
                                                                ProgressSpan progress)
{
    SKEIN_LET(suggestions, page == Page::Suggested ? Suggestions::of(graph, progress) : Suggestions{graph});
    Listing listing{std::move(suggestions)};
    for (const Suggestion& pair : listing.suggestions.pairs)
        listing.pairs.push_back({pair.first, pair.second, listing.pairs.size()});
    // What went into a node that was itself merged away is listed once that node is back.
    for (MergedNode& merged : page == Page::Merged ? MergedNode::allOf(*graph) : std::vector<MergedNode>()) {
        if (const ElementRef heir = graph->find(Kind::Node, merged.into); graph->isLive(heir)) {
            listing.pairs.push_back({heir.index, noIndex, listing.merged.size()});
            listing.merged.push_back(std::move(merged));
        }
    }
    for (const auto& [first, second] : page == Page::KeptApart ? pairsKeptApart(*graph) : std::set<NodePair>())
        listing.pairs.push_back({first, second});
    return listing;
}

QString DuplicatesDialog::Listing::secondName(const Pair& pair) const
{
    return pair.second == noIndex ? merged[pair.position].name()
                                  : displayName(*suggestions.graph, {Kind::Node, pair.second});
}

QString DuplicatesDialog::Listing::reasons(const Pair& pair) const
{
    return suggestions.pairs.empty() ? QString() : suggestions.reasonsFor(suggestions.pairs[pair.position]);
}

DuplicatesDialog::DuplicatesDialog(QWidget& window, const ActionRegistry& actions, Document& document, Page firstPage)
    : QDialog(&window), m_document(document), m_tabs(new QTabBar), m_buttons(new QHBoxLayout)
{
    setObjectName("duplicates");
    setWindowTitle(tr("Duplicates"));
    resize(QSize(1000, 560).boundedTo(window.size() * 0.94));
    addActions({actions["edit.undo"], actions["edit.redo"]});
    m_tabs->setObjectName("duplicateTabs");
    m_tabs->setExpanding(false);
    m_tabs->setDocumentMode(true);
    for (const QString& title : {tr("&Suggested"), tr("&Merged"), tr("&Kept Apart")})
        m_tabs->addTab(title);
    m_tabs->setCurrentIndex(int(firstPage));
    m_reasons->setObjectName("duplicateReasons");
    m_list->setFixedWidth(270);
    m_sides->setSelectionMode(QAbstractItemView::NoSelection);

    auto* grid = new QGridLayout(m_content);
    grid->setContentsMargins({});
    grid->setSpacing(12);
    grid->addWidget(m_list, 0, 0, 3, 1);
    grid->addWidget(m_reasons, 0, 1);
    grid->addWidget(m_sides, 1, 1);
    grid->addWidget(m_advice, 2, 1);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(12);
    column->addWidget(m_tabs);
    column->addWidget(m_content, 1);
    column->addWidget(m_emptyState, 1, Qt::AlignCenter);
    column->addLayout(m_buttons);

    QPushButton* close = pushButton("closeDuplicates", tr("Close"), [this] { reject(); });
    close->setAutoDefault(false);
    m_buttons->addWidget(close);
    m_buttons->addStretch();
    for (const bool keepsFirst : {true, false}) {
        addChoice(Page::Suggested, keepsFirst ? tr("Merge as the Left (1)") : tr("Merge as the Right (2)"),
                  keepsFirst ? "1" : "2", [this, keepsFirst](const Pair& pair) {
                      mergeInto(m_document, keepsFirst ? pair.first : pair.second, {{pair.first, pair.second}, {}});
                      dropCurrent(keepsFirst ? pair.second : pair.first);
                  });
    }
    addChoice(Page::Suggested, tr("Not the Same (N)"), "N", [this](const Pair& pair) {
        m_document.edit(tr("Keep %1 apart").arg(inQuotes(m_listing->secondName(pair))),
                        [pair](const Snapshot& graph) -> Result<ChangeSet> {
                            ChangeSet changes;
                            keepApart(changes, graph.uuid({Kind::Node, pair.first}),
                                      graph.uuid({Kind::Node, pair.second}));
                            return changes;
                        });
        dropCurrent();
    });
    addChoice(Page::Merged, tr("Take Apart (T)"), "T", [this](const Pair& pair) {
        m_document.edit(
            tr("Take %1 out again").arg(inQuotes(m_listing->secondName(pair))),
            [id = m_listing->merged[pair.position].id](const Snapshot& graph) { return takeApart(graph, id); });
        dropCurrent();
    });
    addChoice(Page::KeptApart, tr("Suggest Again (S)"), "S", [this](const Pair& pair) {
        m_document.edit(tr("Suggest %1 again").arg(inQuotes(m_listing->secondName(pair))),
                        [pair](const Snapshot& graph) -> Result<ChangeSet> {
                            ChangeSet changes;
                            stopKeepingApart(changes, graph, {pair.first, pair.second});
                            return changes;
                        });
        dropCurrent();
    });

    const auto startAfresh = [this] {
        m_listing.reset();
        present({});
        look();
    };
    connect(m_tabs, &QTabBar::currentChanged, this, startAfresh);
    connect(m_list, &LazyList::rowChosen, this, &DuplicatesDialog::compare);
    connect(&document, &Document::graphChanged, this, &DuplicatesDialog::look);
    connect(&document.editor(), &Editor::refused, this, &DuplicatesDialog::look);
    connect(&document, &Document::storeChanged, this, &QDialog::reject);
    startAfresh();
}

DuplicatesDialog::Page DuplicatesDialog::page() const
{
    return Page(m_tabs->currentIndex());
}

void DuplicatesDialog::addChoice(Page page, const QString& text, const char* key,
                                 const std::function<void(const Pair&)>& choose)
{
    QPushButton* button = pushButton("duplicateChoice", text, [this, choose] {
        if (const auto row = m_list->currentRow())
            choose(Pair(m_listing->pairs.at(*row)));
    });
    button->setAutoDefault(false);
    // A button's own shortcut would click it only after an animation, by when another pair may be on show.
    auto* shortcut = new QShortcut(QKeySequence(key), button);
    shortcut->setAutoRepeat(false);
    connect(shortcut, &QShortcut::activated, button, &QPushButton::click);
    m_buttons->addWidget(button);
    m_choices.emplace_back(page, button);
}

void DuplicatesDialog::look()
{
    m_job.run([graph = m_document.graph(),
               page = page()](ProgressSpan progress) { return Listing::of(graph, page, progress); },
              [this](Result<Listing> listing) {
                  if (!listing)
                      return;
                  // The pair being read stays on show.
                  size_t row = m_list->currentRow().value_or(0);
                  if (m_listing && row < m_listing->pairs.size()) {
                      const Pair read = m_listing->pairs[row];
                      const auto same =
                          std::find_if(listing->pairs.begin(), listing->pairs.end(), [&](const Pair& pair) {
                              return std::minmax(pair.first, pair.second) == std::minmax(read.first, read.second);
                          });
                      if (same != listing->pairs.end() && read.second != noIndex) {
                          *same = {read.first, read.second, same->position};
                          row = size_t(same - listing->pairs.begin());
                      }
                  }
                  releaseInBackground(std::exchange(m_listing, std::make_shared<Listing>(std::move(*listing))));
                  present(row);
              });
}

void DuplicatesDialog::dropCurrent(Index mergedAway)
{
    m_job.cancel();
    std::vector<Pair>& pairs = m_listing->pairs;
    const auto isGone = [&](const Pair& pair) {
        return mergedAway != noIndex && (pair.first == mergedAway || pair.second == mergedAway);
    };
    const auto next = pairs.erase(pairs.begin() + ptrdiff_t(m_list->currentRow().value_or(0)));
    const auto row = size_t(next - pairs.begin() - std::count_if(pairs.begin(), next, isGone));
    std::erase_if(pairs, isGone);
    present(row);
}

void DuplicatesDialog::present(std::optional<size_t> row)
{
    const size_t count = m_listing ? m_listing->pairs.size() : 0;
    m_list->setRows(
        count,
        [listing = m_listing](size_t at) {
            const Pair& pair = listing->pairs.at(at);
            return LazyList::Row{
                {}, displayName(*listing->suggestions.graph, {Kind::Node, pair.first}), listing->secondName(pair)};
        },
        row && count > 0 ? std::optional(std::min(*row, count - 1)) : std::nullopt);
    const bool appears = count > 0 && !m_content->isVisible();
    m_content->setVisible(count > 0);
    if (appears)
        m_list->setFocus();
    for (const auto& [itsPage, button] : m_choices) {
        button->setVisible(itsPage == page() && count > 0);
        button->setEnabled(m_document.isEditable());
    }
    if (count > 0) {
        m_emptyState->hide();
        m_advice->setText(
            counted(count, tr("%1 pair."), tr("%1 pairs.")) + u' ' +
            (page() == Page::Suggested ? whatAMergeKeeps()
             : page() == Page::Merged
                 ? tr("Taken apart, the right one gets its own edges and values back. Later ones stay with the left.")
                 : tr("They are not suggested to you or your colleagues.")));
        compare();
    } else if (!m_listing) {
        m_emptyState->present("search", tr("Looking…"), tr("Names and properties are being compared."));
    } else if (page() == Page::Suggested) {
        m_emptyState->present("check", tr("No likely duplicates"),
                              tr("To merge nodes yourself, select them and choose Edit > Merge."));
    } else {
        m_emptyState->present("merge",
                              page() == Page::Merged ? tr("Nothing has been merged") : tr("Nothing is kept apart"),
                              page() == Page::Merged ? tr("Merged nodes are listed here, and can be taken apart again.")
                                                     : tr("Pairs that you say are not the same are listed here."));
    }
}

void DuplicatesDialog::compare()
{
    const auto row = m_list->currentRow();
    if (!row)
        return;
    const Pair pair = m_listing->pairs.at(*row);
    const SnapshotPtr graph = m_listing->suggestions.graph;
    m_reasons->setText(m_listing->reasons(pair));
    m_reasons->setVisible(!m_reasons->text().isEmpty());
    const std::array sides{ComparedNode{pair.first, Content(graph->content({Kind::Node, pair.first}))},
                           ComparedNode{pair.second, pair.second == noIndex
                                                         ? m_listing->merged[pair.position].content
                                                         : Content(graph->content({Kind::Node, pair.second}))}};
    m_comparingJob.run(
        [graph, sides](ProgressSpan) { return sideBySide(*graph, sides); },
        [this, titles = QStringList{{}, displayName(*graph, {Kind::Node, pair.first}), m_listing->secondName(pair)}](
            const std::vector<std::array<QString, 3>>& rows) {
            m_sides->present(titles, rows.size(),
                             [rows](size_t at, int column) { return rows[at].at(size_t(column)); });
            for (const int column : {1, 2})
                m_sides->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
        });
}

void addDuplicateActions(QWidget& window, ActionRegistry& actions, Document& document)
{
    const auto review = [&](DuplicatesDialog::Page page) {
        return [&, page] { openDialog(new DuplicatesDialog(window, actions, document, page)); };
    };
    const auto isOpen = [&] { return document.isOpen(); };
    actions.add({.id = "duplicates.find",
                 .text = QObject::tr("Find D&uplicates…"),
                 .menu = "explore/35",
                 .icon = "duplicates",
                 .keys = {{"Ctrl+Shift+U"}},
                 .enabled = isOpen,
                 .run = review(DuplicatesDialog::Page::Suggested)});
    actions.add({.id = "duplicates.merge",
                 .text = QObject::tr("&Merge…"),
                 .menu = "edit/45",
                 .icon = "merge",
                 .keys = {{"Ctrl+M"}},
                 .enabled = [&] { return document.isEditable() && document.selection().nodes().size() > 1; },
                 .run = [&] { askToMerge(window, document); }});
    actions.add({.id = "duplicates.merged",
                 .text = QObject::tr("Take a Merge Apart…"),
                 .menu = "edit/45",
                 .enabled = isOpen,
                 .run = review(DuplicatesDialog::Page::Merged)});
}

} // namespace skein
