#pragma once

#include "storage/fgraph/values/json.h"

#include <map>
#include <set>
#include <span>

namespace skein::fgraph {

/// Variables, by their position in Query::variables.
using Slots = std::set<size_t>;

struct Term {
    enum class Kind { Blank, Variable, Constant };

    Kind kind = Kind::Blank;
    size_t slot = 0;
    const Json* constant = nullptr;

    bool isVariable() const { return kind == Kind::Variable; }
};

struct Clause {
    enum class Kind { Pattern, Predicate, Not, Or, Rule };

    Kind kind = Kind::Pattern;
    std::string name = {}; // of the predicate or rule
    std::vector<Term> terms = {};
    std::vector<std::vector<Clause>> branches = {};
    /// Those of nested clauses too.
    Slots variables = {};
};

struct RuleDefinition {
    std::vector<size_t> head;
    std::vector<Clause> body;
};

struct Rule {
    std::vector<RuleDefinition> definitions;
    std::set<std::string> calls;
};

struct FindItem {
    std::string column;
    size_t slot = 0;
    std::string aggregate = {};
    const Json* pullPattern = nullptr;
};

struct SortKey {
    /// Either a column of the result, or else a variable.
    std::optional<size_t> column;
    size_t slot = 0;
    bool isDescending = false;
};

/// A checked query. It points into the JSON that it was parsed from.
struct Query {
    std::vector<std::string> variables;
    std::vector<FindItem> find;
    Slots inputs;
    std::vector<Clause> where;
    std::map<std::string, Rule> rules;
    /// Each after the rules that it calls.
    std::vector<std::string> ruleOrder;
    bool readsHistory = false;
    std::vector<SortKey> order;
    size_t offset = 0;
    size_t limit = SIZE_MAX;
};

Query parseQuery(const Json& text, const Json& arguments);

struct PlannedClause {
    const Clause* clause;
    std::string_view access;
};

/// Orders each run of patterns so that the most selective comes first. Other clauses keep their places.
std::vector<PlannedClause> planClauses(std::span<const Clause> clauses, Slots bound);
/// Adds the variables that have values once the clause has run.
void bindVariables(const Clause& clause, Slots& bound);

} // namespace skein::fgraph
