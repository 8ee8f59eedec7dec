#include "model/views/time_span.h"

#include "storage/exchange/graphs/conventions.h"
#include "storage/exchange/graphs/gexf_times.h"
#include "storage/exchange/provenance.h"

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

const std::array<TimeFields, 4>& usualTimeFields()
{
    static const std::array<TimeFields, 4> fields = {
        {{keys::spells()}, {keys::start(), keys::end()}, {Name("startDate"), Name("endDate")}, {Name("date")}}};
    return fields;
}

} // namespace

bool isMoment(ValueView value)
{
    constexpr size_t wholeDateLength = 10;
    if (value.kind() == ValueKind::Several) {
        const std::vector<ValueView> items = value.items();
        return !items.empty() && isMoment(items[0]);
    }
    return value.kind() == ValueKind::Date || value.kind() == ValueKind::Instant ||
           (value.kind() == ValueKind::Text && value.text().size() >= wholeDateLength && value.text()[4] == '-' &&
            parseTimestamp(value.text()));
}

void TimeFields::appendSpans(std::vector<TimeSpan>& spans, ContentView content) const
{
    const size_t had = spans.size();
    for (const TimeFields& fields :
         key.isEmpty() ? std::span<const TimeFields>(usualTimeFields()) : std::span(this, 1)) {
        const ValueView start = content.find(fields.key).value_or(ValueView());
        const ValueView end = fields.until.isEmpty() ? ValueView() : content.find(fields.until).value_or(ValueView());
        if (start.kind() == ValueKind::Timed) {
            for (const ValueView item : start.items())
                spans.push_back(spanOfSpell(Spell::from(item)));
        } else if (const auto when = TimeSpan::of(start); when || TimeSpan::of(end)) {
            spans.push_back(when && fields.until.isEmpty() ? *when : spanOfSpell({start, end}));
        }
        if (spans.size() > had)
            return;
    }
}

std::vector<Name> TimeFields::keysIn(const Snapshot& graph)
{
    std::map<uint32_t, size_t> counts;
    bool hasIntervals = false;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        for (const Name key : graph.propertyKeys(kind))
            hasIntervals |=
                std::any_of(usualTimeFields().begin(), usualTimeFields().end() - 1,
                            [&](const TimeFields& usual) { return key == usual.key || key == usual.until; });
        graph.forEachLive(kind, [&](const Version& version) {
            for (const auto& [key, value] : version.content()) {
                const bool isYear = value.kind() == ValueKind::Integer && key.text().ends_with("ear");
                if (!isProvenanceKey(key) && (isYear || value.kind() == ValueKind::Timed || isMoment(value)))
                    ++counts[key.number()];
            }
        });
    }
    std::vector<Name> keys;
    keys.reserve(counts.size() + 1);
    for (const auto& entry : counts)
        keys.push_back(Name::fromNumber(entry.first));
    std::stable_sort(keys.begin(), keys.end(), [&](Name a, Name b) { return counts[a.number()] > counts[b.number()]; });
    if (hasIntervals)
        keys.insert(keys.begin(), Name());
    return keys;
}

std::optional<TimeSpan> TimeSpan::of(ValueView time)
{
    const auto moment = [](double at) { return TimeSpan{at, justAbove(at)}; };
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
