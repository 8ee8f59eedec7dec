#include "model/views/field_column.h"

#include "model/analysis/measures.h"
#include "model/editing/fields.h"
#include "storage/parallel.h"

#include <absl/container/flat_hash_map.h>
#include <set>

namespace skein {

namespace {

/// What an axis is made from. Each piece of a column has its own, and they are added up.
struct AxisSurvey {
    static constexpr size_t mostListedNumbers = 8;

    void take(ValueView value, Index version, FieldColumn::Piece& piece)
    {
        const std::optional<double> number = value.toNumber();
        const bool isNumber = number && std::isfinite(*number);
        const auto span = isNumber          ? TimeSpan{*number, justAbove(*number)}
                          : isMoment(value) ? TimeSpan::of(value)
                                            : std::nullopt;
        (!span ? others : isNumber ? numbers : moments) += value.kind() != ValueKind::Null;
        if (!span)
            return;
        isWhole &= isNumber ? value.kind() == ValueKind::Integer || *number == std::trunc(*number)
                            : value.kind() != ValueKind::Instant &&
                                  (value.kind() != ValueKind::Text || value.text().size() <= 10);
        if (distinct.size() <= mostListedNumbers)
            distinct.insert(span->start);
        piece.ranged.push_back({*span, version});
    }

    /// Where only spans are known. Plain numbers such as years are far smaller than any moment but 1970's first.
    void take(const TimeSpan& span, Index version, FieldColumn::Piece& piece)
    {
        constexpr double microsInDay = 86'400.0 * microsPerSecond;
        const double start = std::isinf(span.start) ? 0 : span.start;
        const bool isNumber = start != 0 && std::abs(start) < microsInDay;
        numbers += isNumber;
        const double units = isNumber ? start : start / microsInDay;
        isWhole = isWhole && units == std::trunc(units);
        piece.ranged.push_back({span, version});
    }

    void measure(const FieldColumn::Piece& piece, size_t stride)
    {
        for (size_t at = 0, nextSampled = 0; at < piece.ranged.size(); ++at) {
            const TimeSpan& span = piece.ranged[at].span;
            for (const double bound : {span.start, -justAbove(-span.end)}) {
                if (std::abs(bound) >= std::numeric_limits<double>::max())
                    continue;
                extent = {std::min(extent.start, bound), std::max(extent.end, bound)};
                if (at == nextSampled)
                    sample.push_back(bound);
            }
            nextSampled += at == nextSampled ? stride : 0;
        }
    }

    void add(const AxisSurvey& other)
    {
        sample.insert(sample.end(), other.sample.begin(), other.sample.end());
        extent = {std::min(extent.start, other.extent.start), std::max(extent.end, other.extent.end)};
        distinct.insert(other.distinct.begin(), other.distinct.end());
        numbers += other.numbers;
        moments += other.moments;
        others += other.others;
        isWhole &= other.isWhole;
    }

    /// False if too few of the values are numbers or dates, or so few differ that a list is better.
    bool makesARange() const
    {
        return (numbers == 0 || moments == 0) && numbers + moments > 4 * others &&
               distinct.size() > (moments > 0 ? 1 : mostListedNumbers);
    }
    Axis axis() const { return {sample, {extent.start, justAbove(extent.end)}, numbers == 0, isWhole}; }

    std::vector<double> sample;
    TimeSpan extent{HUGE_VAL, -HUGE_VAL};
    std::set<double> distinct; // the first few
    size_t numbers = 0;
    size_t moments = 0;
    size_t others = 0;
    bool isWhole = true;
};

/// Calls `take(version, survey, piece)` for every version.
template <class Take>
AxisSurvey fillRanged(FieldColumn& column, const Take& take)
{
    constexpr size_t mostSampled = 10'000;
    std::vector<AxisSurvey> surveys(column.pieces.size());
    parallelSlices(column.versions.size(), FieldColumn::versionsInPiece, [&](size_t begin, size_t end) {
        AxisSurvey survey;
        FieldColumn::Piece piece;
        piece.ranged.reserve(end - begin);
        for (auto version = Index(begin); version < end; ++version)
            take(version, survey, piece);
        survey.measure(piece, piece.ranged.size() * surveys.size() / mostSampled + 1);
        surveys[begin / FieldColumn::versionsInPiece] = std::move(survey);
        column.pieces[begin / FieldColumn::versionsInPiece] = std::move(piece);
    });
    AxisSurvey all;
    for (const AxisSurvey& survey : surveys)
        all.add(survey);
    return all;
}

void putOnAxis(FieldColumn& column, const Axis& axis)
{
    column.axis = axis;
    parallelTasks(column.pieces.size(), [&](size_t piece, size_t) {
        if (!column.isRange())
            column.pieces[piece] = {};
        for (FieldColumn::Ranged& entry : column.pieces[piece].ranged) {
            const auto [first, last] = axis.binsOf(entry.span);
            entry.firstBin = uint16_t(first);
            entry.lastBin = uint16_t(last);
        }
    });
}

FieldColumn emptyColumn(const Snapshot& graph, Kind kind, const TimeFields& fields, bool isOfTime)
{
    FieldColumn column{kind, fields, isOfTime, graph.table(kind).versions};
    column.pieces.resize(sliceCount(column.versions.size(), FieldColumn::versionsInPiece));
    return column;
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

template <class ValueOf>
void fillList(FieldColumn& column, const ValueOf& valueOf)
{
    const Name key = column.fields.key;
    const bool isOfTypes = key == fields::type();
    const bool isOfLabels = key == fields::labels();
    absl::flat_hash_map<std::string_view, uint32_t> numbers;
    absl::flat_hash_map<Name, uint32_t> numbersOfNames;
    column.values.emplace_back();

    for (Index version = 0; version < column.versions.size(); ++version) {
        std::vector<FieldColumn::Listed>& listed = column.pieces[version / FieldColumn::versionsInPiece].listed;
        const size_t had = listed.size();
        const auto add = [&](auto& known, auto identity, const auto& makeValue) {
            const auto [entry, isNew] = known.try_emplace(identity, uint32_t(column.values.size()));
            if (isNew)
                column.values.push_back(makeValue());
            if (listed.size() == had || listed.back().value != entry->second)
                listed.push_back({version, entry->second});
        };
        const auto addName = [&](Name name) { add(numbersOfNames, name, [&] { return Value::text(name.text()); }); };
        const Version& row = column.versions[version];
        if (isOfTypes) {
            addName(row.type());
        } else if (isOfLabels) {
            row.content().forEachLabel(addName);
        } else {
            forEachSingleValue(valueOf(version), [&](ValueView value) {
                if (value.kind() != ValueKind::Null)
                    add(numbers, value.packed(), [&] { return Value(value); });
            });
        }
        if (listed.size() == had)
            listed.push_back({version, 0});
    }
}

} // namespace

FieldColumn FieldColumn::of(const Snapshot& graph, Kind kind, Name key)
{
    FieldColumn column = emptyColumn(graph, kind, {key}, false);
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
    if (!fields::isBuiltIn(key) && !(kindOfMeasure && kindOfMeasure->isGrouping())) {
        const AxisSurvey all = fillRanged(column, [&](Index version, AxisSurvey& survey, Piece& piece) {
            forEachSingleValue(valueOf(version), [&](ValueView value) { survey.take(value, version, piece); });
        });
        putOnAxis(column, all.makesARange() ? all.axis() : Axis());
    }
    if (!column.isRange())
        fillList(column, valueOf);
    return column;
}

std::array<FieldColumn, 2> FieldColumn::ofTime(const Snapshot& graph, const TimeFields& fields)
{
    std::array<FieldColumn, 2> columns;
    AxisSurvey all;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        FieldColumn& column = columns.at(size_t(kind)) = emptyColumn(graph, kind, fields, true);
        all.add(fillRanged(column, [&](Index version, AxisSurvey& survey, Piece& piece) {
            thread_local std::vector<TimeSpan> spans;
            spans.clear();
            fields.appendSpans(spans, column.versions[version].content());
            for (const TimeSpan& span : spans)
                survey.take(span, version, piece);
        }));
    }
    const Axis axis = all.axis();
    for (FieldColumn& column : columns)
        putOnAxis(column, axis);
    return columns;
}

size_t FieldColumn::rangedCount() const
{
    size_t count = 0;
    for (const Piece& piece : pieces)
        count += piece.ranged.size();
    return count;
}

bool FieldColumn::suits(const Snapshot& graph) const
{
    const Column<Version>& present = graph.table(kind).versions;
    return !measureWithKey(fields.key) && present.size() == versions.size() &&
           (versions.size() == 0 || present.sharesBlock(versions, versions.size() - 1));
}

} // namespace skein
