#pragma once

#include "storage/fgraph/file/view.h"
#include "storage/fgraph/query/syntax.h"

#include <absl/container/flat_hash_map.h>

#include <deque>

namespace skein::fgraph {

/// A value, by its number among those that one query has met. Zero is no value.
using Cell = uint32_t;
/// One cell for each variable of the query, or for each argument of a rule.
using Binding = std::vector<Cell>;

/// Negative, zero or positive. Exact even between an integer and a float.
int compareNumbers(const Json& a, const Json& b);

/// Finds the bindings that satisfy a query, charging the work as the specification counts it.
class Evaluator {
public:
    Evaluator(const View& view, const Query& query, WorkBudget& budget) : m_view(view), m_query(query), m_budget(budget)
    {
    }

    std::vector<Binding> solve(const Json& arguments);
    const Atom& atom(Cell cell) const { return m_atoms[cell - 1]; }

private:
    using Bindings = std::vector<Binding>;
    using Datom = std::array<Cell, 5>;
    struct AtomHash {
        size_t operator()(const Atom* atom) const { return atom->hash(); }
    };
    struct SameAtom {
        bool operator()(const Atom* a, const Atom* b) const { return *a == *b; }
    };

    Cell intern(const Atom& value);
    /// Zero if the constant names an entity that does not exist.
    Cell constantCell(const Json& constant, bool isEntity);
    Cell cellOf(const Term& term, const Binding& binding, bool isEntity);
    Bindings run(const std::vector<Clause>& clauses, Bindings bindings);
    Bindings runClause(const Clause& clause, Bindings bindings);
    Rows selectCandidates(Id entity, Id attribute, const Atom* value, Id tx) const;
    std::vector<Datom> fetch(const Datom& sought);
    Bindings matchPattern(const Clause& pattern, const Bindings& bindings);
    Bindings matchRule(const Clause& call, const Bindings& bindings);
    void unify(const Clause& clause, std::span<const Cell> cells, const Binding& binding, Bindings& out);
    bool holds(const Clause& predicate, const Binding& binding);
    void derive(const std::string& name);

    const View& m_view;
    const Query& m_query;
    WorkBudget& m_budget;
    std::deque<Atom> m_atoms;
    absl::flat_hash_map<const Atom*, Cell, AtomHash, SameAtom> m_cells;
    absl::flat_hash_map<std::pair<const Json*, bool>, Cell> m_constants;
    std::map<const std::vector<Clause>*, std::vector<PlannedClause>> m_plans;
    std::map<std::string, Bindings> m_relations;
};

} // namespace skein::fgraph
