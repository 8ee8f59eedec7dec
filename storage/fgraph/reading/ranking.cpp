#include "storage/fgraph/reading/ranking.h"

#include <cmath>
#include <unordered_map>

namespace skein::fgraph {
namespace {

/// With the rounding errors carried along, so that equal directions tie however their sums are ordered.
double dotProduct(const std::vector<float>& a, const std::vector<float>& b)
{
    double sum = 0;
    double lost = 0;
    for (size_t index = 0; index < a.size(); ++index) {
        const double term = double(a[index]) * double(b[index]);
        const double next = sum + term;
        const double absorbed = next - sum;
        lost += (sum - (next - absorbed)) + (term - absorbed);
        sum = next;
    }
    return sum + lost;
}

Id attributeOfType(const View& view, const std::string& name, Tag tag)
{
    const Id attribute = view.resolveAttribute(name);
    if (!view.declaration(attribute).accepts(tag))
        fail(Fault::Type, Json(name).brief(), " is not a ", typeName(tag), " attribute.");
    return attribute;
}

} // namespace

std::string keywordQuery(const std::string& text)
{
    std::u32string words;
    bool isInWord = false;
    for (const char32_t c : QString::fromStdString(text + ' ').toStdU32String()) {
        const bool isWordCharacter = c == '_' || QChar::isLetterOrNumber(c);
        if (isWordCharacter != isInWord)
            words += isInWord ? U"\" " : U"\"";
        if (isWordCharacter)
            words += c;
        isInWord = isWordCharacter;
    }
    return QString::fromStdU32String(words).toStdString();
}

Ranking rankByKeywords(const RankingScope& scope, const std::string& keywords,
                       const std::vector<std::string>& attributes)
{
    Ranking ranking;
    if (keywords.empty())
        return ranking;
    std::set<Id> chosen;
    for (const std::string& name : attributes)
        chosen.insert(attributeOfType(scope.view, name, Tag::Text));
    Connection& sql = scope.view.sql();
    std::vector<std::pair<double, int64_t>> matches;
    for (Rows rows = sql.select("SELECT bm25(fgraph_fts),rowid FROM fgraph_fts WHERE fgraph_fts MATCH ?", keywords);
         rows.next();)
        matches.emplace_back(rows.real(0), rows.integer(1));
    std::ranges::sort(matches);

    std::set<Id> ranked;
    for (const auto& [score, id] : matches) {
        Rows fact = scope.view.select("e,a", "id=?2 AND +a>=65", id);
        if (!fact.next() || (!chosen.empty() && !chosen.contains(fact.integer(1))))
            continue;
        scope.budget.spend();
        const Id entity = fact.integer(0);
        if (!scope.admits(entity) || !ranked.insert(entity).second)
            continue;
        ranking.isTruncated = ranking.candidates.size() == scope.limit;
        if (ranking.isTruncated)
            break;
        ranking.candidates.push_back({entity, id, score});
    }
    return ranking;
}

Ranking rankBySimilarity(const RankingScope& scope, const Json& vector, const std::string& attribute)
{
    const View& view = scope.view;
    const std::vector<float> sought = Atom::vector(vector).floats();
    const double soughtLength = std::sqrt(dotProduct(sought, sought));
    if (soughtLength == 0)
        fail(Fault::Type, "A vector of zeros has no direction to search in.");
    const Id id = attributeOfType(view, attribute, Tag::Vector);
    const Declaration& declared = view.declaration(id);

    if (!declared.hasType() && !view.select("1", "a=?2 AND t=7", id).next())
        fail(Fault::Type, Json(attribute).brief(), " holds no vectors.");
    view.checkDimensions(id, declared, sought.size());

    const auto isBetter = [](const Candidate& a, const Candidate& b) {
        return std::tie(b.score, a.fact) < std::tie(a.score, b.fact);
    };
    std::unordered_map<Id, Candidate> best;
    Fact fact;
    // By age, which is the order of the blobs in the file.
    for (Rows rows = view.select("*", "a=?2 AND t=7 ORDER BY +id", id); rows.next();) {
        scope.budget.spend();
        if (!scope.admits(rows.integer(1)))
            continue;
        readFact(view.sql(), rows, fact);
        const std::vector<float> stored = fact.value.floats();
        if (stored.size() != sought.size())
            continue;
        const Candidate candidate{fact.entity, fact.id,
                                  dotProduct(sought, stored) / (soughtLength * std::sqrt(dotProduct(stored, stored)))};
        if (!std::isfinite(candidate.score))
            continue;
        Candidate& kept = best.try_emplace(fact.entity, candidate).first->second;
        kept = std::min(kept, candidate, isBetter);
    }
    Ranking ranking{{}, best.size() > scope.limit};
    for (const auto& [entity, candidate] : best)
        ranking.candidates.push_back(candidate);
    std::ranges::sort(ranking.candidates, isBetter);
    ranking.candidates.resize(std::min(best.size(), scope.limit));
    return ranking;
}

} // namespace skein::fgraph
