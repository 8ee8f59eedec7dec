#pragma once

#include "storage/graph/snapshot.h"
#include "storage/graph/version_set.h"

#include <map>
#include <set>

namespace skein {

/// What had arrived from each writer at one moment, in a form that any device can apply. A file that comes
/// later stays outside it, even if its records are older.
class Frontier {
public:
    /// Versions that travelled together, so that nothing of their writer can still arrive between them.
    struct Batch {
        std::shared_ptr<const VersionSet> versions;
        bool isOneShard = false;
    };

    static Frontier of(const Snapshot& graph, const std::vector<Batch>& batches);
    /// Nothing if the bytes are damaged or from a newer Skein.
    static std::optional<Frontier> fromBytes(std::string_view bytes);
    std::string toBytes() const;

    /// Leaves out everything later than `last`.
    void cutAt(const Snapshot& graph, const Stamp& last);

    SnapshotPtr applyTo(const Snapshot& graph) const;
    /// False if `applied` is not quite the graph of that moment, because this device lacks some versions.
    bool isMetBy(const Snapshot& applied) const;

private:
    using Tick = std::pair<Micros, uint64_t>;
    using Spans = std::vector<std::pair<Tick, Tick>>;
    /// A writer's number, and which of its files' kinds and shards.
    using Stream = std::pair<uint32_t, uint32_t>;

    static Stream streamOf(const Snapshot& graph, Kind kind, const Version& version, bool isOneShard);
    bool holds(Stream stream, Tick tick) const;

    std::map<Stream, Spans> m_streams;
    std::set<uint64_t> m_partialTransactions;
    uint64_t m_fingerprint = 0;
};

} // namespace skein
