#include "ui/views/time_bar.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/widgets/plain_widgets.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace skein {

TimeBar::TimeBar(Document& document)
    : m_document(document), m_key(new QComboBox), m_until(new QComboBox), m_fields(new RangeFields),
      m_slider(new RangeSlider(tr("When it happened"))),
      m_play(iconButton("playTime", "play", tr("Play through time"), [this] { setPlaying(!m_player.isActive()); })),
      m_undated(new QCheckBox),
      m_advice(wrappedLabel(
          tr("Nothing here has a date. Give nodes or edges a property that holds one, or choose another."), "faint"))
{
    setObjectName("timeBar");
    m_key->setObjectName("timeKey");
    m_key->setAccessibleName(tr("The property that holds the date"));
    m_until->setObjectName("timeUntil");
    m_until->setAccessibleName(tr("The property that holds the end"));
    m_undated->setObjectName("showUndated");
    for (QComboBox* choice : {m_key, m_until}) {
        choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        choice->setMaximumWidth(150);
    }
    QLabel* title = plainLabel(tr("When it happened"), "strong");
    auto* top = new QHBoxLayout;
    top->setSpacing(6);
    for (QWidget* widget : std::initializer_list<QWidget*>{title, m_key, m_until, m_fields})
        top->addWidget(widget);
    top->addStretch();
    top->addWidget(iconButton("whenRecorded", "history",
                              tr("For when things were recorded, rather than when they happened, go to the History"),
                              [this] { emit historyAsked(); }));
    top->addWidget(iconButton("closeTime", "close", tr("Close the time slider"), [this] { toggle(); }));
    auto* bottom = new QHBoxLayout;
    bottom->setSpacing(6);
    bottom->addWidget(m_play);
    bottom->addWidget(m_slider, 1);
    bottom->addWidget(m_advice, 1);
    bottom->addWidget(m_undated);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 4, 6, 2);
    column->setSpacing(2);
    column->addLayout(top);
    column->addLayout(bottom);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    const auto setRange = [this](const TimeSpan& range, bool continues) {
        change([&](TimeFilter& time) { time.range = range; }, continues);
    };
    connect(m_slider, &RangeSlider::rangeChosen, this, setRange);
    connect(m_fields, &RangeFields::rangeChosen, this, setRange);
    const auto chosenIn = [](const QComboBox* choice) { return Name::fromNumber(choice->currentData().toUInt()); };
    connect(m_key, &QComboBox::activated, this,
            [this, chosenIn] { change([&](TimeFilter& time) { time = {{chosenIn(m_key)}}; }); });
    connect(m_until, &QComboBox::activated, this,
            [this, chosenIn] { change([&](TimeFilter& time) { time.fields.until = chosenIn(m_until); }); });
    connect(m_undated, &QCheckBox::clicked, this,
            [this](bool shows) { change([&](TimeFilter& time) { time.showsUndated = shows; }); });
    m_player.setInterval(450);
    connect(&m_player, &QTimer::timeout, this, [this] {
        if (!m_document.views().isWorking() && !m_slider->shift(1, true))
            setPlaying(false);
    });
    connect(&document.views(), &ViewKeeper::filtersChanged, this, &TimeBar::present);
    connect(&document.views(), &ViewKeeper::shownChanged, this, &TimeBar::present);
    connect(&document.views(), &ViewKeeper::switched, this, [this] { setPlaying(false); });
    connect(&document, &Document::storeChanged, this, [this] { m_job.cancel(); });
    hide();
}

void TimeBar::toggle()
{
    Filters filters = m_document.views().filters();
    if (!std::exchange(filters.time, {}))
        findKeys(true);
    m_document.views().setFilters(filters);
}

void TimeBar::findKeys(bool opens)
{
    m_job.run([graph = m_document.graph()](ProgressSpan) { return TimeFields::keysIn(*graph); },
              [this, opens](std::vector<Name> keys) {
                  m_keys = std::move(keys);
                  Filters filters = m_document.views().filters();
                  if (opens && !filters.time)
                      filters.time = {{m_keys.empty() ? Name() : m_keys.front()}};
                  m_document.views().setFilters(filters);
                  present();
              });
}

void TimeBar::change(const std::function<void(TimeFilter&)>& edit, bool continues)
{
    Filters filters = m_document.views().filters();
    if (filters.time)
        edit(*filters.time);
    m_document.views().setFilters(filters, continues);
}

void TimeBar::setPlaying(bool playing)
{
    if (playing && !m_slider->shift(1, false))
        m_slider->rewind();
    playing ? m_player.start() : m_player.stop();
    m_play->setIcon(icon(playing ? "pause" : "play"));
    m_play->setToolTip(playing ? tr("Pause") : tr("Play through time"));
}

void TimeBar::present()
{
    const std::optional<TimeFilter> time = m_document.views().filters().time;
    if (time && isHidden())
        findKeys(false);
    setVisible(time.has_value());
    if (!time) {
        setPlaying(false);
        return;
    }
    const auto offer = [&](QComboBox& choice, Name chosen, bool isEnd) {
        if (choice.view()->isVisible())
            return;
        choice.clear();
        if (isEnd)
            choice.addItem(tr("no end date"), 0U);
        for (const Name key : m_keys) {
            if (!isEnd || (!key.isEmpty() && key != time->fields.key))
                choice.addItem(key.isEmpty() ? tr("Start and end, or date")
                               : isEnd       ? tr("until %1").arg(displayKey(key))
                                             : displayKey(key),
                               key.number());
        }
        choice.setCurrentIndex(choice.findData(chosen.number()));
        choice.setVisible(isEnd ? choice.count() > 1 && !time->fields.key.isEmpty() : choice.count() > 0);
    };
    offer(*m_key, time->fields.key, false);
    offer(*m_until, time->fields.until, true);
    m_slider->setRange(time->range);
    const Filtered* filtered = m_document.views().filtered();
    const bool isCounted = filtered && filtered->time.column && filtered->time.column->fields == time->fields;
    const bool hasDates = !isCounted || filtered->time.column->isRange();
    for (QWidget* widget : std::initializer_list<QWidget*>{m_slider, m_fields, m_play})
        widget->setVisible(hasDates);
    m_advice->setVisible(!hasDates);
    m_undated->setVisible(isCounted && hasDates && filtered->time.without > 0);
    if (!isCounted)
        return;
    const FacetCounts& counts = filtered->time;
    m_slider->setHistogram(counts.column->axis, counts.bins);
    m_fields->present(counts.column->axis, time->range);
    m_undated->setChecked(time->showsUndated);
    m_undated->setText(tr("Also %1 undated").arg(groupedNumber(counts.without)));
}

} // namespace skein
