#include "model/time_span.h"

#include "storage/exchange/graphs/conventions.h"
#include "storage/exchange/graphs/gexf_times.h"

#include <QDate>

namespace skein {

namespace {

/// From the first moment of `start` to the last of `end`; a missing one is open.
TimeSpan spanOfSpell(const Spell& spell)
{
    const auto first = TimeSpan::of(spell.start);
    const auto last = TimeSpan::of(spell.end);
    return {!first                ? -HUGE_VAL
            : spell.excludesStart ? first->end
                                  : first->start,
            !last               ? HUGE_VAL
            : spell.excludesEnd ? last->start
                                : last->end};
}

Holding contentHolding(ContentView content, const TimeSpan& span)
{
    static const Name date("date");
    static const std::array<std::pair<Name, Name>, 2> bounds = {
        {{keys::start(), keys::end()}, {Name("startDate"), Name("endDate")}}};
    const auto field = [&](Name key) { return content.find(key).value_or(ValueView()); };
    const auto verdict = [](bool holds) { return holds ? Holding::Holds : Holding::DoesNotHold; };
    if (const ValueView spells = field(keys::spells()); spells.kind() == ValueKind::Timed)
        return verdict(!valuesDuring(spells, span).empty());
    for (const auto& [start, end] : bounds) {
        if (TimeSpan::of(field(start)) || TimeSpan::of(field(end)))
            return verdict(spanOfSpell({field(start), field(end)}).overlaps(span));
    }
    const auto when = TimeSpan::of(field(date));
    return when ? verdict(when->overlaps(span)) : Holding::Undated;
}

} // namespace

std::optional<TimeSpan> TimeSpan::of(ValueView time)
{
    const auto moment = [](double at) { return TimeSpan{at, std::nextafter(at, HUGE_VAL)}; };
    if (time.kind() == ValueKind::Several) {
        std::optional<TimeSpan> all;
        for (const ValueView item : time.items()) {
            if (const auto one = of(item))
                all = {std::min(one->start, all.value_or(*one).start), std::max(one->end, all.value_or(*one).end)};
        }
        return all;
    }
    if (const auto number = time.toNumber())
        return moment(*number);
    const std::string_view text = isSpelledAsText(time.kind()) ? time.text() : std::string_view();
    if (const auto start = parsePartialDate(text)) {
        constexpr Micros day = 86'400 * microsPerSecond;
        const QDate first = QDate(1970, 1, 1).addDays(*start / day);
        const int days = text.size() == 4 ? first.daysInYear() : text.size() == 7 ? first.daysInMonth() : 1;
        return TimeSpan{double(*start), double(*start + days * day)};
    }
    const auto instant = parseTimestamp(text);
    return instant ? std::optional(moment(double(*instant))) : std::nullopt;
}

Holding holdingDuring(const Snapshot& graph, ElementRef element, const TimeSpan& span)
{
    const Version& version = graph.version(element);
    if (element.kind == Kind::Edge) {
        for (const Index end : {version.from, version.to}) {
            if (holdingDuring(graph, {Kind::Node, end}, span) == Holding::DoesNotHold)
                return Holding::DoesNotHold;
        }
    }
    return contentHolding(version.content(), span);
}

std::vector<ValueView> valuesDuring(ValueView value, const TimeSpan& span)
{
    if (value.kind() != ValueKind::Timed)
        return {value};
    std::vector<ValueView> held;
    for (const ValueView item : value.items()) {
        if (spanOfSpell(Spell::from(item)).overlaps(span))
            held.push_back(item.member("value").value_or(item));
    }
    return held;
}

} // namespace skein
