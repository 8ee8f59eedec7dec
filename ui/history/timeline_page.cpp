#include "ui/history/timeline_page.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/widgets/plain_widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDateEdit>
#include <QGridLayout>
#include <QSlider>

namespace skein {

namespace {

constexpr int chosenDates = -1;

Micros startOf(QDate day)
{
    return day.startOfDay().toMSecsSinceEpoch() * 1000;
}

QIcon iconFor(const Revision& revision)
{
    const bool adds = revision.tally.of(Mark::Added) == revision.count;
    return icon(adds                                                 ? "add"
                : revision.tally.of(Mark::Removed) == revision.count ? "trash"
                                                                     : "pencil",
                QPalette::PlaceholderText);
}

} // namespace

size_t TimelinePage::Listing::countUpTo(const Stamp& stamp) const
{
    return size_t(std::partition_point(shown->begin(), shown->end(),
                                       [&](Index at) { return timeline->revisions()[at].stamp <= stamp; }) -
                  shown->begin());
}

TimelinePage::TimelinePage(Document& document)
    : m_document(document), m_author(new QComboBox), m_period(new QComboBox),
      m_from(new QDateEdit(QDate::currentDate().addMonths(-1))), m_to(new QDateEdit(QDate::currentDate())),
      m_onlySelection(new QCheckBox(tr("Only what is selected"))), m_chart(new ActivityChart),
      m_scrubber(new QSlider(Qt::Horizontal)), m_list(new LazyList("timeline", tr("Changes"))),
      m_gaps(wrappedLabel({}, "faint")), m_emptyState(new EmptyState(this))
{
    m_scrubber->setObjectName("scrubber");
    m_scrubber->setAccessibleName(tr("Moment in history"));
    m_scrubber->setToolTip(tr("Drag to see the graph as it was"));
    m_gaps->setObjectName("historyGaps");
    m_gaps->setContentsMargins(10, 4, 8, 6);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeFilters());
    layout->addWidget(m_list, 1);
    layout->addWidget(m_emptyState, 1);
    layout->addWidget(m_gaps);
    m_emptyState->hide();
    setFocusProxy(m_list);

    connect(m_list, &LazyList::rowChosen, this, [this](size_t row) { travelTo(m_listing.size() - 1 - row); });
    connect(m_scrubber, &QSlider::valueChanged, this, [this](int position) { travelTo(size_t(position)); });
    connect(m_chart, &ActivityChart::timePicked, this, [this](Micros time) {
        if (m_listing.size() > 0)
            travelTo(std::max<size_t>(m_listing.countUpTo({time + 1, 0, {}}), 1) - 1);
    });
    connect(&document, &Document::storeChanged, this, [this] {
        m_elements = {};
        m_author->setCurrentIndex(0);
        m_job.cancel();
        present({});
    });
    connect(&document, &Document::presentChanged, this, &TimelinePage::refresh);
    connect(&document, &Document::showingChanged, this, &TimelinePage::followDocument);
    connect(&document, &Document::selectionChanged, this, [this] {
        // Going back to before an element was made deselects it, and must not empty the list.
        if (m_document.selection().isEmpty() && !m_document.isEditable())
            return;
        m_elements = m_document.selection();
        if (m_onlySelection->isChecked())
            refresh();
    });
}

QLayout* TimelinePage::makeFilters()
{
    m_author->setObjectName("historyAuthor");
    m_author->setAccessibleName(tr("Author"));
    m_author->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_author->addItem(tr("Everyone"));
    m_period->setObjectName("historyPeriod");
    m_period->setAccessibleName(tr("Period"));
    for (const auto& [text, days] : {std::pair(tr("Any time"), 0),
                                     {tr("Today"), 1},
                                     {tr("Last 7 days"), 7},
                                     {tr("Last 30 days"), 30},
                                     {tr("Between…"), chosenDates}})
        m_period->addItem(text, days);
    m_onlySelection->setObjectName("onlySelection");
    for (const auto& [field, name] : {std::pair(m_from, tr("From")), {m_to, tr("To")}}) {
        field->setAccessibleName(name);
        field->setCalendarPopup(true);
        field->setDisplayFormat(QStringLiteral("yyyy-MM-dd"));
        field->hide();
        connect(field, &QDateEdit::dateChanged, this, &TimelinePage::refresh);
    }
    connect(m_author, &QComboBox::currentIndexChanged, this, &TimelinePage::refresh);
    connect(m_onlySelection, &QCheckBox::toggled, this, &TimelinePage::refresh);
    connect(m_period, &QComboBox::currentIndexChanged, this, [this] {
        m_from->setVisible(m_period->currentData() == chosenDates);
        m_to->setVisible(m_period->currentData() == chosenDates);
        refresh();
    });

    auto* grid = new QGridLayout;
    grid->setContentsMargins(10, 8, 10, 4);
    grid->setSpacing(4);
    grid->addWidget(m_author, 0, 0);
    grid->addWidget(m_period, 0, 1);
    grid->addWidget(m_from, 1, 0);
    grid->addWidget(m_to, 1, 1);
    grid->addWidget(m_onlySelection, 2, 0, 1, 2);
    grid->addWidget(m_chart, 3, 0, 1, 2);
    grid->addWidget(m_scrubber, 4, 0, 1, 2);
    return grid;
}

TimelineFilter TimelinePage::filter() const
{
    TimelineFilter filter;
    if (m_author->currentIndex() > 0)
        filter.author = Name::fromNumber(m_author->currentData().toUInt());
    if (const int days = m_period->currentData().toInt(); days == chosenDates)
        std::tie(filter.from, filter.to) = std::pair(startOf(m_from->date()), startOf(m_to->date().addDays(1)) - 1);
    else if (days > 0)
        filter.from = startOf(QDate::currentDate().addDays(1 - days));
    if (m_onlySelection->isChecked())
        filter.elements = m_elements;
    return filter;
}

void TimelinePage::refresh()
{
    m_isStale = m_job.isRunning();
    if (!isVisible() || m_isStale)
        return;
    const auto list = [graph = m_document.present(), earlier = m_listing.timeline, filter = filter()](ProgressSpan) {
        const auto timeline =
            earlier && earlier->graph() == graph
                ? earlier
                : std::make_shared<const Timeline>(Timeline::of(graph, Timeline::Bursts::Joined, earlier.get()));
        const auto shown = std::make_shared<const std::vector<Index>>(timeline->matching(filter));
        return Listing{timeline, shown, Activity::of(*timeline, *shown)};
    };
    m_job.run(list, [this](Listing listing) {
        present(std::move(listing));
        if (m_isStale)
            refresh();
    });
}

void TimelinePage::present(Listing listing)
{
    const Listing before = std::exchange(m_listing, std::move(listing));
    m_list->setRows(m_listing.size(), [listing = m_listing](size_t row) -> LazyList::Row {
        const Revision& revision = listing[listing.size() - 1 - row];
        const Name source = listing.timeline->sourceOf(revision);
        return {iconFor(revision), listing.timeline->summary(revision),
                displayAuthor(revision.author) + QStringLiteral(" · ") + displayTime(revision.stamp.time) +
                    (source.isEmpty() ? QString() : QStringLiteral(" · ") + onOneLine(toQString(source.text())))};
    });
    m_chart->present(m_listing.activity);
    m_gaps->setText(m_listing.timeline ? m_listing.timeline->gaps() : QString());
    m_gaps->setVisible(!m_gaps->text().isEmpty());
    if (m_listing.timeline && (!before.timeline || before.timeline->authors() != m_listing.timeline->authors())) {
        const QSignalBlocker blocker(m_author);
        const QVariant chosen = m_author->currentData();
        m_author->clear();
        m_author->addItem(tr("Everyone"));
        for (const Name author : m_listing.timeline->authors())
            m_author->addItem(displayAuthor(author), author.number());
        m_author->setCurrentIndex(std::max(m_author->findData(chosen), 0));
    }
    const bool isEmpty = m_listing.timeline && m_listing.size() == 0;
    m_list->setVisible(!isEmpty);
    if (!isEmpty)
        m_emptyState->hide();
    else if (m_listing.timeline->revisions().empty())
        m_emptyState->present("history", tr("Nothing has happened yet"),
                              tr("Every change will be listed here, with who made it."));
    else
        m_emptyState->present("history", tr("No changes match"), tr("Try another author or a longer period."));
    followDocument();
    releaseInBackground(before);
}

void TimelinePage::travelTo(size_t position)
{
    if (position >= m_listing.size()) {
        m_document.show({});
        return;
    }
    // While two moments are compared, choosing a revision shows what that one did.
    const Revision& revision = m_listing[position];
    const bool compares = m_document.showing().comparedWith.has_value();
    m_document.show(
        {Moment::at(revision.stamp),
         compares ? std::optional(Moment::justBefore(m_listing.timeline->firstStampOf(revision))) : std::nullopt});
}

void TimelinePage::followDocument()
{
    const auto* stamp = std::get_if<Stamp>(&m_document.showing().moment.source);
    const size_t count = stamp && m_listing.shown ? m_listing.countUpTo(*stamp) : 0;
    const QSignalBlocker blocker(m_scrubber);
    m_scrubber->setRange(0, int(m_listing.size()));
    m_scrubber->setValue(stamp ? int(count) - 1 : int(m_listing.size()));
    m_chart->setMarker(stamp ? std::optional(stamp->time) : std::nullopt);
    m_list->setCurrentRow(count > 0 ? std::optional(m_listing.size() - count) : std::nullopt);
}

} // namespace skein
