#include "storage/fgraph/query/evaluator.h"

#include <absl/container/flat_hash_set.h>

namespace skein::fgraph {
namespace {

template <class T>
int threeWay(const T& a, const T& b)
{
    return a < b ? -1 : b < a ? 1 : 0;
}

bool isNumeric(const Atom& value)
{
    return value.tag == Tag::Int || value.tag == Tag::Float;
}

int compareAtoms(const Atom& a, const Atom& b)
{
    const auto number = [](const Atom& value) {
        return value.tag == Tag::Int ? Json(value.integer) : Json(value.real);
    };
    if (isNumeric(a) && isNumeric(b))
        return compareNumbers(number(a), number(b));
    if (typeName(a.tag) != typeName(b.tag))
        fail(Fault::Query, "There is no order between ", typeName(a.tag), " and ", typeName(b.tag), " values.");
    if (a.tag == Tag::Vector)
        return threeWay(a.floats(), b.floats());
    return threeWay(std::tie(a.integer, a.data), std::tie(b.integer, b.data));
}

void dropRepeats(std::vector<Binding>& bindings)
{
    if (bindings.size() < 2)
        return;
    absl::flat_hash_set<Binding> seen(bindings.size());
    std::erase_if(bindings, [&](const Binding& binding) { return !seen.insert(binding).second; });
}

} // namespace

int compareNumbers(const Json& a, const Json& b)
{
    if (a.number() != b.number() || (a.isFloat() && b.isFloat()))
        return threeWay(a.number(), b.number());
    // Equal once rounded, so a float here is whole, and at most 2^63.
    const auto exact = [](const Json& number) {
        const bool isBeyond = number.isFloat() && number.number() >= 0x1p63;
        return std::pair(isBeyond, isBeyond ? 0 : number.isFloat() ? int64_t(number.number()) : number.integer());
    };
    return threeWay(exact(a), exact(b));
}

Cell Evaluator::intern(const Atom& value)
{
    if (const auto known = m_cells.find(&value); known != m_cells.end())
        return known->second;
    const Atom* kept = &m_atoms.emplace_back(value);
    return m_cells[kept] = Cell(m_atoms.size());
}

Cell Evaluator::constantCell(const Json& constant, bool isEntity)
{
    const auto [entry, isNew] = m_constants.try_emplace({&constant, isEntity});
    if (!isNew)
        return entry->second;
    try {
        entry->second = intern(isEntity ? Atom::ref(m_view.resolve(constant.only("ref") ? constant["ref"] : constant))
                                        : m_view.atom(constant));
    } catch (const Failure& failure) {
        if (failure.fault() == Fault::Type || failure.fault() == Fault::Schema || failure.fault() == Fault::TooLarge)
            fail(Fault::Query, "A constant of the query is invalid. ", failure.what());
        if (failure.fault() != Fault::NotFound)
            throw;
    }
    return entry->second;
}

Cell Evaluator::cellOf(const Term& term, const Binding& binding, bool isEntity)
{
    if (term.constant)
        return constantCell(*term.constant, isEntity);
    return term.isVariable() ? binding[term.slot] : 0;
}

Rows Evaluator::selectCandidates(Id entity, Id attribute, const Atom* value, Id tx) const
{
    std::string sql = "SELECT * FROM fgraph_facts";
    if (entity || value)
        sql += value ? " INDEXED BY fgraph_avet" : " INDEXED BY fgraph_hist";
    sql += " WHERE +tx<=?1";
    sql += m_query.readsHistory ? "" : " AND (+rx IS NULL OR +rx>?1)";
    sql += entity ? " AND e=?2" : "";
    sql += attribute ? " AND a=?3" : "";
    if (tx)
        sql += entity || value ? " AND ?4 IN (tx,rx)" : " AND (tx=?4 OR rx=?4)";
    sql += value ? " AND t=?5 AND v=?6" : " AND ?5 IS NULL";
    Rows rows = m_view.sql().select(sql, m_view.basis(), entity, attribute, tx);
    rows.bindIf(value, value ? value->tag : Tag::Ref);
    if (value)
        rows.bind(*value);
    return rows;
}

/// The datoms that count as examined, by age: a value narrows them only together with an attribute.
std::vector<Evaluator::Datom> Evaluator::fetch(const Datom& sought)
{
    const auto idAt = [&](size_t position) {
        return sought[position] && atom(sought[position]).tag == Tag::Ref ? atom(sought[position]).integer : 0;
    };
    const Id tx = idAt(3);
    const bool isAddedFixed = sought[4] && atom(sought[4]).tag == Tag::Bool;
    std::vector<std::pair<int64_t, Datom>> found;
    Fact fact;
    for (Rows rows = selectCandidates(idAt(0), idAt(1), idAt(1) && sought[2] ? &atom(sought[2]) : nullptr, tx);
         rows.next();) {
        readFact(m_view.sql(), rows, fact);
        for (const bool added : {true, false}) {
            const Id event = added ? fact.tx : fact.rx;
            if (!event || event > m_view.basis() || (tx && event != tx) ||
                (isAddedFixed && added != bool(atom(sought[4]).integer)))
                continue;
            m_budget.spend();
            found.emplace_back(fact.id * 2 + !added,
                               Datom{intern(Atom::ref(fact.entity)), intern(Atom::ref(fact.attribute)),
                                     intern(fact.value), intern(Atom::ref(event)), intern(Atom::boolean(added))});
        }
    }
    std::ranges::sort(found, {}, [](const auto& entry) { return entry.first; });
    std::vector<Datom> datoms(found.size());
    std::ranges::transform(found, datoms.begin(), [](const auto& entry) { return entry.second; });
    return datoms;
}

void Evaluator::unify(const Clause& clause, std::span<const Cell> cells, const Binding& binding, Bindings& out)
{
    Binding extended = binding;
    for (size_t position = 0; position < clause.terms.size(); ++position) {
        const Term& term = clause.terms[position];
        const Cell cell = cells[position];
        if (term.isVariable() && !extended[term.slot])
            extended[term.slot] = cell;
        const bool isEntity =
            clause.kind == Clause::Kind::Rule ? atom(cell).tag == Tag::Ref : position != 2 && position != 4;
        if (term.kind != Term::Kind::Blank && cellOf(term, extended, isEntity) != cell)
            return;
    }
    out.push_back(std::move(extended));
}

Evaluator::Bindings Evaluator::matchPattern(const Clause& pattern, const Bindings& bindings)
{
    Bindings matched;
    for (const Binding& binding : bindings) {
        Datom sought{};
        for (size_t position = 0; position < pattern.terms.size(); ++position) {
            sought[position] = cellOf(pattern.terms[position], binding, position != 2 && position != 4);
            if (pattern.terms[position].constant && !sought[position])
                return {};
        }
        for (const Datom& datom : fetch(sought))
            unify(pattern, datom, binding, matched);
    }
    return matched;
}

Evaluator::Bindings Evaluator::matchRule(const Clause& call, const Bindings& bindings)
{
    const Bindings& relation = m_relations[call.name];
    // Every pairing is charged, but only those that agree on one bound argument need a look.
    const auto key = std::ranges::find_if(
        call.terms, [&](const Term& term) { return term.isVariable() && bindings.front()[term.slot]; });
    const bool hasKey = key != call.terms.end();
    absl::flat_hash_map<Cell, std::vector<const Binding*>> rowsByKey;
    for (const Binding& row : relation)
        rowsByKey[hasKey ? row[key - call.terms.begin()] : 0].push_back(&row);
    Bindings matched;
    for (const Binding& binding : bindings) {
        m_budget.spend(int64_t(relation.size()));
        for (const Binding* row : rowsByKey[hasKey ? binding[key->slot] : 0])
            unify(call, *row, binding, matched);
    }
    return matched;
}

bool Evaluator::holds(const Clause& predicate, const Binding& binding)
{
    m_budget.spend();
    const Cell leftCell = cellOf(predicate.terms[0], binding, false);
    const Cell rightCell = cellOf(predicate.terms[1], binding, false);
    const std::string& name = predicate.name;
    if (!leftCell || !rightCell)
        fail(Fault::Query, "The predicate ", name, " names an entity that does not exist.");
    const Atom& left = atom(leftCell);
    const Atom& right = atom(rightCell);
    if (name == "=" || name == "!=")
        return (name == "=") ==
               (leftCell == rightCell || (isNumeric(left) && isNumeric(right) && compareAtoms(left, right) == 0));
    if (name[0] == '<' || name[0] == '>') {
        const int order = compareAtoms(left, right);
        return order == 0 ? name.ends_with('=') : (order < 0) == (name[0] == '<');
    }
    if (!(left.isText() || left.tag == Tag::Json) || !(right.isText() || right.tag == Tag::Json))
        fail(Fault::Query, "The predicate ", name, " works only on text.");
    return name == "contains" ? left.data.contains(right.data) : left.data.starts_with(right.data);
}

Evaluator::Bindings Evaluator::runClause(const Clause& clause, Bindings bindings)
{
    if (clause.kind == Clause::Kind::Predicate || clause.kind == Clause::Kind::Not) {
        std::erase_if(bindings, [&](const Binding& binding) {
            return clause.kind == Clause::Kind::Not ? !run(clause.branches.front(), {binding}).empty()
                                                    : !holds(clause, binding);
        });
        return bindings;
    }
    Bindings matched;
    if (clause.kind == Clause::Kind::Pattern)
        matched = matchPattern(clause, bindings);
    else if (clause.kind == Clause::Kind::Rule)
        matched = matchRule(clause, bindings);
    for (const std::vector<Clause>& branch : clause.branches)
        std::ranges::move(run(branch, bindings), std::back_inserter(matched));
    dropRepeats(matched);
    return matched;
}

Evaluator::Bindings Evaluator::run(const std::vector<Clause>& clauses, Bindings bindings)
{
    const auto [plan, isNew] = m_plans.try_emplace(&clauses);
    if (isNew) {
        Slots bound;
        for (size_t slot = 0; slot < m_query.variables.size(); ++slot) {
            if (bindings.front()[slot])
                bound.insert(slot);
        }
        plan->second = planClauses(clauses, bound);
    }
    for (const PlannedClause& step : plan->second) {
        if (bindings.empty())
            break;
        bindings = runClause(*step.clause, std::move(bindings));
    }
    return bindings;
}

void Evaluator::derive(const std::string& name)
{
    Bindings& relation = m_relations[name];
    absl::flat_hash_set<Binding> known;
    for (size_t before = SIZE_MAX; before != relation.size();) {
        before = relation.size();
        for (const RuleDefinition& definition : m_query.rules.at(name).definitions) {
            for (const Binding& binding : run(definition.body, {Binding(m_query.variables.size())})) {
                Binding row(definition.head.size());
                std::ranges::transform(definition.head, row.begin(), [&](size_t slot) { return binding[slot]; });
                if (known.insert(row).second)
                    relation.push_back(std::move(row));
            }
        }
    }
}

std::vector<Binding> Evaluator::solve(const Json& arguments)
{
    Binding initial(m_query.variables.size());
    for (const size_t slot : m_query.inputs) {
        initial[slot] = constantCell(arguments[m_query.variables[slot]], false);
        if (!initial[slot])
            fail(Fault::Query, "The argument ", Json(m_query.variables[slot]).brief(),
                 " names an entity that does not exist.");
    }
    for (const std::string& name : m_query.ruleOrder)
        derive(name);
    return run(m_query.where, {initial});
}

} // namespace skein::fgraph
