#include "model/views/axis.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/wording.h"

#include <QDate>

namespace skein {

namespace {

constexpr double mostBins = 90;
constexpr double microsInHour = 3600.0 * microsPerSecond;
constexpr double microsInDay = 24 * microsInHour;

double roundStepAbove(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/// As short as the moment allows: 2001, 2001-10, 2001-10-03 or 2001-10-03 14:00.
QString shortestSpelling(Micros time)
{
    QString text = toQString(formatTimestamp(time)).left(19).replace(u'T', u' ');
    for (const QStringView rest : {u":00", u" 00:00", u"-01", u"-01"}) {
        if (!text.endsWith(rest))
            break;
        text.chop(rest.size());
    }
    return text;
}

} // namespace

Axis::Axis(std::vector<double> sample, TimeSpan extent, bool isTime, bool isWhole)
    : m_isTime(isTime), m_isWhole(isWhole)
{
    if (sample.empty())
        return;
    std::sort(sample.begin(), sample.end());
    // Tukey's fences, but around nine tenths, since counts and amounts are skewed by nature.
    const double first = sample[(sample.size() - 1) / 20];
    const double last = sample[sample.size() - 1 - (sample.size() - 1) / 20];
    const double reach = last > first ? 1.5 * (last - first) : HUGE_VAL;
    const bool hasLow = extent.start < first - reach;
    const bool hasHigh = extent.end > last + reach;
    const double low = hasLow ? *std::lower_bound(sample.begin(), sample.end(), first - reach) : extent.start;
    const double high = hasHigh ? *std::prev(std::upper_bound(sample.begin(), sample.end(), last + reach))
                                : std::nextafter(extent.end, -HUGE_VAL);
    isTime ? cutTime(low, std::max(low, high)) : cutNumbers(low, std::max(low, high));
    if (extent.start < m_edges.front())
        m_edges.insert(m_edges.begin(), -HUGE_VAL);
    if (extent.end > m_edges.back())
        m_edges.push_back(HUGE_VAL);
}

void Axis::cutNumbers(double low, double high)
{
    const double least =
        std::max({(high / 2 - low / 2) / (mostBins / 4), std::abs(high) * 1e-12, m_isWhole ? 1 : 1e-12});
    const double step = roundStepAbove(least);
    for (double count = std::floor(low / step); m_edges.size() < 2 || m_edges.back() <= high; ++count)
        m_edges.push_back(step < 1 ? count / std::round(1 / step) : count * step);
}

void Axis::cutTime(double low, double high)
{
    const double least = (high - low) / mostBins;
    for (const double step :
         {microsInHour / 60, microsInHour / 4, microsInHour, 6 * microsInHour, microsInDay, 7 * microsInDay}) {
        if (step < least || (m_isWhole && step < microsInDay))
            continue;
        // Weeks start on Monday, and 1970 on a Thursday.
        const double shift = step > microsInDay ? 4 * microsInDay : 0;
        for (double count = std::floor((low - shift) / step); m_edges.empty() || m_edges.back() <= high; ++count)
            m_edges.push_back(count * step + shift);
        return;
    }
    const double leastMonths = least / (30.4 * microsInDay);
    const int months = leastMonths <= 1   ? 1
                       : leastMonths <= 3 ? 3
                                          : 12 * int(roundStepAbove(std::max(leastMonths / 12, 1.0)));
    const QDate epoch(1970, 1, 1);
    const QDate start = epoch.addDays(qint64(std::floor(low / microsInDay)));
    for (int month = (start.year() * 12 + start.month() - 1) / months * months;
         m_edges.empty() || m_edges.back() <= high; month += months)
        m_edges.push_back(double(epoch.daysTo(QDate(std::max(month / 12, 1), month % 12 + 1, 1))) * microsInDay);
}

std::pair<size_t, size_t> Axis::binsOf(const TimeSpan& span) const
{
    const auto inner = std::span(m_edges).subspan(1, binCount() - 1);
    // A search without branches, since the values come in no order.
    size_t first = 0;
    for (size_t left = binCount(); left > 1; left -= left / 2)
        first += size_t(m_edges[first + left / 2] <= span.start) * (left / 2);
    const bool staysInside = first == inner.size() || span.end <= inner[first];
    return {first,
            staysInside ? first : size_t(std::lower_bound(inner.begin(), inner.end(), span.end) - inner.begin())};
}

std::vector<std::pair<size_t, QString>> Axis::ticks(size_t most) const
{
    std::vector<std::pair<size_t, QString>> ticks;
    // The roundest moments are those with the shortest spellings.
    for (const qsizetype longest : {m_isTime ? 4 : 99, 7, 10, 99}) {
        ticks.clear();
        for (size_t edge = 0; edge < m_edges.size(); ++edge) {
            if (const QString label = text(m_edges[edge], false); !label.isEmpty() && label.size() <= longest)
                ticks.emplace_back(edge, label);
        }
        if (ticks.size() > 1)
            break;
    }
    const size_t stride = (ticks.size() + most - 1) / most;
    size_t position = 0;
    std::erase_if(ticks, [&](const auto&) { return position++ % stride != 0; });
    return ticks;
}

QString Axis::text(double bound, bool isEnd) const
{
    if (std::isinf(bound))
        return {};
    if (!m_isTime)
        return QString::number(bound - (isEnd && m_isWhole ? 1 : 0), 'g', 12);
    const QString text = shortestSpelling(Micros(bound));
    return isEnd && text.size() <= 10 ? toQString(formatTimestamp(Micros(bound) - 1)).left(text.size()) : text;
}

std::optional<double> Axis::parse(const QString& text, bool isEnd) const
{
    const std::string typed = text.trimmed().toStdString();
    if (typed.empty())
        return isEnd ? HUGE_VAL : -HUGE_VAL;
    if (!m_isTime) {
        bool isNumber = false;
        const double number = toQString(readNumberCell(typed, '.').value_or(typed)).toDouble(&isNumber);
        return isNumber ? std::optional(!isEnd      ? number
                                        : m_isWhole ? std::floor(number) + 1
                                                    : std::nextafter(number, HUGE_VAL))
                        : std::nullopt;
    }
    const auto span =
        TimeSpan::of(Value::text(parsePartialDate(typed) ? typed : readDateCell(typed, true).value_or(typed)));
    return span ? std::optional(isEnd ? span->end : span->start) : std::nullopt;
}

} // namespace skein
