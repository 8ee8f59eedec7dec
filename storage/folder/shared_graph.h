#pragma once

#include "storage/folder/record_batch.h"
#include "storage/graph/graph_builder.h"

#include <mutex>

namespace skein {

/// A folder's graph in memory, fed by the threads that read files and that commit.
class SharedGraph {
public:
    /// `recordAt(position)` makes each record. Returns how many were new.
    template <class RecordAt, class ChangeAt>
    size_t merge(size_t count, const ChangeAt& changeAt, const RecordAt& recordAt)
    {
        constexpr size_t lookAhead = 12;
        const std::lock_guard lock(m_builderMutex);
        size_t added = 0;
        for (size_t position = 0; position < count; ++position) {
            if (position + lookAhead < count)
                m_builder.prefetch(changeAt(position + lookAhead), changeAt(position + lookAhead / 2));
            added += m_builder.add(recordAt(position)).isNew;
        }
        return added;
    }
    size_t merge(const RecordBatch& batch)
    {
        return merge(
            batch.records.size(), [&](size_t at) -> const Change& { return batch.records[at].change; },
            [&](size_t at) -> const Record& { return batch.records[at]; });
    }
    template <class Use>
    auto withBuilder(const Use& use)
    {
        const std::lock_guard lock(m_builderMutex);
        return use(m_builder);
    }

    /// Makes what was merged visible.
    SnapshotPtr publish()
    {
        const std::lock_guard builderLock(m_builderMutex);
        SnapshotPtr latest = m_builder.snapshot();
        const std::lock_guard snapshotLock(m_snapshotMutex);
        return m_snapshot = latest;
    }
    SnapshotPtr snapshot() const
    {
        const std::lock_guard lock(m_snapshotMutex);
        return m_snapshot;
    }

private:
    std::mutex m_builderMutex;
    GraphBuilder m_builder;
    mutable std::mutex m_snapshotMutex;
    SnapshotPtr m_snapshot = m_builder.snapshot();
};

} // namespace skein
