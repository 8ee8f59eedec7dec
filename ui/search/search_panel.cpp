#include "ui/search/search_panel.h"

#include "model/display/display_text.h"
#include "model/find/search.h"
#include "model/views/exploring.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/timing.h"

#include <QAction>
#include <QBoxLayout>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace skein {

SearchPanel::SearchPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_field(new QLineEdit), m_count(plainLabel({}, "faint")),
      m_selectAll(iconButton("selectMatches", "band", tr("Select every match"), [this] { selectEveryMatch(); })),
      m_list(new TwoLineList("searchResults", tr("Search results"))), m_emptyState(new EmptyState(this))
{
    m_field->setObjectName("searchField");
    m_field->setAccessibleName(tr("Search"));
    m_field->setPlaceholderText(tr("Search all text"));
    m_field->setClearButtonEnabled(true);
    m_field->addAction(icon("search", QPalette::PlaceholderText), QLineEdit::LeadingPosition);
    setFocusProxy(m_field);
    auto* top = new QGridLayout;
    top->setContentsMargins(8, 4, 8, 2);
    top->setSpacing(2);
    top->addWidget(m_field, 0, 0, 1, 2);
    top->addWidget(m_count, 1, 0);
    top->addWidget(m_selectAll, 1, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_emptyState, 1);

    steerListFrom(*m_field, *m_list);
    connect(m_field, &QLineEdit::textChanged, this, &SearchPanel::search);
    connect(m_field, &QLineEdit::returnPressed, this, [this] {
        m_opensFirst = isSearching();
        if (!m_opensFirst && !m_rows.empty())
            open(std::max(m_list->currentRow(), 0));
    });
    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && !m_isFollowing)
            m_document.reveal(m_rows[size_t(row)].element);
    });
    connect(m_list, &QListWidget::clicked, this,
            [this](const QModelIndex& index) { m_document.reveal(m_rows[size_t(index.row())].element); });
    connect(m_list, &QListWidget::activated, this, [this](const QModelIndex& index) { open(index.row()); });
    connect(&document, &Document::storeChanged, m_field, &QLineEdit::clear);
    connect(&document, &Document::graphChanged, this, &SearchPanel::search);
    connect(&document, &Document::selectionChanged, this, &SearchPanel::followSelection);
    present({}, 0);
}

void SearchPanel::open(int row)
{
    const ElementRef element = m_rows.at(size_t(row)).element;
    m_document.reveal(element);
    if (m_document.views().isNamed() && m_document.isEditable() && !m_document.views().members()->isLive(element))
        addToView(m_document, element);
}

void SearchPanel::search()
{
    constexpr size_t mostListed = 200;
    if (m_field->text().trimmed().isEmpty()) {
        m_job.cancel();
        present({}, 0);
        return;
    }
    QElapsedTimer timer;
    timer.start();
    const auto find = [graph = m_document.graph(), text = m_field->text()](ProgressSpan progress) {
        const SearchResults results = skein::search(*graph, text, mostListed, progress);
        std::vector<Row> rows;
        for (const ElementRef element : results.best) {
            QString detail = matchContext(*graph, element, text);
            if (detail.isEmpty())
                detail = element.kind == Kind::Node ? displayLabels(graph->content(element))
                                                    : onOneLine(toQString(graph->version(element).type().text()));
            rows.push_back({element, displayName(*graph, element), detail});
        }
        return std::pair(rows, results.total);
    };
    m_job.run(find, [this, timer](std::pair<std::vector<Row>, size_t> found) {
        present(std::move(found.first), found.second);
        timing::log("search", timer);
        if (std::exchange(m_opensFirst, false) && !m_rows.empty())
            open(0);
    });
}

void SearchPanel::present(std::vector<Row> rows, size_t total)
{
    const QScopedValueRollback following(m_isFollowing, true);
    const bool isSameList = std::equal(rows.begin(), rows.end(), m_rows.begin(), m_rows.end(),
                                       [](const Row& a, const Row& b) { return a.element == b.element; });
    const int scrolled = isSameList ? m_list->verticalScrollBar()->value() : 0;
    m_rows = std::move(rows);
    m_list->clear();
    const QIcon node = icon("node", QPalette::PlaceholderText);
    const QIcon edge = icon("edge", QPalette::PlaceholderText);
    for (const Row& row : m_rows)
        m_list->add(row.element.kind == Kind::Node ? node : edge, row.title, row.detail);
    m_count->setText(total > m_rows.size() ? tr("Best %1 of %2").arg(groupedNumber(m_rows.size()), groupedNumber(total))
                                           : counted(total, tr("%1 match"), tr("%1 matches")));
    for (QWidget* widget : std::initializer_list<QWidget*>{m_list, m_count, m_selectAll})
        widget->setVisible(total > 0);
    if (total > 0)
        m_emptyState->hide();
    else if (m_field->text().trimmed().isEmpty())
        m_emptyState->present("search", tr("Find anything"),
                              tr("Type a name or any word from a property. Case and accents do not matter."));
    else
        m_emptyState->present("search", tr("Nothing matches"), tr("Try fewer letters, or another spelling."));
    followSelection();
    m_list->doItemsLayout();
    m_list->verticalScrollBar()->setValue(scrolled);
}

void SearchPanel::followSelection()
{
    const QScopedValueRollback following(m_isFollowing, true);
    const ElementRef chosen = m_document.selection().single();
    const auto row = std::find_if(m_rows.begin(), m_rows.end(), [&](const Row& one) { return one.element == chosen; });
    m_list->setCurrentRow(row == m_rows.end() ? -1 : int(row - m_rows.begin()));
}

void SearchPanel::selectEveryMatch()
{
    m_document.selectInBackground([graph = m_document.graph(), text = m_field->text()](const Snapshot&) {
        return Selection::of(skein::search(*graph, text, SIZE_MAX).best);
    });
}

} // namespace skein
