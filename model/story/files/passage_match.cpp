#include "model/story/files/passage_match.h"

#include "model/story/files/passage_history.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace skein {

namespace {

std::vector<uint64_t> fileHashesOf(const SourceRecord& record)
{
    std::vector<uint64_t> hashes(record.files.size());
    std::transform(record.files.begin(), record.files.end(), hashes.begin(),
                   [](const SourceFile& file) { return hashBytes(file.name); });
    return hashes;
}

/// Its text when it was recorded, or failing that its latest.
WordPairs recordedPairs(const Snapshot& graph, const SourceRecord::Entry& entry, StorySyntax syntax)
{
    const ElementRef element = graph.find(entry.kind(), entry.id);
    const PassageHistory history(graph, element, syntax);
    if (const Content* recorded = history.find(PassagePart::Text, entry.hashes[PassagePart::Text]))
        return WordPairs(textIn(*recorded, keys::text()));
    return WordPairs(graph.isLive(element) ? passageText(graph.content(element)) : "");
}

} // namespace

PassageMatch::PassageMatch(const StorySource& story, const SourceRecord& incoming, const SourceRecord& base)
    : m_story(story), m_incoming(incoming), m_base(base), m_isCovered(base.files.size(), true)
{
    pairAll();
    if (story.isWhole)
        return;
    findCoveredFiles();
    if (std::count(m_isCovered.begin(), m_isCovered.end(), false) > 0)
        pairAll();
}

bool PassageMatch::isOpen(size_t entry) const
{
    return !m_isTaken[entry] && m_base.entries[entry].hasContent() && m_isCovered[m_base.entries[entry].file];
}

void PassageMatch::pair(size_t piece, size_t entry)
{
    // A script that lost its tag has to become a node.
    if (m_base.entries[entry].role == SourcePiece::Role::Code &&
        m_incoming.entries[piece].role != SourcePiece::Role::Code)
        return;
    m_baseOf[piece] = Index(entry);
    m_isTaken[entry] = true;
}

void PassageMatch::pairBy(const Key& key, bool mustBeUnique, const std::function<bool(size_t)>& isEligible)
{
    using Keyed = std::vector<std::pair<uint64_t, size_t>>;
    const auto keyed = [&](const SourceRecord& record, const auto& isWanted) {
        const std::vector<uint64_t> files = fileHashesOf(record);
        Keyed all;
        for (size_t at = 0; at < record.entries.size(); ++at) {
            if (const uint64_t hash = isWanted(at) ? key(record.entries[at].hashes, files[record.entries[at].file]) : 0)
                all.emplace_back(hash, at);
        }
        std::sort(all.begin(), all.end());
        return all;
    };
    const auto isAlone = [](const Keyed& all, size_t at) {
        return (at == 0 || all[at - 1].first != all[at].first) &&
               (at + 1 == all.size() || all[at + 1].first != all[at].first);
    };
    const Keyed entries = keyed(m_base, [&](size_t at) { return isOpen(at); });
    const Keyed pieces =
        keyed(m_incoming, [&](size_t at) { return isUnpaired(at) && (!isEligible || isEligible(at)); });
    for (size_t piece = 0, entry = 0; piece < pieces.size() && entry < entries.size();) {
        const auto order = pieces[piece].first <=> entries[entry].first;
        if (std::is_eq(order) && (!mustBeUnique || (isAlone(pieces, piece) && isAlone(entries, entry))))
            pair(pieces[piece].second, entries[entry].second);
        piece += std::is_lteq(order);
        entry += std::is_gteq(order);
    }
}

void PassageMatch::pairAll()
{
    using Part = PassagePart;
    m_baseOf.assign(m_incoming.entries.size(), noIndex);
    m_isTaken.assign(m_base.entries.size(), false);
    const auto byParts = [](const std::vector<Part>& parts, bool withFile) -> Key {
        return [parts, withFile](const PassageHashes& hashes, uint64_t file) {
            uint64_t sum = withFile ? file : 0;
            for (const Part part : parts)
                sum += hashes[part];
            return sum;
        };
    };
    // A node group's members share their name, so the closest likeness goes first.
    pairBy(byParts({Part::Name, Part::Text, Part::Others}, true));
    pairBy(byParts({Part::Name, Part::Text, Part::Others}, false));
    pairBy(byParts({Part::Name, Part::Text}, false));
    // Before names, since a renamed passage's old name may have gone to a new one.
    absl::flat_hash_set<uint64_t> names;
    for (const SourceRecord::Entry& entry : m_base.entries)
        names.insert(entry.hashes[Part::Name]);
    pairBy(byParts({Part::Text}, false), true,
           [&](size_t piece) { return !names.contains(m_incoming.entries[piece].hashes[Part::Name]); });
    pairBy(byParts({Part::Name, Part::Others}, true));
    pairBy(byParts({Part::Name, Part::Others}, false));
    pairBy(byParts({Part::Name}, true));
    pairBy(byParts({Part::Name}, false));
    pairBy([](const PassageHashes& hashes,
              uint64_t) { return hashes[Part::Position] ? hashes[Part::Position] + hashes[Part::Text] : 0; },
           true);
    pairBy(byParts({Part::Text}, false), true);
}

void PassageMatch::findCoveredFiles()
{
    std::vector<size_t> counts(m_base.files.size());
    std::vector<size_t> found(m_base.files.size());
    std::vector<size_t> alike(m_base.files.size()); // members of a group, which other files may have the likes of
    for (const SourceRecord::Entry& entry : m_base.entries)
        counts[entry.file] += entry.hasContent();
    for (size_t piece = 0; piece < m_baseOf.size(); ++piece) {
        const SourceRecord::Entry* entry = baseOf(piece);
        const bool isInGroup = findIn(m_story.pieces[piece].content, keys::when()).has_value();
        if (entry &&
            (!isInGroup || entry->hashes[PassagePart::Text] == m_incoming.entries[piece].hashes[PassagePart::Text]))
            ++found[entry->file];
        else if (entry && entry->hashes[PassagePart::Others] == m_incoming.entries[piece].hashes[PassagePart::Others])
            ++alike[entry->file];
    }
    const std::string ifid(keys::ifid().text());
    const bool isSameOneFile =
        m_base.files.size() == 1 && m_base.facts.contains(ifid) && m_incoming.facts.contains(ifid);
    const std::vector<uint64_t> names = fileHashesOf(m_incoming);
    const absl::flat_hash_set<uint64_t> isNamed(names.begin(), names.end());
    for (size_t file = 0; file < counts.size(); ++file)
        m_isCovered[file] = isNamed.contains(hashBytes(m_base.files[file].name)) ||
                            (found[file] > 0 && (isSameOneFile || 2 * (found[file] + alike[file]) > counts[file]));
}

void PassageMatch::pairSimilar(const Snapshot& graph)
{
    // Words that more passages than this have are markup that they all repeat.
    constexpr size_t mostHolders = 3;
    std::vector<std::pair<size_t, WordPairs>> gone;
    absl::flat_hash_map<uint64_t, std::vector<Index>> holders;
    for (size_t entry = 0; entry < m_isTaken.size(); ++entry) {
        if (!isOpen(entry))
            continue;
        for (const uint64_t words :
             gone.emplace_back(entry, recordedPairs(graph, m_base.entries[entry], m_story.syntax)).second.all())
            holders[words].push_back(Index(gone.size() - 1));
    }
    if (gone.empty())
        return;
    absl::flat_hash_map<uint64_t, size_t> uses;
    for (const SourcePiece& piece : m_story.pieces) {
        const WordPairs pairs(textIn(piece.content, keys::text()));
        for (const uint64_t words : pairs.all()) {
            if (holders.contains(words))
                ++uses[words];
        }
    }
    const auto isTelling = [&](uint64_t words) {
        const auto held = holders.find(words);
        return held == holders.end() || (held->second.size() <= mostHolders && uses[words] <= mostHolders);
    };
    const auto tellingCount = [&](const WordPairs& pairs) {
        return double(std::count_if(pairs.all().begin(), pairs.all().end(), isTelling));
    };
    std::vector<double> sizes(gone.size());
    std::transform(gone.begin(), gone.end(), sizes.begin(), [&](const auto& one) { return tellingCount(one.second); });

    std::vector<std::tuple<double, size_t, size_t>> likenesses;
    for (size_t piece = 0; piece < m_baseOf.size(); ++piece) {
        const WordPairs pairs(isUnpaired(piece) ? textIn(m_story.pieces[piece].content, keys::text()) : "");
        std::map<Index, double> shared;
        for (const uint64_t words : pairs.all()) {
            if (const auto held = holders.find(words); held != holders.end() && isTelling(words)) {
                for (const Index holder : held->second)
                    ++shared[holder];
            }
        }
        const double size = tellingCount(pairs);
        const uint64_t position = m_incoming.entries[piece].hashes[PassagePart::Position];
        for (const auto& [holder, count] : shared) {
            const size_t entry = gone[holder].first;
            const bool staysPut = position != 0 && position == m_base.entries[entry].hashes[PassagePart::Position];
            if (const double likeness = 2 * count / (size + sizes[holder]); likeness >= (staysPut ? 0.3 : 0.55))
                likenesses.emplace_back(-likeness, piece, entry);
        }
    }
    std::sort(likenesses.begin(), likenesses.end());
    for (const auto& [likeness, piece, entry] : likenesses) {
        if (isUnpaired(piece) && isOpen(entry))
            pair(piece, entry);
    }
}

size_t PassageMatch::distance() const
{
    constexpr size_t perAdded = 4;
    constexpr size_t perChange = 2;
    size_t total = 0;
    for (size_t piece = 0; piece < m_baseOf.size(); ++piece) {
        const SourceRecord::Entry* entry = baseOf(piece);
        if (!entry) {
            total += perAdded;
            continue;
        }
        const PassageHashes& now = m_incoming.entries[piece].hashes;
        size_t cost = 0;
        for (const PassagePart part : allPassageParts) {
            // Twine gives a position to every passage that lacks one.
            const bool counts = part != PassagePart::Position || (now[part] != 0 && entry->hashes[part] != 0);
            cost += !counts || now[part] == entry->hashes[part] ? 0 : part <= PassagePart::Text ? perChange : 1;
        }
        total += std::min(cost, perAdded);
    }
    for (size_t entry = 0; entry < m_isTaken.size(); ++entry)
        total += isOpen(entry) ? perChange : 0;
    return total;
}

size_t PassageMatch::wordDistance(const Snapshot& graph) const
{
    size_t total = 0;
    for (size_t piece = 0; piece < m_baseOf.size(); ++piece) {
        const SourceRecord::Entry* entry = baseOf(piece);
        if (!entry || entry->hashes[PassagePart::Text] != m_incoming.entries[piece].hashes[PassagePart::Text])
            total += WordPairs(textIn(m_story.pieces[piece].content, keys::text()))
                         .distanceTo(entry ? recordedPairs(graph, *entry, m_story.syntax) : WordPairs({}));
    }
    return total;
}

bool PassageMatch::isThreeWayWith(const PassageMatch& other) const
{
    for (size_t piece = 0; piece < m_baseOf.size(); ++piece) {
        const SourceRecord::Entry* one = baseOf(piece);
        const SourceRecord::Entry* another = other.baseOf(piece);
        for (const PassagePart part : {PassagePart::Name, PassagePart::Text}) {
            const uint64_t filed = m_incoming.entries[piece].hashes[part];
            if (one && another && one->hashes[part] != another->hashes[part] && filed != one->hashes[part] &&
                filed != another->hashes[part])
                return true;
        }
    }
    return false;
}

const SourceRecord* likeliestBase(const Snapshot& graph, const StorySource& story, const SourceRecord& incoming,
                                  std::span<const SourceRecord> records)
{
    std::vector<std::pair<const SourceRecord*, PassageMatch>> nearest;
    size_t least = SIZE_MAX;
    for (const SourceRecord& record : records) {
        PassageMatch match(story, incoming, record);
        const size_t distance = match.distance();
        if (distance < least)
            nearest.clear();
        if (distance <= least)
            nearest.emplace_back(&record, std::move(match));
        least = std::min(least, distance);
    }
    const SourceRecord* best = nullptr;
    const PassageMatch* bestMatch = nullptr;
    std::tuple<size_t, bool, bool> bestRank;
    for (const auto& [record, match] : nearest) {
        // Taking a file for an export that it never was would undo the writer's edits, so an import wins a tie.
        const bool hasSameName = record->name == incoming.name;
        const std::tuple rank(nearest.size() > 1 ? match.wordDistance(graph) : 0, !hasSameName,
                              record->isExport && !hasSameName);
        // The files may be a second writer's, who never saw the later import. The earlier base shows that as a clash.
        if (!best || rank < bestRank || (rank == bestRank && (record->isExport || !match.isThreeWayWith(*bestMatch)))) {
            best = record;
            bestMatch = &match;
            bestRank = rank;
        }
    }
    return best;
}

} // namespace skein
