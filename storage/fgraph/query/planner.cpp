#include "storage/fgraph/query/query.h"
#include "storage/fgraph/query/syntax.h"

namespace skein::fgraph {
namespace {

/// A rank, lowest first, and the name of the way in which the pattern's facts are found.
std::pair<int, std::string_view> accessOf(const Clause& pattern, const Slots& bound)
{
    const auto isFixed = [&](size_t position) {
        const Term& term = pattern.terms[position];
        return term.constant || (term.isVariable() && bound.contains(term.slot));
    };
    if (isFixed(0) && isFixed(1)) {
        const bool isJoin = pattern.terms[0].isVariable() && pattern.terms.size() == 3;
        return {0, isFixed(2) ? "eavt/exact" : isJoin ? "eavt/batch" : "eavt/ea"};
    }
    if (isFixed(1) && isFixed(2))
        return {1, "avet"};
    if (isFixed(0))
        return {2, "eavt/e"};
    if (isFixed(1))
        return {3, "avet/a"};
    return isFixed(2) ? std::pair(4, "value-scan") : std::pair(5, "scan");
}

} // namespace

void bindVariables(const Clause& clause, Slots& bound)
{
    if (clause.kind == Clause::Kind::Or) {
        for (const Clause& inner : clause.branches.front())
            bindVariables(inner, bound);
    } else if (clause.kind != Clause::Kind::Not) {
        bound.insert(clause.variables.begin(), clause.variables.end());
    }
}

std::vector<PlannedClause> planClauses(std::span<const Clause> clauses, Slots bound)
{
    std::vector<PlannedClause> plan;
    std::vector<const Clause*> patterns;
    const auto placePatterns = [&] {
        while (!patterns.empty()) {
            const auto best =
                std::ranges::min_element(patterns, {}, [&](const Clause* one) { return accessOf(*one, bound).first; });
            plan.push_back({*best, accessOf(**best, bound).second});
            bindVariables(**best, bound);
            patterns.erase(best);
        }
    };
    for (const Clause& clause : clauses) {
        if (clause.kind == Clause::Kind::Pattern) {
            patterns.push_back(&clause);
            continue;
        }
        placePatterns();
        plan.push_back({&clause, clause.kind == Clause::Kind::Predicate ? "filter" : "barrier"});
        bindVariables(clause, bound);
    }
    placePatterns();
    return plan;
}

Json explain(const View& view, const Json& text, const Json& arguments)
{
    constexpr std::array<std::string_view, 5> kindNames = {"pattern", "predicate", "not", "or", "rule"};
    const Query parsed = parseQuery(text, arguments);
    Json clauses = Json::array();
    // The wording of the warnings is shared with the other implementations.
    Json warnings = Json::array();
    Slots bound = parsed.inputs;
    for (const auto& [clause, access] : planClauses(parsed.where, bound)) {
        const auto ordinal = size_t(clause - parsed.where.data());
        std::set<std::string_view> names;
        for (const size_t slot : bound)
            names.insert(parsed.variables[slot]);
        clauses.push(Json::object({{"ordinal", ordinal},
                                   {"kind", kindNames[size_t(clause->kind)]},
                                   {"access", access},
                                   {"bound", Json::Array(names.begin(), names.end())}}));
        if (access == "value-scan")
            warnings.push("clause " + std::to_string(ordinal) +
                          " requires a value scan; bind entity or attribute earlier");
        else if (access == "scan")
            warnings.push("clause " + std::to_string(ordinal) +
                          " requires a fact scan; bind entity, attribute, or value earlier");
        bindVariables(*clause, bound);
    }
    if (parsed.readsHistory)
        warnings.push("history source evaluates assertion and retraction datoms within the selected basis");
    return Json::object({{"basis_tx", view.basis()},
                         {"source", parsed.readsHistory ? "history" : "current"},
                         {"work_limit", view.database().settings().workBudget},
                         {"clauses", clauses},
                         {"warnings", warnings}});
}

} // namespace skein::fgraph
