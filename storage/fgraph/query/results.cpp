#include "storage/fgraph/query/evaluator.h"
#include "storage/fgraph/query/query.h"
#include "storage/fgraph/reading/pull.h"

#include <absl/container/flat_hash_set.h>
#include <absl/numeric/int128.h>

#include <cmath>

namespace skein::fgraph {
namespace {

struct ResultRow {
    Json values;
    const Binding* binding;
};

Json summed(const std::string& function, const Json::Array& numbers)
{
    if (function == "sum" && std::ranges::all_of(numbers, &Json::isInteger)) {
        absl::int128 total = 0;
        for (const Json& number : numbers)
            total += number.integer();
        if (total < INT64_MIN || total > INT64_MAX)
            fail(Fault::Query, "The sum does not fit in 64 bits.");
        return int64_t(total);
    }
    double total = 0;
    for (const Json& number : numbers)
        total += number.number();
    if (!std::isfinite(total))
        fail(Fault::Query, "The sum is too large for a float.");
    return function == "sum" ? total : total / double(numbers.size());
}

Json aggregated(const Evaluator& cells, const FindItem& item, const std::vector<const Binding*>& group)
{
    const std::string& function = item.aggregate;
    if (function == "count")
        return group.size();
    if (function == "count-distinct") {
        absl::flat_hash_set<Cell> distinct;
        for (const Binding* binding : group)
            distinct.insert((*binding)[item.slot]);
        return distinct.size();
    }
    Json::Array numbers;
    for (const Binding* binding : group) {
        const Atom& value = cells.atom((*binding)[item.slot]);
        if (value.tag == Tag::Bool || !value.data.empty() || value.isText() || value.tag == Tag::Bytes)
            fail(Fault::Query, function, " needs numbers, and met a ", typeName(value.tag), " value.");
        numbers.push_back(value.tag == Tag::Float ? Json(value.real) : Json(value.integer));
    }
    if (numbers.empty())
        return {};
    if (function == "sum" || function == "avg")
        return summed(function, numbers);
    const int direction = function == "min" ? 1 : -1;
    return *std::ranges::min_element(
        numbers, [&](const Json& a, const Json& b) { return direction * compareNumbers(a, b) < 0; });
}

std::vector<ResultRow> groupedRows(const View& view, const Query& parsed, const Evaluator& cells,
                                   const std::vector<Binding>& bindings)
{
    absl::flat_hash_map<Binding, size_t> groupOf;
    std::vector<std::vector<const Binding*>> groups;
    for (const Binding& binding : bindings) {
        Binding key;
        for (const FindItem& item : parsed.find)
            key.push_back(item.aggregate.empty() ? binding[item.slot] : 0);
        const size_t group = groupOf.try_emplace(std::move(key), groups.size()).first->second;
        groups.resize(groupOf.size());
        groups[group].push_back(&binding);
    }
    if (groups.empty() &&
        std::ranges::none_of(parsed.find, [](const FindItem& item) { return item.aggregate.empty(); }))
        groups.emplace_back();
    std::vector<ResultRow> rows;
    for (const auto& group : groups) {
        ResultRow& row = rows.emplace_back(ResultRow{{}, group.empty() ? nullptr : group.front()});
        for (const FindItem& item : parsed.find)
            row.values.push(item.aggregate.empty() ? view.render(cells.atom((*group.front())[item.slot]))
                                                   : aggregated(cells, item, group));
    }
    return rows;
}

std::vector<ResultRow> plainRows(const View& view, const Query& parsed, const Evaluator& cells,
                                 const std::vector<Binding>& bindings, WorkBudget& budget)
{
    std::map<const Json*, int64_t> costOfChecking;
    std::vector<ResultRow> rows;
    for (const Binding& binding : bindings) {
        view.sql().checkCancelled();
        ResultRow& row = rows.emplace_back(ResultRow{{}, &binding});
        for (const FindItem& item : parsed.find) {
            const Atom& value = cells.atom(binding[item.slot]);
            if (!item.pullPattern) {
                row.values.push(view.render(value));
                continue;
            }
            if (value.tag != Tag::Ref)
                fail(Fault::Query, item.column, " needs an entity, and met a ", typeName(value.tag), " value.");
            if (!costOfChecking.contains(item.pullPattern))
                costOfChecking[item.pullPattern] = checkPullPattern(*item.pullPattern, &view);
            budget.spend(costOfChecking[item.pullPattern]);
            row.values.push(pullWithin(budget, view, value.integer, *item.pullPattern));
        }
    }
    return rows;
}

/// Booleans, then numbers, then text, then everything else by its canonical JSON.
struct SortValue {
    int rank;
    Json value;
    size_t row;

    SortValue(const Json& rendered, size_t index)
        : rank(rendered.isBool()     ? 0
               : rendered.isNumber() ? 1
               : rendered.isText()   ? 2
                                     : 3),
          row(index)
    {
        value = rank == 0 || rank == 3 ? Json(rendered.canonical()) : rendered;
    }
    bool precedes(const SortValue& other) const
    {
        if (rank != other.rank)
            return rank < other.rank;
        return rank == 1 ? compareNumbers(value, other.value) < 0 : value.text() < other.value.text();
    }
};

void sortRows(const View& view, const Evaluator& cells, const SortKey& key, std::vector<ResultRow>& rows)
{
    std::vector<SortValue> values;
    for (const ResultRow& row : rows) {
        if (!key.column && !row.binding)
            fail(Fault::Query, "Nothing matched, so the result cannot be ordered by a variable outside it.");
        values.emplace_back(key.column ? row.values[*key.column] : view.render(cells.atom((*row.binding)[key.slot])),
                            values.size());
    }
    std::ranges::stable_sort(values, [&](const SortValue& a, const SortValue& b) {
        return key.isDescending ? b.precedes(a) : a.precedes(b);
    });
    std::vector<ResultRow> sorted;
    sorted.reserve(rows.size());
    for (const SortValue& value : values)
        sorted.push_back(std::move(rows[value.row]));
    rows = std::move(sorted);
}

} // namespace

Json query(const View& view, const Json& text, const Json& arguments)
{
    const Query parsed = parseQuery(text, arguments);
    WorkBudget budget(view);
    Evaluator evaluator(view, parsed, budget);
    const std::vector<Binding> bindings = evaluator.solve(arguments);
    const bool isGrouped =
        std::ranges::any_of(parsed.find, [](const FindItem& item) { return !item.aggregate.empty(); });
    std::vector<ResultRow> rows = isGrouped ? groupedRows(view, parsed, evaluator, bindings)
                                            : plainRows(view, parsed, evaluator, bindings, budget);

    absl::flat_hash_set<std::string> seen;
    std::erase_if(rows, [&](const ResultRow& row) { return !seen.insert(row.values.canonical()).second; });
    for (auto key = parsed.order.rbegin(); key != parsed.order.rend(); ++key)
        sortRows(view, evaluator, *key, rows);

    Json result = Json::object({{"columns", {}}, {"rows", Json::array()}});
    for (const FindItem& item : parsed.find)
        result.slot("columns").push(item.column);
    for (size_t index = parsed.offset; index < rows.size() && index - parsed.offset < parsed.limit; ++index)
        result.slot("rows").push(std::move(rows[index].values));
    return result;
}

} // namespace skein::fgraph
