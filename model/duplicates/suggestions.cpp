#include "model/duplicates/suggestions.h"

#include "model/display/display_text.h"
#include "model/display/evidence.h"
#include "model/duplicates/merging.h"
#include "model/find/text_folding.h"
#include "model/ordering.h"
#include "storage/exchange/provenance.h"
#include "storage/exchange/story/passage.h"
#include "storage/parallel.h"

#include <absl/container/flat_hash_map.h>
#include <bit>

namespace skein {

namespace {

constexpr float leastSuggestedScore = 5;

struct Keyed {
    uint64_t key; // its lowest bit says that it is weak
    Index record;

    friend auto operator<=>(const Keyed&, const Keyed&) = default;
};

/// One property of every record.
struct Trait {
    Name key;
    std::vector<std::string> texts = {}; // empty where a record lacks it
    std::vector<uint32_t> holders = {};  // how many records have the same
    double count = 0;
    double chance = 0;    // that two records agree
    double agreement = 0; // of records with the same name

    void read(const Snapshot& graph, std::span<const Index> nodes)
    {
        constexpr size_t longest = 200;
        texts.resize(nodes.size());
        absl::flat_hash_map<std::string_view, uint32_t> counts;
        for (size_t record = 0; record < nodes.size(); ++record) {
            const ValueView value = graph.content({Kind::Node, nodes[record]}).find(key).value_or(ValueView());
            const ValueView first =
                value.kind() == ValueKind::Several && !value.text().empty() ? value.items()[0] : value;
            if (first.kind() == ValueKind::Integer)
                texts[record] = std::to_string(first.toInteger());
            else if (isSpelledAsText(first.kind()) && first.text().size() <= longest)
                appendFolded(texts[record], first.text());
            std::erase_if(texts[record], [](char letter) { return letter == ' ' || letter == ',' || letter == '-'; });
            if (!texts[record].empty()) {
                chance += 2 * counts[texts[record]]++;
                ++count;
            }
        }
        chance /= std::max(count * count, 1.0);
        for (const std::string& text : texts)
            holders.push_back(text.empty() ? 0 : counts[text]);
    }
};

class DuplicateFinder {
public:
    explicit DuplicateFinder(const Snapshot& graph) : m_graph(graph) {}

    Status find(Suggestions& found, ProgressSpan progress)
    {
        readNames();
        SKEIN_TRY(progress.check());
        readTraits();
        learnAgreement();
        SKEIN_TRY(progress.check());
        const std::vector<uint64_t> pairs = candidates();
        constexpr size_t sliceSize = 8192;
        std::vector<std::vector<Suggestion>> slices(sliceCount(pairs.size(), sliceSize));
        parallelSlices(pairs.size(), sliceSize, [&](size_t begin, size_t end) {
            for (size_t at = begin; at < end && !progress.isCancelled(); ++at) {
                if (const auto suggestion = judge(Index(pairs[at] >> 32), Index(pairs[at])))
                    slices[begin / sliceSize].push_back(*suggestion);
            }
        });
        for (const auto& slice : slices)
            found.pairs.insert(found.pairs.end(), slice.begin(), slice.end());
        for (const Trait& trait : m_traits)
            found.compared.push_back(trait.key);
        return progress.check();
    }

private:
    /// Records are in the order of their names, so that neighbours in a long run of one key are the most alike.
    void readNames()
    {
        const bool isStory = holdsStory(m_graph);
        std::vector<Index> nodes;
        m_graph.forEachLive(Kind::Node, [&](const Version& node) {
            if (!isStory || !isPassage(node.content()))
                nodes.push_back(node.element);
        });
        std::vector<NameParts> names(nodes.size());
        parallelSlices(nodes.size(), 4096, [&](size_t begin, size_t end) {
            std::string scratch;
            for (size_t at = begin; at < end; ++at) {
                if (const std::string_view name = nodeName(m_graph, nodes[at], scratch); !Uuid::parseCanonical(name))
                    names[at] = NameParts::of(name);
            }
        });
        QHash<QString, uint32_t> uses;
        for (const Index at : positionsBy(nodes.size(), [&](Index one) {
                 return std::tie(names[one].words, m_graph.uuid({Kind::Node, nodes[one]}));
             })) {
            m_nodes.push_back(nodes[at]);
            // Many spellings of one firm do not make its name a common one.
            const bool isNew = m_names.empty() || m_names.back().words != names[at].words;
            for (const QString& word : std::as_const(m_names.emplace_back(std::move(names[at])).words))
                uses[word] += isNew;
        }
        for (NameParts& name : m_names) {
            for (const QString& word : std::as_const(name.words))
                name.uses.push_back(uses.value(word));
        }
    }

    void readTraits()
    {
        absl::flat_hash_map<Name, size_t> counts;
        for (const Index node : m_nodes) {
            const ContentView content = m_graph.content({Kind::Node, node});
            const Name nameKey = nameKeyOf(content);
            for (const auto& [key, value] : content)
                counts[key] += key != nameKey && value.kind() != ValueKind::Float;
        }
        for (const auto& [key, count] : counts) {
            if (count > 1 && !isProvenanceKey(key) && key != otherNamesKey() && key != evidence::source() &&
                key != evidence::note() && key != evidence::status())
                m_traits.push_back({key});
        }
        std::sort(m_traits.begin(), m_traits.end(), [&](const Trait& a, const Trait& b) {
            return std::pair(counts[b.key], a.key.text()) < std::pair(counts[a.key], b.key.text());
        });
        m_traits.resize(std::min<size_t>(m_traits.size(), std::numeric_limits<uint32_t>::digits));
        parallelTasks(m_traits.size(), [this](size_t at, size_t) { m_traits[at].read(m_graph, m_nodes); });
    }

    /// A birth date mostly agrees between records of one name and a row number never does, so only the first counts
    /// against a pair that differs in it.
    void learnAgreement()
    {
        for (Trait& trait : m_traits) {
            double compared = 4;
            double agreed = 2;
            for (size_t record = 1; record < m_names.size(); ++record) {
                if (trait.holders[record] > 0 && trait.holders[record - 1] > 0 && !m_names[record].words.isEmpty() &&
                    m_names[record].words == m_names[record - 1].words) {
                    ++compared;
                    agreed += trait.texts[record] == trait.texts[record - 1];
                }
            }
            trait.agreement = agreed / compared;
        }
    }

    /// Pairs of records that share a key, in number no more than a few for each key of each record.
    std::vector<uint64_t> candidates() const
    {
        constexpr size_t longestWeakRun = 8;
        constexpr int shardBits = 8;
        std::vector<std::vector<Keyed>> shards(1 << shardBits);
        for (Index record = 0; record < m_names.size(); ++record) {
            const auto add = [&](uint64_t key, bool isWeak) {
                shards[key >> (64 - shardBits)].push_back({(key & ~uint64_t(1)) | uint64_t(isWeak), record});
            };
            m_names[record].forEachKey(add);
            for (size_t at = 0; at < m_traits.size(); ++at) {
                if (const uint32_t holders = m_traits[at].holders[record]; holders > 1 && holders <= longestWeakRun)
                    add(hashBytes(m_traits[at].texts[record], at + 1), true);
            }
        }
        std::vector<std::vector<uint64_t>> found(shards.size());
        parallelTasks(shards.size(), [&](size_t shard, size_t) {
            std::vector<Keyed> keys = std::move(shards[shard]);
            std::sort(keys.begin(), keys.end());
            for (size_t begin = 0, end = 0; begin < keys.size(); begin = end) {
                size_t strongEnd = begin;
                for (; end < keys.size() && keys[end].key >> 1 == keys[begin].key >> 1; ++end)
                    strongEnd += keys[end].key % 2 == 0;
                const bool isLong = end - begin > longestWeakRun;
                const size_t last = isLong ? strongEnd : end;
                const size_t reach = last - begin > 4 * longestWeakRun ? 1 : last - begin;
                for (size_t one = begin; one < last; ++one) {
                    for (size_t other = one + 1; other < std::min(last, one + reach + 1); ++other) {
                        if (const auto [low, high] = std::minmax(keys[one].record, keys[other].record); low != high)
                            found[shard].push_back(uint64_t(low) << 32 | high);
                    }
                }
            }
        });
        std::vector<uint64_t> pairs;
        for (const auto& part : found)
            pairs.insert(pairs.end(), part.begin(), part.end());
        std::sort(pairs.begin(), pairs.end());
        pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
        return pairs;
    }

    std::optional<Suggestion> judge(Index a, Index b) const
    {
        Suggestion pair{m_nodes[a], m_nodes[b], 0, NameLikeness::between(m_names[a], m_names[b], m_names.size())};
        if (pair.names.differsInNumber)
            return std::nullopt;
        double score = pair.names.weight;
        int alike = 0;
        for (size_t at = 0; at < m_traits.size(); ++at) {
            const Trait& trait = m_traits[at];
            if (trait.holders[a] == 0 || trait.holders[b] == 0)
                continue;
            const double share = std::max(std::max(trait.holders[a], trait.holders[b]) - 1, 1U) / trait.count;
            const double support = std::max(std::log2(trait.agreement / share), 0.0);
            const std::string_view text = trait.texts[a];
            const bool agrees = text == trait.texts[b];
            (agrees ? pair.agreeing : pair.differing) |= 1U << at;
            alike += agrees && support > 2;
            // Running numbers and dates are often a digit apart.
            if (agrees)
                score += support;
            else if (text.size() >= 5 && text.back() > '9' && isWithinSlips<std::string_view>(text, trait.texts[b], 1))
                score += support / 2;
            else
                score += std::min(std::log2((1 - trait.agreement) / (1 - trait.chance)), 0.0);
        }
        const Name label = m_graph.version({Kind::Node, pair.first}).type();
        const Name otherLabel = m_graph.version({Kind::Node, pair.second}).type();
        score -= label != otherLabel && !label.isEmpty() && !otherLabel.isEmpty() ? 1.5 : 0;
        pair.score = float(score);
        // A household shares a surname and an address.
        constexpr int leastAlikeWithoutName = 3;
        return pair.score >= leastSuggestedScore &&
                       (pair.names.level >= NameLikeness::Level::Alike || alike >= leastAlikeWithoutName)
                   ? std::optional(pair)
                   : std::nullopt;
    }

    const Snapshot& m_graph;
    std::vector<Index> m_nodes; // by record, as are the names
    std::vector<NameParts> m_names;
    std::vector<Trait> m_traits;
};

} // namespace

Result<Suggestions> Suggestions::of(const SnapshotPtr& graph, ProgressSpan progress)
{
    Suggestions found{graph};
    SKEIN_TRY(DuplicateFinder(*graph).find(found, progress));
    const std::set<NodePair> apart = pairsKeptApart(*graph);
    std::erase_if(found.pairs,
                  [&](const Suggestion& pair) { return apart.contains(std::minmax(pair.first, pair.second)); });
    std::vector<Index> degrees(graph->indexLimit(Kind::Node));
    graph->forEachLive(Kind::Edge, [&](const Version& edge) {
        ++degrees[edge.from];
        ++degrees[edge.to];
    });
    for (Suggestion& pair : found.pairs) {
        if (degrees[pair.second] > degrees[pair.first])
            std::swap(pair.first, pair.second);
    }
    std::stable_sort(found.pairs.begin(), found.pairs.end(),
                     [](const auto& a, const auto& b) { return a.score > b.score; });
    return found;
}

QString Suggestions::reasonsFor(const Suggestion& pair) const
{
    QStringList reasons{pair.names.describe()};
    for (const auto& [bits, wording] :
         {std::pair(pair.agreeing, QObject::tr("The same %1")), {pair.differing, QObject::tr("Different %1")}}) {
        QStringList keys;
        for (uint32_t left = bits; left != 0; left &= left - 1)
            keys << displayKey(compared[size_t(std::countr_zero(left))]);
        reasons << (keys.isEmpty() ? QString() : wording.arg(keys.join(", ")));
    }
    reasons.removeAll(QString());
    return reasons.join(". ") + u'.';
}

} // namespace skein
