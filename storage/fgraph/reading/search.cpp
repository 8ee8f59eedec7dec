#include "storage/fgraph/reading/search.h"

#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/reading/pull.h"
#include "storage/fgraph/reading/ranking.h"

namespace skein::fgraph {
namespace {

constexpr size_t maxMatchBytes = 2048;
constexpr size_t maxExpandedEntities = 100;
constexpr size_t maxSearchResultBytes = 1 << 20;
constexpr double fusionConstant = 60;

struct FusedHit {
    Id entity = 0;
    double score = 0;
    std::string label;
    std::vector<int64_t> facts;
};

void checkSearchRequest(const SearchRequest& request)
{
    if (isBlank(request.text) && request.vector.isNull())
        fail(Fault::Type, "A search needs text, a vector or both.");
    if (!isUtf8(request.text))
        fail(Fault::Type, "Text must be valid UTF-8.");
    if (request.vector.isNull() ? request.vectorAttribute.has_value() : isBlank(request.vectorAttribute.value_or("")))
        fail(Fault::Type, "A vector and the attribute to compare it with must be given together.");
    if (request.k < 1 || request.k > 100 || request.expand < 0 || request.expand > 3)
        fail(Fault::Type, "k is from 1 to 100, and expand from 0 to 3.");
    if (request.filters.size() > 16 || request.textAttributes.size() > 16)
        fail(Fault::Type, "A search takes at most 16 filters and 16 text attributes.");
    if (std::ranges::contains(request.textAttributes, ""))
        fail(Fault::Type, "The name of a text attribute cannot be empty.");
    for (const Json& filter : request.filters) {
        if (filter.items().size() != 2 || !filter[0].isText())
            fail(Fault::Type, "A filter is [attribute, value], unlike ", filter.brief(), ".");
    }
}

std::optional<std::set<Id>> passingFilters(const View& view, const Json::Array& filters, WorkBudget& budget)
{
    std::vector<std::pair<Id, Atom>> conditions;
    for (const Json& filter : filters) {
        const Id attribute = view.find(filter[0]);
        conditions.emplace_back(attribute, attribute ? view.atom(filter[1], view.declaration(attribute)) : Atom());
    }
    std::optional<std::set<Id>> passing;
    for (const auto& [attribute, value] : conditions) {
        std::set<Id> owners;
        for (Rows rows = view.select("e", "a=?2 AND t=?3 AND v=?4", attribute, value.tag, value); rows.next();) {
            budget.spend();
            if (!passing || passing->contains(rows.integer(0)))
                owners.insert(rows.integer(0));
        }
        if (passing.emplace(std::move(owners)).empty())
            break;
    }
    return passing;
}

std::vector<FusedHit> fuse(const View& view, const std::array<Ranking, 2>& rankings, size_t count)
{
    std::map<Id, FusedHit> byEntity;
    for (const Ranking& ranking : rankings) {
        double rank = 0;
        for (const Candidate& candidate : ranking.candidates) {
            FusedHit& hit = byEntity[candidate.entity];
            const Json label = view.ids().label(candidate.entity);
            hit.entity = candidate.entity;
            hit.label = label.isText() ? label.text() : label.canonical();
            hit.score += 1 / (fusionConstant + ++rank);
            hit.facts.push_back(candidate.fact);
        }
    }
    std::vector<FusedHit> hits;
    hits.reserve(byEntity.size());
    for (auto& [entity, hit] : byEntity)
        hits.push_back(std::move(hit));
    std::ranges::sort(hits, [](const FusedHit& a, const FusedHit& b) {
        return std::tie(b.score, a.label) < std::tie(a.score, b.label);
    });
    hits.resize(std::min(hits.size(), count));
    return hits;
}

void setBoundedText(Json& match, const char* key, const char* flag, std::string text)
{
    constexpr std::string_view ellipsis = "…";
    if (text.size() > maxMatchBytes) {
        size_t end = maxMatchBytes - ellipsis.size();
        while (end > 0 && (text[end] & 0xc0) == 0x80)
            --end;
        text.replace(end, std::string::npos, ellipsis);
        match.set(flag, true);
    }
    match.set(key, std::move(text));
}

Json describeMatch(const View& view, int64_t factId, const std::string& keywords)
{
    const Fact fact = selectFacts(view.sql(), "id=?", factId).at(0);
    Json match = view.render(fact);
    if (fact.value.tag == Tag::Vector) {
        match.set("v", Json::object({{"vector_dims", fact.value.dimensions()}}));
        match.set("value_truncated", true);
    } else {
        setBoundedText(match, "v", "value_truncated", fact.value.data);
        Rows snippet = view.sql().select(
            "SELECT snippet(fgraph_fts,0,'[',']','…',12) FROM fgraph_fts WHERE fgraph_fts MATCH ? AND rowid=?",
            keywords, factId);
        setBoundedText(match, "snippet", "snippet_truncated", std::string(snippet.next() ? snippet.bytes(0) : ""));
    }
    addProvenance(match, view, fact.tx);
    return match;
}

/// Breadth first, along references in both directions.
Json neighbourhood(const View& view, const std::vector<FusedHit>& hits, int64_t hops, WorkBudget& budget)
{
    std::set<Id> visited;
    std::vector<std::pair<Id, Json>> queue;
    for (const FusedHit& hit : hits) {
        visited.insert(hit.entity);
        queue.emplace_back(hit.entity, Json::array());
    }
    Json reached = Json::array();
    Fact edge;
    for (size_t next = 0; next < queue.size() && int64_t(queue[next].second.size()) < hops; ++next) {
        const Id from = queue[next].first;
        Rows edges = view.sql().select(
            "SELECT * FROM fgraph_facts WHERE id IN (SELECT id FROM fgraph_facts WHERE e=?1 AND t=0 AND rx IS NULL "
            "UNION SELECT id FROM fgraph_facts WHERE v=?1 AND t=0 AND rx IS NULL) ORDER BY id",
            from);
        while (edges.next()) {
            budget.spend();
            readFact(view.sql(), edges, edge);
            const Id to = edge.entity == from ? edge.value.integer : edge.entity;
            if (!visited.insert(to).second)
                continue;
            Json path = queue[next].second;
            path.push(view.render(edge));
            reached.push(
                Json::object({{"entity", view.ids().label(to)}, {"via", path}, {"pull", compactEntity(view, to)}}));
            if (reached.size() == maxExpandedEntities)
                return reached;
            queue.emplace_back(to, std::move(path));
        }
    }
    return reached;
}

/// Gives up the neighbours, then the evidence, then the last hits.
void fitSearchResult(Json& result)
{
    const auto fits = [&] { return result.canonical().size() <= maxSearchResultBytes; };
    if (fits())
        return;
    result.set("truncated", true);
    result.set("expanded", Json::array());
    if (fits())
        return;
    const Json hits = std::exchange(result.slot("hits"), Json::array());
    for (Json hit : hits.items()) {
        hit.set("matched", Json::array());
        result.slot("hits").push(std::move(hit));
        if (!fits()) {
            result.slot("hits").truncate(result["hits"].size() - 1);
            return;
        }
    }
}

} // namespace

Json search(const View& view, const SearchRequest& request)
{
    if (view.isHistorical())
        fail(Fault::Unsupported, "Only the newest state can be searched.");
    checkSearchRequest(request);
    WorkBudget budget(view);
    const RankingScope scope{view, budget, passingFilters(view, request.filters, budget),
                             size_t(std::max<int64_t>(50, 5 * request.k))};
    const std::string keywords = keywordQuery(request.text);
    const std::array<Ranking, 2> rankings = {
        rankByKeywords(scope, keywords, request.textAttributes),
        request.vectorAttribute ? rankBySimilarity(scope, request.vector, *request.vectorAttribute) : Ranking()};
    const std::vector<FusedHit> hits = fuse(view, rankings, size_t(request.k));

    Json result = Json::object({{"basis_tx", view.basis()},
                                {"hits", Json::array()},
                                {"expanded", neighbourhood(view, hits, request.expand, budget)}});
    for (const FusedHit& hit : hits) {
        Json matched;
        for (const int64_t fact : hit.facts)
            matched.push(describeMatch(view, fact, keywords));
        result.slot("hits").push(Json::object({{"entity", view.ids().label(hit.entity)},
                                               {"score", hit.score},
                                               {"matched", std::move(matched)},
                                               {"pull", compactEntity(view, hit.entity)}}));
    }
    result.set("truncated",
               rankings[0].isTruncated || rankings[1].isTruncated || result["expanded"].size() == maxExpandedEntities);
    result.set("work_used", budget.used());
    fitSearchResult(result);
    return result;
}

} // namespace skein::fgraph
