#include "storage/fgraph/reading/pull.h"

namespace skein::fgraph {
namespace {

constexpr size_t compactLimit = 32;

/// "person/knows" for "person/_knows", and empty for a forward attribute.
std::string forwardName(std::string name)
{
    const size_t mark = name.find("/_");
    return mark == std::string::npos ? std::string() : name.erase(mark + 1, 1);
}

void addPulledValue(Json& result, const View& view, Id attribute, Json value)
{
    Json& place = result.slot(view.ids().get(attribute).name);
    if (view.declaration(attribute).isMany())
        place.push(std::move(value));
    else
        place = std::move(value);
}

class Puller {
public:
    Puller(const View& view, WorkBudget* budget) : m_view(view), m_budget(budget) {}

    Json pull(Id id, const Json& pattern, int64_t depth)
    {
        if (m_path.size() >= maxDocumentDepth)
            fail(Fault::TooLarge, "The result would nest more than 80 entities. Ask for less depth.");
        m_path.push_back(id);
        const auto lists = [&](std::string_view word) {
            return std::ranges::any_of(pattern.items(), [&](const Json& item) { return item.is(word); });
        };
        const bool wantsAll = lists("*");
        Json result = Json::object();
        for (const Fact& fact : m_view.factsOf(id)) {
            spend();
            const std::string& name = m_view.ids().get(fact.attribute).name;
            const Json* nested = nullptr;
            for (const Json& item : pattern.items())
                nested = item.find(name) ? item.find(name) : nested;
            if (!wantsAll && !nested && !lists(name))
                continue;
            const Id target = fact.value.integer;
            const bool expands = fact.value.tag == Tag::Ref && (nested ? depth > 0 : depth > 1) &&
                                 !std::ranges::contains(m_path, target);
            addPulledValue(result, m_view, fact.attribute,
                           expands ? pull(target, nested ? *nested : pattern, depth - 1) : m_view.render(fact.value));
        }
        for (const Json& item : pattern.items()) {
            if (const std::string forward = forwardName(item.text()); !forward.empty())
                result.set(item.text(), referrers(id, m_view.ids().idOf(forward)));
        }
        m_path.pop_back();
        return result;
    }

private:
    void spend()
    {
        if (m_budget)
            m_budget->spend();
    }

    Json referrers(Id id, Id attribute)
    {
        Json found = Json::array();
        for (Rows rows = m_view.select("e", "a=?2 AND t=0 AND v=?3 ORDER BY +id", attribute, id); rows.next();) {
            spend();
            found.push(m_view.render(Atom::ref(rows.integer(0))));
        }
        return found;
    }

    const View& m_view;
    WorkBudget* m_budget;
    std::vector<Id> m_path;
};

int64_t checkHoldsReferences(const View& view, const std::string& name)
{
    const Id attribute = view.ids().idOf(name);
    Rows tally = view.select("count(*),max(t)", "a=?2", attribute);
    tally.next();
    if (view.declaration(attribute).type() != "ref" && (tally.integer(0) == 0 || tally.integer(1) != 0))
        fail(Fault::Query, "A pull can nest only under references, and ", Json(name).brief(),
             " holds none or other values too.");
    return tally.integer(0);
}

} // namespace

int64_t checkPullPattern(const Json& pattern, const View* view)
{
    if (!pattern.isArray())
        fail(Fault::Query, "A pull pattern is an array, unlike ", pattern.brief(), ".");
    int64_t examined = 0;
    for (const Json& item : pattern.items()) {
        if (item.members().size() == 1) {
            const auto& [name, nested] = item.members().front();
            checkAttributeName(name, Fault::Query);
            examined += checkPullPattern(nested, view);
            examined += view ? checkHoldsReferences(*view, name) : 0;
        } else if (!item.is("*")) {
            const std::string forward = forwardName(item.text());
            checkAttributeName(forward.empty() ? item : Json(forward), Fault::Query);
        }
    }
    return examined;
}

Json entity(const View& view, const Json& reference, int64_t depth)
{
    if (depth < 0)
        fail(Fault::Query, "The depth cannot be negative.");
    return Puller(view, nullptr).pull(view.resolve(reference), Json::array("*"), depth);
}

Json pull(const View& view, const Json& reference, const Json& pattern)
{
    checkPullPattern(pattern, &view);
    return Puller(view, nullptr).pull(view.resolve(reference), pattern, 1);
}

Json pullWithin(WorkBudget& budget, const View& view, Id id, const Json& pattern)
{
    return Puller(view, &budget).pull(id, pattern, 1);
}

Json compactEntity(const View& view, Id id)
{
    std::map<std::string, Id> attributes;
    for (Rows rows = view.select("DISTINCT a", "e=?2", id); rows.next();)
        attributes[view.ids().get(rows.integer(0)).name] = rows.integer(0);
    Json result = Json::object();
    for (const auto& [name, attribute] : attributes) {
        if (result.size() == compactLimit)
            break;
        for (const Fact& fact : view.facts("e=?2 AND a=?3 ORDER BY tx,id LIMIT 32", id, attribute))
            addPulledValue(result, view, attribute, view.render(fact.value));
    }
    return result;
}

} // namespace skein::fgraph
