#include "ui/history/activity_chart.h"

#include "ui/drawing/canvas_colours.h"
#include "ui/theme.h"

#include <QDateTime>
#include <QMouseEvent>
#include <QPainter>

namespace skein {

Activity Activity::of(const Timeline& timeline, const std::vector<Index>& shown)
{
    Activity activity;
    if (shown.empty())
        return activity;
    activity.first = timeline.revisions()[shown.front()].stamp.time;
    activity.last = timeline.revisions()[shown.back()].stamp.time;
    const double barsPerMicro = double(activity.counts.size()) / (double(activity.last - activity.first) + 1);
    for (const Index position : shown)
        ++activity.counts[std::min(
            size_t(double(timeline.revisions()[position].stamp.time - activity.first) * barsPerMicro),
            activity.counts.size() - 1)];
    return activity;
}

ActivityChart::ActivityChart()
{
    setObjectName("activityChart");
    setAccessibleName(tr("Activity over time"));
    setCursor(Qt::PointingHandCursor);
    setFixedHeight(52);
}

void ActivityChart::present(const Activity& activity)
{
    m_activity = activity;
    update();
}

void ActivityChart::setMarker(std::optional<Micros> time)
{
    m_marker = time;
    update();
}

void ActivityChart::paintEvent(QPaintEvent*)
{
    const size_t most = *std::max_element(m_activity.counts.begin(), m_activity.counts.end());
    if (most == 0)
        return;
    QPainter painter(this);
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    const double floor = height() - 15;
    const double step = width() / double(m_activity.counts.size());
    const double span = double(m_activity.last - m_activity.first) + 1;
    const double markerAt =
        m_marker ? std::clamp(double(*m_marker - m_activity.first) / span, 0.0, 1.0) * (width() - 2) : width();
    const QColor accent = theme::colourOf(theme::Tone::Plain);
    painter.fillRect(QRectF(0, floor, width(), 1), palette().mid());
    for (size_t bar = 0; bar < m_activity.counts.size(); ++bar) {
        const double tall = m_activity.counts[bar] == 0
                                ? 0
                                : 3 + (floor - 4) * std::sqrt(double(m_activity.counts[bar]) / double(most));
        painter.fillRect(QRectF(double(bar) * step, floor - tall, step - 1, tall),
                         withAlpha(accent, double(bar) * step <= markerAt ? 0.85 : 0.25));
    }
    if (m_marker)
        painter.fillRect(QRectF(markerAt, 0, 2, floor), theme::colourOf(theme::Tone::Warning));

    constexpr double twoDays = 48.0 * 3600 * microsPerSecond;
    const auto label = [&](Micros time) {
        return QLocale().toString(QDateTime::fromMSecsSinceEpoch(time / 1000),
                                  span < twoDays ? tr("d MMM, HH:mm") : tr("d MMM yyyy"));
    };
    painter.setPen(palette().placeholderText().color());
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, label(m_activity.first));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, label(m_activity.last));
}

void ActivityChart::mouseMoveEvent(QMouseEvent* event)
{
    emit timePicked(m_activity.first + Micros(std::clamp(event->position().x() / (width() - 4), 0.0, 1.0) *
                                              double(m_activity.last - m_activity.first)));
}

} // namespace skein
