#include "storage/fgraph/query/syntax.h"
#include "storage/fgraph/reading/pull.h"

namespace skein::fgraph {
namespace {

bool isVariableName(const Json& term)
{
    return term.text().starts_with('?');
}

bool isAmong(const Json& word, std::initializer_list<std::string_view> words)
{
    return std::ranges::contains(words, word.text());
}

class QueryParser {
public:
    Query parse(const Json& text, const Json& arguments)
    {
        if (!text.hasKeysAmong({"find", "where", "in", "rules", "source", "order", "limit", "offset"}))
            fail(Fault::Query,
                 "A query is an object with find, and any of where, in, rules, source, order, limit and offset.");
        if (text.find("source") && !isAmong(text["source"], {"current", "history"}))
            fail(Fault::Query, "The source is current or history.");
        m_query.readsHistory = text["source"].is("history");
        for (const Json& input : listAt(text, "in")) {
            m_query.inputs.insert(slotOf(input));
            if (!arguments.find(input.text()))
                fail(Fault::Query, "The arguments give no value for ", input.brief(), ".");
        }
        if (!text["rules"].isNull())
            parseRules(listAt(text, "rules"));
        Slots bound = m_query.inputs;
        m_query.where = parseClauses(listAt(text, "where"), bound, nullptr);
        parseFind(listAt(text, "find"), bound);
        for (const Json& key : listAt(text, "order"))
            parseSortKey(key, bound);
        if (text.find("offset"))
            m_query.offset = countAt(text, "offset");
        if (!text["limit"].isNull())
            m_query.limit = countAt(text, "limit");
        return std::move(m_query);
    }

private:
    static const Json::Array& listAt(const Json& object, const char* key)
    {
        if (object.find(key) && !object[key].isArray())
            fail(Fault::Query, "The value of ", key, " must be an array.");
        return object[key].items();
    }

    static size_t countAt(const Json& object, const char* key)
    {
        if (!object[key].isInteger() || object[key].integer() < 0)
            fail(Fault::Query, "The ", key, " is an integer, zero or more.");
        return size_t(object[key].integer());
    }

    size_t slotOf(const Json& name)
    {
        if (!isVariableName(name))
            fail(Fault::Query, "A variable such as \"?name\" belongs where ", name.brief(), " is.");
        const auto [entry, isNew] = m_slots.try_emplace(name.text(), m_slots.size());
        if (isNew)
            m_query.variables.push_back(name.text());
        return entry->second;
    }

    size_t boundSlot(const Json& name, const Slots& bound)
    {
        const size_t slot = slotOf(name);
        if (!bound.contains(slot))
            fail(Fault::Query, name.brief(),
                 " has no value where it is used. Bind it in an earlier pattern, or list it under in.");
        return slot;
    }

    void parseTerms(Clause& clause, const Json& list, size_t first)
    {
        for (const Json& term : std::span(list.items()).subspan(first)) {
            if (isVariableName(term)) {
                clause.terms.push_back({Term::Kind::Variable, slotOf(term)});
                clause.variables.insert(clause.terms.back().slot);
            } else if (term.is("_") && clause.kind != Clause::Kind::Predicate) {
                clause.terms.emplace_back();
            } else {
                clause.terms.push_back({Term::Kind::Constant, 0, &term});
            }
        }
    }

    /// Returns the variables that are bound after the branch.
    Slots addBranch(Clause& clause, const Json& branch, Slots bound, Rule* caller)
    {
        if (!branch.isArray())
            fail(Fault::Query, "An array of clauses belongs where ", branch.brief(), " is.");
        for (const Clause& inner : clause.branches.emplace_back(parseClauses(branch.items(), bound, caller)))
            clause.variables.insert(inner.variables.begin(), inner.variables.end());
        return bound;
    }

    Clause parseRuleCall(const Json& call, Rule* caller)
    {
        Clause clause{Clause::Kind::Rule, call[0].text()};
        const auto arity = m_arities.find(clause.name);
        if (!call[0].isText() || arity == m_arities.end() || arity->second != call.size() - 1)
            fail(Fault::Query, "No rule has the name and number of arguments of ", call.brief(), ".");
        parseTerms(clause, call, 1);
        if (caller)
            caller->calls.insert(clause.name);
        return clause;
    }

    Clause parseClause(const Json& text, const Slots& bound, Rule* caller)
    {
        if (const Json* call = text.only("rule"))
            return parseRuleCall(*call, caller);
        Clause clause;
        if (const Json* negated = text.only("not")) {
            clause.kind = Clause::Kind::Not;
            addBranch(clause, *negated, bound, caller);
            if (std::ranges::none_of(clause.variables, [&](size_t slot) { return bound.contains(slot); }))
                fail(Fault::Query, "A not clause must share a variable with the clauses before it.");
        } else if (const Json* branches = text.only("or")) {
            clause.kind = Clause::Kind::Or;
            std::set<Slots> outcomes;
            for (const Json& branch : branches->items())
                outcomes.insert(addBranch(clause, branch, bound, caller));
            if (outcomes.size() != 1)
                fail(Fault::Query, "An or clause needs branches that all bind the same variables.");
        } else if (isAmong(text[0], {"=", "!=", "<", "<=", ">", ">=", "contains", "starts-with"})) {
            if (text.size() != 3)
                fail(Fault::Query, "A predicate compares two terms, unlike ", text.brief(), ".");
            clause = {Clause::Kind::Predicate, text[0].text()};
            parseTerms(clause, text, 1);
            for (const size_t slot : clause.variables)
                boundSlot(m_query.variables[slot], bound);
        } else if (text.items().size() >= 3 && text.size() <= 5) {
            parseTerms(clause, text, 0);
            if (clause.terms[1].constant)
                checkAttributeName(text[1], Fault::Query);
        } else {
            fail(Fault::Query, text.brief(),
                 " is not a pattern [e,a,v,tx?,added?], a predicate, or a not, or or rule clause.");
        }
        return clause;
    }

    std::vector<Clause> parseClauses(const Json::Array& list, Slots& bound, Rule* caller)
    {
        std::vector<Clause> clauses;
        for (const Json& text : list)
            bindVariables(clauses.emplace_back(parseClause(text, bound, caller)), bound);
        return clauses;
    }

    void parseRules(const Json::Array& list)
    {
        for (const Json& rule : list) {
            const Json& head = rule["head"];
            if (!rule.hasExactly({"head", "body"}) || !head[0].isText())
                fail(Fault::Query, R"(A rule is {"head":[name, variables...],"body":[clauses...]}.)");
            if (m_arities.try_emplace(head[0].text(), head.size() - 1).first->second != head.size() - 1)
                fail(Fault::Query, "The definitions of ", head[0].brief(), " differ in their number of arguments.");
        }
        for (const Json& text : list) {
            Rule& rule = m_query.rules[text["head"][0].text()];
            Slots bound;
            RuleDefinition definition{{}, parseClauses(listAt(text, "body"), bound, &rule)};
            for (const Json& variable : std::span(text["head"].items()).subspan(1))
                definition.head.push_back(boundSlot(variable, bound));
            rule.definitions.push_back(std::move(definition));
        }
        orderRules();
    }

    void orderRules()
    {
        std::map<std::string, size_t> waitingFor;
        std::multimap<std::string, std::string> callers;
        auto& order = m_query.ruleOrder;
        for (auto& [name, rule] : m_query.rules) {
            rule.calls.erase(name);
            waitingFor[name] = rule.calls.size();
            for (const std::string& callee : rule.calls)
                callers.emplace(callee, name);
            if (rule.calls.empty())
                order.push_back(name);
        }
        for (size_t done = 0; done < order.size(); ++done) {
            for (auto [caller, end] = callers.equal_range(order[done]); caller != end; ++caller) {
                if (--waitingFor[caller->second] == 0)
                    order.push_back(caller->second);
            }
        }
        if (order.size() < m_query.rules.size())
            fail(Fault::Query, "A rule may call itself, but rules may not call each other in a circle.");
    }

    void parseFind(const Json::Array& list, const Slots& bound)
    {
        for (const Json& item : list) {
            const bool isPull = item.size() == 3 && item[0].is("pull");
            const bool isAggregate =
                item.size() == 2 && isAmong(item[0], {"count", "count-distinct", "sum", "avg", "min", "max"});
            if (isPull)
                checkPullPattern(item[2]);
            if (isPull || isAggregate)
                m_query.find.push_back({item[0].text() + '(' + item[1].text() + ')', boundSlot(item[1], bound),
                                        isAggregate ? item[0].text() : "", isPull ? &item[2] : nullptr});
            else
                m_query.find.push_back({item.text(), boundSlot(item, bound)});
        }
        const auto& find = m_query.find;
        if (find.empty())
            fail(Fault::Query, "A query must find at least one variable, aggregate or pull.");
        if (std::ranges::any_of(find, [](const FindItem& item) { return item.pullPattern; }) &&
            std::ranges::any_of(find, [](const FindItem& item) { return !item.aggregate.empty(); }))
            fail(Fault::Query, "One query cannot both pull and aggregate.");
    }

    void parseSortKey(const Json& key, const Slots& bound)
    {
        if (key.items().size() != 2 || !isAmong(key[1], {"asc", "desc"}))
            fail(Fault::Query, R"(Each entry of order is [column or variable, "asc" or "desc"].)");
        const auto column = std::ranges::find(m_query.find, key[0].text(), &FindItem::column);
        if (column != m_query.find.end())
            m_query.order.push_back({size_t(column - m_query.find.begin()), 0, key[1].is("desc")});
        else
            m_query.order.push_back({{}, boundSlot(key[0], bound), key[1].is("desc")});
    }

    Query m_query;
    std::map<std::string, size_t> m_slots;
    std::map<std::string, size_t> m_arities;
};

} // namespace

Query parseQuery(const Json& text, const Json& arguments)
{
    return QueryParser().parse(text, arguments);
}

} // namespace skein::fgraph
