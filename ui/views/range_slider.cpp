#include "ui/views/range_slider.h"

#include "storage/wording.h"

#include <QMouseEvent>
#include <QPainter>

namespace skein {

RangeSlider::RangeSlider(const QString& accessibleName)
{
    setObjectName("rangeSlider");
    setAccessibleName(accessibleName);
    setAccessibleDescription(tr("Arrow keys move the range, and with Shift its end. Escape opens it."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void RangeSlider::setHistogram(const Axis& axis, std::vector<size_t> bins)
{
    m_axis = axis;
    m_bins = std::move(bins);
    update();
}

void RangeSlider::setRange(const TimeSpan& range)
{
    m_range = range;
    update();
}

QRectF RangeSlider::chart() const
{
    return QRectF(rect()).adjusted(6, 3, -6, -fontMetrics().height() - 2);
}

double RangeSlider::edgeAt(double bin) const
{
    return chart().left() + chart().width() * bin / double(m_bins.size());
}

int RangeSlider::binAt(double x) const
{
    return std::clamp(int((x - chart().left()) / chart().width() * double(m_bins.size())), 0, int(m_bins.size()) - 1);
}

std::pair<int, int> RangeSlider::chosenBins() const
{
    const auto [first, last] = m_axis.binsOf(m_range);
    return {int(first), int(last)};
}

void RangeSlider::choose(int first, int last, bool continues)
{
    const bool isAll = first == 0 && last == int(m_bins.size()) - 1;
    if (const TimeSpan range = isAll ? TimeSpan() : m_axis.spanOf(size_t(first), size_t(last)); range != m_range) {
        setRange(range);
        m_hasMoved = true;
        emit rangeChosen(range, continues);
    }
}

bool RangeSlider::shift(int bins, bool continues)
{
    if (m_bins.empty())
        return false;
    const auto [first, last] = chosenBins();
    const int step = std::clamp(bins, -first, int(m_bins.size()) - 1 - last);
    if (step != 0)
        choose(first + step, last + step, continues);
    return step != 0;
}

void RangeSlider::rewind()
{
    if (m_bins.empty())
        return;
    const auto [first, last] = chosenBins();
    choose(0, m_range == TimeSpan() ? 0 : last - first, false);
}

void RangeSlider::paintEvent(QPaintEvent*)
{
    if (m_bins.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF area = chart();
    const QColor accent = palette().link().color();
    const QColor faint = palette().placeholderText().color();
    const auto [first, last] = chosenBins();
    const QRectF chosen(QPointF(edgeAt(first), area.top()), QPointF(edgeAt(last + 1), area.bottom()));
    if (m_range != TimeSpan())
        painter.fillRect(chosen, palette().highlight());
    const size_t highest = std::max<size_t>(*std::max_element(m_bins.begin(), m_bins.end()), 1);
    for (int bin = 0; bin < int(m_bins.size()); ++bin) {
        const double height =
            m_bins[bin] == 0 ? 0 : std::max(2.0, area.height() * double(m_bins[bin]) / double(highest));
        QColor colour = bin >= first && bin <= last ? accent : faint;
        colour.setAlphaF(m_axis.holdsOutliers(bin) || bin < first || bin > last ? 0.4F : 0.85F);
        const double gap = std::min(1.0, (edgeAt(1) - edgeAt(0)) / 4);
        painter.fillRect(QRectF(QPointF(edgeAt(bin) + gap / 2, area.bottom() - height),
                                QPointF(edgeAt(bin + 1) - gap / 2, area.bottom())),
                         colour);
    }
    painter.setPen(QPen(faint, 0.6));
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    double taken = -100;
    for (const auto& [edge, label] : m_axis.ticks(size_t(std::max(2, width() / 70)))) {
        const double length = painter.fontMetrics().horizontalAdvance(label);
        const double left = std::min(edgeAt(double(edge)) + 2, width() - length);
        if (left < taken + 6)
            continue;
        painter.drawLine(QPointF(edgeAt(double(edge)), area.bottom()),
                         QPointF(edgeAt(double(edge)), area.bottom() + 4));
        painter.drawText(QPointF(left, area.bottom() + painter.fontMetrics().ascent() + 3), label);
        taken = left + length;
    }
    for (const double x : {chosen.left(), chosen.right()}) {
        painter.setPen(QPen(accent, hasFocus() ? 2 : 1));
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
        painter.setBrush(palette().base());
        painter.drawRoundedRect(QRectF(x - 3, area.center().y() - 8, 6, 16), 3, 3);
    }
}

RangeSlider::Grip RangeSlider::gripAt(double x) const
{
    constexpr double reach = 5;
    const auto [first, last] = chosenBins();
    const double fromStart = x - edgeAt(first);
    const double toEnd = edgeAt(last + 1) - x;
    if (std::min(std::abs(fromStart), std::abs(toEnd)) <= reach)
        return std::abs(fromStart) < std::abs(toEnd) ? Grip::Start : Grip::End;
    return fromStart > 0 && toEnd > 0 && m_range != TimeSpan() ? Grip::Whole : Grip::New;
}

void RangeSlider::mousePressEvent(QMouseEvent* event)
{
    if (m_bins.empty())
        return;
    m_grip = gripAt(event->position().x());
    const auto [first, last] = chosenBins();
    m_anchor = m_grip == Grip::Start ? last : m_grip == Grip::End ? first : binAt(event->position().x());
    m_hasMoved = false;
    if (m_grip == Grip::New)
        choose(m_anchor, m_anchor, false);
}

void RangeSlider::mouseMoveEvent(QMouseEvent* event)
{
    if (m_bins.empty())
        return;
    const int bin = binAt(event->position().x());
    if (event->buttons() == Qt::NoButton) {
        const Grip grip = gripAt(event->position().x());
        setCursor(grip == Grip::Whole ? Qt::OpenHandCursor : grip == Grip::New ? Qt::ArrowCursor : Qt::SizeHorCursor);
        tellBin(bin);
    } else if (m_grip == Grip::Whole) {
        shift(bin - std::exchange(m_anchor, bin), m_hasMoved);
    } else {
        choose(std::min(bin, m_anchor), std::max(bin, m_anchor), m_hasMoved);
    }
}

void RangeSlider::tellBin(int bin)
{
    const TimeSpan span = m_axis.spanOf(size_t(bin), size_t(bin));
    const QString from = m_axis.text(span.start, false);
    const QString to = m_axis.text(span.end, true);
    const QString stretch = from.isEmpty() ? tr("Up to %1").arg(to)
                            : to.isEmpty() ? tr("From %1 on").arg(from)
                            : from == to   ? from
                                           : tr("%1 to %2").arg(from, to);
    setToolTip(stretch + ": " + groupedNumber(m_bins[bin]));
}

void RangeSlider::mouseDoubleClickEvent(QMouseEvent*)
{
    choose(0, int(m_bins.size()) - 1, true);
}

void RangeSlider::keyPressEvent(QKeyEvent* event)
{
    const int step = (event->key() == Qt::Key_Right) - (event->key() == Qt::Key_Left);
    if (m_bins.empty() || (step == 0 && event->key() != Qt::Key_Escape)) {
        QWidget::keyPressEvent(event);
        return;
    }
    const auto [first, last] = chosenBins();
    if (step == 0)
        choose(0, int(m_bins.size()) - 1, false);
    else if (event->modifiers().testFlag(Qt::ShiftModifier))
        choose(first, std::clamp(last + step, first, int(m_bins.size()) - 1), event->isAutoRepeat());
    else if (m_range == TimeSpan())
        rewind();
    else
        shift(step, event->isAutoRepeat());
}

} // namespace skein
