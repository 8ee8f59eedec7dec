#include "model/duplicates/suggestions.h"

#include "model/display/display_text.h"
#include "model/display/evidence.h"
#include "model/duplicates/merging.h"
#include "model/find/text_folding.h"
#include "model/selection.h"
#include "model/table/sort_keys.h"
#include "model/table/table_column.h"
#include "storage/exchange/provenance.h"
#include "storage/exchange/story/passage.h"
#include "storage/parallel.h"

#include <QtEndian>
#include <absl/container/flat_hash_map.h>
#include <bit>
#include <numeric>

namespace skein {

namespace {

constexpr float leastSuggestedScore = 5;

/// One property of every record.
struct Trait {
    struct Spelling {
        std::string text;
        uint32_t holders = 0;
    };

    Name key;

    std::vector<Spelling> spellings = {{}}; // the first is for the records that lack it
    std::vector<uint32_t> spellingOf = {};
    double count = 0;
    double chance = 0;    // that two records agree
    double agreement = 0; // of records with the same name

    const Spelling& operator[](size_t record) const { return spellings[spellingOf[record]]; }

    /// `records` gives the record of each of `nodes`.
    void read(const Snapshot& graph, std::span<const Index> nodes, std::span<const Index> records)
    {
        constexpr size_t longest = 200;
        spellingOf.resize(nodes.size());
        absl::flat_hash_map<std::string, uint32_t> numbers;
        std::string text;
        for (size_t at = 0; at < nodes.size(); ++at) {
            const ValueView value = graph.content({Kind::Node, nodes[at]}).find(key).value_or(ValueView());
            const ValueView first =
                value.kind() == ValueKind::Several && !value.text().empty() ? value.items()[0] : value;
            text.clear();
            if (first.kind() == ValueKind::Integer)
                text = std::to_string(first.toInteger());
            else if (isSpelledAsText(first.kind()) && first.text().size() <= longest)
                appendFolded(text, first.text());
            std::erase_if(text, [](char letter) { return letter == ' ' || letter == ',' || letter == '-'; });
            if (text.empty())
                continue;
            const auto [number, isNew] = numbers.try_emplace(text, uint32_t(spellings.size()));
            if (isNew)
                spellings.push_back({text});
            spellingOf[records[at]] = number->second;
            chance += 2.0 * spellings[number->second].holders++;
            ++count;
        }
        chance /= std::max(count * count, 1.0);
    }
};

/// Two numbers in one, which sorts by the first.
uint64_t joinedNumbers(uint32_t first, uint32_t second)
{
    return uint64_t(first) << 32 | second;
}

/// Numbers that several threads add to numbered heaps.
class NumberHeaps {
public:
    static constexpr int bits = 10;
    static constexpr size_t count = size_t(1) << bits;

    void add(size_t worker, size_t heap, uint64_t number) { m_parts[worker * count + heap].push_back(number); }
    std::vector<uint64_t> takeSorted(size_t heap)
    {
        std::vector<uint64_t> all;
        for (size_t at = heap; at < m_parts.size(); at += count) {
            const std::vector<uint64_t> part = std::move(m_parts[at]);
            all.insert(all.end(), part.begin(), part.end());
        }
        std::sort(all.begin(), all.end());
        return all;
    }

private:
    std::vector<std::vector<uint64_t>> m_parts{workerCount() * count};
};

class DuplicateFinder {
public:
    explicit DuplicateFinder(const Snapshot& graph) : m_graph(graph) {}

    Status find(Suggestions& found, ProgressSpan progress)
    {
        std::vector<Index> nodes = liveIndices(m_graph, Kind::Node);
        if (holdsStory(m_graph))
            std::erase_if(nodes, [&](Index node) { return isPassage(m_graph.content({Kind::Node, node})); });
        const std::vector<Index> records = readNames(nodes);
        countWordUses();
        SKEIN_TRY(progress.check());
        readTraits(nodes, records);
        learnAgreement();
        SKEIN_TRY(progress.check());

        NumberHeaps candidates = pairsSharingAKey();
        std::vector<std::vector<Suggestion>> parts(NumberHeaps::count);
        parallelTasks(parts.size(), [&](size_t heap, size_t) {
            std::vector<uint64_t> pairs = candidates.takeSorted(heap);
            pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
            for (size_t at = 0; at < pairs.size() && !progress.isCancelled(); ++at) {
                if (const auto suggestion = judge(Index(pairs[at] >> 32), Index(pairs[at])))
                    parts[heap].push_back(*suggestion);
            }
        });
        for (const auto& part : parts)
            found.pairs.insert(found.pairs.end(), part.begin(), part.end());
        for (const Trait& trait : m_traits)
            found.compared.push_back(trait.key);
        return progress.check();
    }

private:
    /// Records are in the order of their names, so that neighbours in a long run of one key are the most alike.
    /// Returns the record of each node.
    std::vector<Index> readNames(std::span<const Index> nodes)
    {
        std::vector<NameParts> names(nodes.size());
        parallelSlices(nodes.size(), 4096, [&](size_t begin, size_t end) {
            std::string scratch;
            for (size_t at = begin; at < end; ++at) {
                if (const std::string_view name = nodeName(m_graph, nodes[at], scratch); !Uuid::parseCanonical(name))
                    names[at] = NameParts::of(name);
            }
        });
        std::vector<Index> order(nodes.size());
        std::iota(order.begin(), order.end(), 0);
        const auto keyOf = [&](std::string& out, Index at) {
            names[at].appendSortKey(out);
            out += '\1';
            out += packing::bytesOf(qToBigEndian(quint64(m_graph.uuid({Kind::Node, nodes[at]}).high)));
            out += packing::bytesOf(qToBigEndian(quint64(m_graph.uuid({Kind::Node, nodes[at]}).low)));
        };
        sortByKey(order, keyOf, false);

        std::vector<Index> records(nodes.size());
        m_names.reserve(nodes.size());
        for (const Index at : order) {
            records[at] = Index(m_nodes.size());
            m_nodes.push_back(nodes[at]);
            m_names.push_back(std::move(names[at]));
        }
        return records;
    }

    void countWordUses()
    {
        absl::flat_hash_map<std::u16string_view, uint32_t> numbers;
        std::vector<uint32_t> uses;
        m_repeatsName.resize(m_names.size());
        for (size_t record = 0; record < m_names.size(); ++record) {
            NameParts& name = m_names[record];
            m_repeatsName[record] = record > 0 && !name.words.isEmpty() && name.hasWordsOf(m_names[record - 1]);
            for (qsizetype word = 0; word < name.words.size(); ++word) {
                const std::u16string_view text(name[word].utf16(), size_t(name[word].size()));
                const uint32_t number = numbers.try_emplace(text, uint32_t(uses.size())).first->second;
                uses.resize(numbers.size());
                // Many spellings of one firm do not make its name a common one.
                uses[number] += !m_repeatsName[record];
                name.words[word].uses = number; // until all are counted
            }
        }
        for (NameParts& name : m_names) {
            for (NameParts::Word& word : name.words)
                word.uses = uses[word.uses];
        }
    }

    void readTraits(std::span<const Index> nodes, std::span<const Index> records)
    {
        absl::flat_hash_map<Name, size_t> counts;
        for (const Index node : nodes) {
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
        parallelTasks(m_traits.size(), [&](size_t at, size_t) { m_traits[at].read(m_graph, nodes, records); });
    }

    /// A birth date mostly agrees between records of one name and a row number never does, so only the first counts
    /// against a pair that differs in it.
    void learnAgreement()
    {
        for (Trait& trait : m_traits) {
            double compared = 4;
            double agreed = 2;
            for (size_t record = 1; record < m_names.size(); ++record) {
                if (m_repeatsName[record] && trait.spellingOf[record] != 0 && trait.spellingOf[record - 1] != 0) {
                    ++compared;
                    agreed += trait.spellingOf[record] == trait.spellingOf[record - 1];
                }
            }
            trait.agreement = agreed / compared;
        }
    }

    /// Each is 31 more bits of a key than its heap tells, a bit that says that it is weak, and a record.
    NumberHeaps keysOfRecords() const
    {
        constexpr size_t sliceSize = 4096;
        NumberHeaps keys;
        parallelTasks(sliceCount(m_names.size(), sliceSize), [&](size_t slice, size_t worker) {
            for (size_t record = slice * sliceSize; record < std::min(m_names.size(), (slice + 1) * sliceSize);
                 ++record) {
                const auto add = [&](uint64_t key, bool isWeak) {
                    keys.add(worker, key >> (64 - NumberHeaps::bits),
                             joinedNumbers(uint32_t(key) << 1 | uint32_t(isWeak), Index(record)));
                };
                m_names[record].forEachKey(add);
                for (size_t at = 0; at < m_traits.size(); ++at) {
                    if (const Trait::Spelling& held = m_traits[at][record];
                        held.holders > 1 && held.holders <= longestWeakRun)
                        add(hashBytes(held.text, at + 1), true);
                }
            }
        });
        return keys;
    }

    /// No more than a few for each key of each record, in heaps by their lower record.
    NumberHeaps pairsSharingAKey() const
    {
        NumberHeaps heaps = keysOfRecords();
        NumberHeaps pairs;
        const size_t recordsInHeap = m_names.size() / NumberHeaps::count + 1;
        parallelTasks(NumberHeaps::count, [&](size_t heap, size_t worker) {
            const std::vector<uint64_t> keys = heaps.takeSorted(heap);
            for (size_t begin = 0, end = 0; begin < keys.size(); begin = end) {
                size_t strongEnd = begin;
                for (; end < keys.size() && keys[end] >> 33 == keys[begin] >> 33; ++end)
                    strongEnd += (keys[end] >> 32) % 2 == 0;
                const size_t last = end - begin > longestWeakRun ? strongEnd : end;
                const size_t reach = last - begin > 4 * longestWeakRun ? 1 : last - begin;
                for (size_t one = begin; one < last; ++one) {
                    for (size_t other = one + 1; other < std::min(last, one + reach + 1); ++other) {
                        if (const auto [low, high] = std::minmax({Index(keys[one]), Index(keys[other])}); low != high)
                            pairs.add(worker, low / recordsInHeap, joinedNumbers(low, high));
                    }
                }
            }
        });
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
            if (trait.spellingOf[a] == 0 || trait.spellingOf[b] == 0)
                continue;
            const double share = std::max(std::max(trait[a].holders, trait[b].holders) - 1, 1U) / trait.count;
            const double support = std::max(std::log2(trait.agreement / share), 0.0);
            const std::string_view text = trait[a].text;
            const bool agrees = trait.spellingOf[a] == trait.spellingOf[b];
            (agrees ? pair.agreeing : pair.differing) |= 1U << at;
            alike += agrees && support > 2;
            // Running numbers and dates are often a digit apart.
            if (agrees)
                score += support;
            else if (text.size() >= 5 && text.back() > '9' && isWithinSlips<std::string_view>(text, trait[b].text, 1))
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

    static constexpr size_t longestWeakRun = 8;

    const Snapshot& m_graph;
    std::vector<Index> m_nodes; // by record, as are the names
    std::vector<NameParts> m_names;
    std::vector<bool> m_repeatsName; // of the record before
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
    const std::vector<uint32_t> degrees = nodeDegrees(*graph);
    for (Suggestion& pair : found.pairs) {
        if (degrees[pair.second] > degrees[pair.first])
            std::swap(pair.first, pair.second);
    }
    // The bits of positive floats are in the order of their values.
    std::vector<Index> order(found.pairs.size());
    std::iota(order.begin(), order.end(), 0);
    sortByKey(
        order,
        [&](std::string& out, Index at) { appendNumberSortKey(out, std::bit_cast<uint32_t>(found.pairs[at].score)); },
        true);
    std::vector<Suggestion> sorted(order.size());
    std::ranges::transform(order, sorted.begin(), [&](Index at) { return found.pairs[at]; });
    found.pairs = std::move(sorted);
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

Status Suggestions::writeTable(const ByteSink& sink) const
{
    constexpr size_t pieceSize = 1 << 16;
    // Names and reasons come again and again, and take far longer to word than to look up.
    std::vector<std::string> names(graph->indexLimit(Kind::Node));
    absl::flat_hash_map<std::tuple<uint32_t, uint32_t, uint64_t>, std::string> reasons;
    std::string out;
    for (const Suggestion& pair : pairs) {
        for (const Index node : {pair.first, pair.second}) {
            if (names[node].empty())
                names[node] = displayName(*graph, {Kind::Node, node}).toStdString();
            (out += names[node]) += '\t';
        }
        std::string& reason = reasons[{pair.agreeing, pair.differing, pair.names.descriptionKey()}];
        if (reason.empty())
            reason = onOneLine(reasonsFor(pair), 2000).toStdString();
        (out += reason) += '\n';
        if (out.size() >= pieceSize) {
            SKEIN_TRY(sink(out));
            out.clear();
        }
    }
    return sink(out);
}

} // namespace skein
