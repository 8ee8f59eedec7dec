#include "model/views/field_column.h"

#include "model/analysis/measures.h"
#include "model/editing/fields.h"
#include "storage/parallel.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

namespace {

/// Collects what an axis is made from.
class AxisSurvey {
public:
    void add(const FieldColumn& column)
    {
        constexpr size_t mostSampled = 20'000;
        const size_t stride = column.ranged.size() / mostSampled + 1;
        for (size_t at = 0; at < column.ranged.size(); ++at) {
            const TimeSpan& span = column.ranged[at].span;
            for (const double bound : {span.start, std::nextafter(span.end, -HUGE_VAL)}) {
                if (std::abs(bound) >= std::numeric_limits<double>::max())
                    continue;
                m_extent = {std::min(m_extent.start, bound), std::max(m_extent.end, bound)};
                if (at % stride == 0)
                    m_sample.push_back(bound);
            }
        }
    }
    void note(ValueView value)
    {
        const auto number = value.toNumber();
        m_hasNumbers |= number.has_value();
        m_isWhole &= number ? *number == std::trunc(*number)
                            : value.kind() != ValueKind::Instant &&
                                  (value.kind() != ValueKind::Text || value.text().size() <= 10);
    }
    /// Where only spans are known. Plain numbers such as years are far smaller than any moment but 1970's first.
    void noteSpans(const FieldColumn& column)
    {
        constexpr double microsInDay = 86'400.0 * microsPerSecond;
        for (const FieldColumn::Ranged& entry : column.ranged) {
            const double start = std::isinf(entry.span.start) ? 0 : entry.span.start;
            const bool isNumber = start != 0 && std::abs(start) < microsInDay;
            m_hasNumbers |= isNumber;
            m_isWhole = m_isWhole && std::fmod(start, isNumber ? 1 : microsInDay) == 0;
        }
    }
    Axis axis() const
    {
        return {m_sample, {m_extent.start, std::nextafter(m_extent.end, HUGE_VAL)}, !m_hasNumbers, m_isWhole};
    }

private:
    std::vector<double> m_sample;
    TimeSpan m_extent{HUGE_VAL, -HUGE_VAL};
    bool m_hasNumbers = false;
    bool m_isWhole = true;
};

void putOnAxis(FieldColumn& column, const Axis& axis)
{
    column.axis = axis;
    if (!column.isRange())
        column.ranged = {};
    parallelSlices(column.ranged.size(), 65536, [&](size_t begin, size_t end) {
        for (FieldColumn::Ranged& entry : std::span(column.ranged).subspan(begin, end - begin)) {
            const auto [first, last] = axis.binsOf(entry.span);
            entry.firstBin = uint16_t(first);
            entry.lastBin = uint16_t(last);
        }
    });
}

/// Each of several values, of a list and of a value over time counts by itself.
template <class Visit>
void forEachSingleValue(ValueView value, const Visit& visit)
{
    if (!hasItems(value.kind()) || value.kind() == ValueKind::Map) {
        visit(value);
        return;
    }
    for (const ValueView item : value.kind() == ValueKind::Timed ? valuesDuring(value, {}) : value.items())
        visit(item);
}

/// False if too few of the values are numbers or dates, or so few differ that a list is better.
template <class ValueOf>
bool fillRange(FieldColumn& column, const ValueOf& valueOf)
{
    constexpr size_t mostListedNumbers = 8;
    AxisSurvey survey;
    std::set<double> distinct;
    size_t numbers = 0;
    size_t moments = 0;
    size_t others = 0;
    column.ranged.reserve(column.versions.size());
    for (Index version = 0; version < column.versions.size() && others < 1000 + numbers + moments; ++version) {
        forEachSingleValue(valueOf(version), [&](ValueView value) {
            const bool isNumber = std::isfinite(value.toNumber().value_or(HUGE_VAL));
            const auto span = isNumber || isMoment(value) ? TimeSpan::of(value) : std::nullopt;
            (!span ? others : isNumber ? numbers : moments) += value.kind() != ValueKind::Null;
            if (!span)
                return;
            survey.note(value);
            column.ranged.push_back({*span, version});
            if (distinct.size() <= mostListedNumbers)
                distinct.insert(span->start);
        });
    }
    const bool isRange = (numbers == 0 || moments == 0) && numbers + moments > 4 * others &&
                         distinct.size() > (moments > 0 ? 1 : mostListedNumbers);
    if (isRange)
        survey.add(column);
    putOnAxis(column, survey.axis());
    return isRange;
}

template <class ValueOf>
void fillList(FieldColumn& column, const ValueOf& valueOf)
{
    const Name key = column.fields.key;
    absl::flat_hash_map<std::string_view, uint32_t> numbers;
    absl::flat_hash_map<Name, uint32_t> numbersOfNames;
    column.values.emplace_back();
    column.listed.reserve(column.versions.size());
    for (Index version = 0; version < column.versions.size(); ++version) {
        const size_t had = column.listed.size();
        const auto add = [&](auto& known, auto identity, const auto& makeValue) {
            const auto [entry, isNew] = known.try_emplace(identity, uint32_t(column.values.size()));
            if (isNew)
                column.values.push_back(makeValue());
            if (column.listed.size() == had || column.listed.back().value != entry->second)
                column.listed.push_back({version, entry->second});
        };
        const auto addName = [&](Name name) { add(numbersOfNames, name, [&] { return Value::text(name.text()); }); };
        const Version& row = column.versions[version];
        if (key == fields::type()) {
            addName(row.type());
        } else if (key == fields::labels()) {
            row.content().forEachLabel(addName);
        } else {
            forEachSingleValue(valueOf(version), [&](ValueView value) {
                if (value.kind() != ValueKind::Null)
                    add(numbers, value.packed(), [&] { return Value(value); });
            });
        }
        if (column.listed.size() == had)
            column.listed.push_back({version, 0});
    }
}

} // namespace

FieldColumn FieldColumn::of(const Snapshot& graph, Kind kind, Name key)
{
    FieldColumn column{kind, {key}, false, graph.table(kind).versions};
    const MeasureKind* kindOfMeasure = kind == Kind::Node ? measureWithKey(key) : nullptr;
    std::vector<Value> measured(kindOfMeasure ? column.versions.size() : 0);
    if (const auto result = kindOfMeasure ? measure(graph, kindOfMeasure->measure) : Error())
        graph.forEachLive(kind, [&](const Version& node) {
            measured[graph.liveVersion({kind, node.element})] = (*result)->valueOf(node.element, *kindOfMeasure);
        });
    const auto valueOf = [&](Index version) {
        return kindOfMeasure ? measured[version].view()
                             : column.versions[version].content().find(key).value_or(ValueView());
    };
    if (key == fields::type() || key == fields::labels() || (kindOfMeasure && kindOfMeasure->isGrouping()) ||
        !fillRange(column, valueOf))
        fillList(column, valueOf);
    return column;
}

std::array<FieldColumn, 2> FieldColumn::ofTime(const Snapshot& graph, const TimeFields& fields)
{
    std::array<FieldColumn, 2> columns;
    AxisSurvey survey;
    std::vector<TimeSpan> spans;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        FieldColumn& column = columns.at(size_t(kind)) = {kind, fields, true, graph.table(kind).versions};
        for (Index version = 0; version < column.versions.size(); ++version) {
            spans.clear();
            fields.appendSpans(spans, column.versions[version].content());
            for (const TimeSpan& span : spans)
                column.ranged.push_back({span, version});
        }
        survey.add(column);
        survey.noteSpans(column);
    }
    for (FieldColumn& column : columns)
        putOnAxis(column, survey.axis());
    return columns;
}

bool FieldColumn::suits(const Snapshot& graph) const
{
    const Column<Version>& present = graph.table(kind).versions;
    return !measureWithKey(fields.key) && present.size() == versions.size() &&
           (versions.size() == 0 || present.sharesBlock(versions, versions.size() - 1));
}

} // namespace skein
