#pragma once

#include "storage/fgraph/reading/search.h"

#include <set>

/// The two lists that a search fuses.
namespace skein::fgraph {

struct Candidate {
    Id entity = 0;
    int64_t fact = 0;
    double score = 0;
};

struct Ranking {
    /// Best first, each entity once with its best fact.
    std::vector<Candidate> candidates;
    bool isTruncated = false;
};

struct RankingScope {
    const View& view;
    WorkBudget& budget;
    /// The entities that pass the filters, if there are any.
    std::optional<std::set<Id>> eligible;
    size_t limit;

    bool admits(Id entity) const { return !eligible || eligible->contains(entity); }
};

/// The words of the text, each quoted so that none is taken for FTS5 syntax.
std::string keywordQuery(const std::string& text);
Ranking rankByKeywords(const RankingScope& scope, const std::string& keywords,
                       const std::vector<std::string>& attributes);
Ranking rankBySimilarity(const RankingScope& scope, const Json& vector, const std::string& attribute);

} // namespace skein::fgraph
