#pragma once

#include "storage/graph/snapshot.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <set>

namespace skein {

/// Merges records, in any order and any number of times, into snapshots. One thread at a time.
/// A snapshot costs in proportion to what was added since the last.
class GraphBuilder {
public:
    struct Added {
        Index version;
        bool isNew;
    };

    GraphBuilder();
    /// Goes on from a snapshot without touching the builder that made it. Indices keep their meaning.
    explicit GraphBuilder(const SnapshotPtr& base);

    Added add(const Record& record);
    /// For a store with one line of history: the record replaces whichever version is the latest.
    Added addInLine(Record record);
    /// Calls `add(position)` for each of `count` changes in turn, while fetching what the next ones will need.
    template <class ChangeAt, class Add>
    void addEach(size_t count, const ChangeAt& changeAt, const Add& add)
    {
        constexpr size_t lookAhead = 12;
        for (size_t position = 0; position < count; ++position) {
            if (position + lookAhead < count)
                prefetch(changeAt(position + lookAhead), changeAt(position + lookAhead / 2));
            add(position);
        }
    }
    /// The same, with `add(change)`.
    template <class Add>
    void addEach(std::span<const Change> changes, const Add& add)
    {
        addEach(
            changes.size(), [&](size_t at) -> const Change& { return changes[at]; },
            [&](size_t at) { add(changes[at]); });
    }
    void reserve(Kind kind, size_t more);
    /// How many elements have been mentioned, if only as an end of an edge.
    size_t knownCount(Kind kind) const { return m_graph.indexLimit(kind); }
    SnapshotPtr snapshot();

    /// A stamp that beats every one seen so far.
    Stamp nextStamp(Micros now, Name writer) const;
    /// Transactions of which only some records are here, and how many are not.
    std::vector<std::pair<Origin, size_t>> partialTransactions() const;

private:
    void prefetch(const Change& later, const Change& sooner) const;
    Index elementFor(Kind kind, const Uuid& id);
    Index originFor(const Origin& origin);
    Index findRepeat(const Record& record, Index element) const;
    bool isRepeat(const Record& record, Index version) const;
    static uint64_t fingerprint(const Record& record, Index element);
    /// As packing::putBytes() would spell them, followed by `after`.
    const char* keepCounted(std::string_view bytes, std::string_view after = {});
    Index append(const Record& record, Index element);
    void noteKey(const Change& change, Index element);
    bool isFirstUse(Kind kind, Name name);
    void noteNames(const Change& change);
    void countArrival(Index origin);
    void reviseEdgesOfChangedNodes();

    Snapshot m_graph;
    SnapshotPtr m_published;
    absl::flat_hash_map<Origin, Index> m_originIndices;
    Index m_recentOrigin = noIndex;
    std::vector<size_t> m_arrivals; // by origin
    std::set<Index> m_partial;
    PerKind<absl::flat_hash_map<uint64_t, Index>> m_losers; // by fingerprint, to recognise repeats
    PerKind<std::vector<bool>> m_knownKeys;                 // by name number
    std::vector<Index> m_nodesChanged;                      // came or went since the last snapshot
    std::pair<Micros, uint64_t> m_greatest{std::numeric_limits<Micros>::min(), 0};
};

} // namespace skein
