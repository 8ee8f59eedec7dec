#pragma once

#include "storage/folder/record_batch.h"
#include "storage/graph/erasures.h"
#include "storage/graph/graph_builder.h"
#include "storage/graph/version_set.h"

#include <mutex>
#include <thread>

namespace skein {

/// A folder's graph in memory, fed by the threads that read files and that commit.
class SharedGraph {
public:
    /// Set before anything is merged.
    Erasures erasures;

    /// `recordAt(position)` makes each record. Returns how many were new; `merged` hears of them all.
    template <class RecordAt, class ChangeAt>
    size_t merge(size_t count, const ChangeAt& changeAt, const RecordAt& recordAt, VersionSet* merged = nullptr)
    {
        const std::lock_guard lock(m_builderMutex);
        return add(count, changeAt, recordAt, merged);
    }

    /// Merges the records if `save` succeeds. Many are merged while it waits for the disk, and taken back if it fails.
    template <class RecordAt, class ChangeAt, class Save>
    Status mergeIfSaved(size_t count, const ChangeAt& changeAt, const RecordAt& recordAt, const Save& save)
    {
        constexpr size_t fewestOverlapped = 20'000;
        if (count < fewestOverlapped) {
            SKEIN_TRY(save());
            merge(count, changeAt, recordAt);
            return {};
        }
        const std::lock_guard lock(m_builderMutex);
        m_builder.snapshot(); // so that the copy below shares only blocks that are no longer written
        GraphBuilder before = m_builder;
        Status saved;
        std::thread saver([&] { saved = save(); });
        PerKind<size_t> counts;
        for (size_t position = 0; position < count; ++position)
            ++counts[changeAt(position).kind];
        for (const Kind kind : allKinds)
            m_builder.reserve(kind, counts[kind]);
        add(count, changeAt, recordAt, nullptr);
        saver.join();
        if (!saved)
            m_builder = std::move(before);
        return saved;
    }

    size_t merge(const RecordBatch& batch, VersionSet* merged = nullptr)
    {
        return merge(
            batch.records.size(), [&](size_t at) -> const Change& { return batch.records[at].change; },
            [&](size_t at) -> const Record& { return batch.records[at]; }, merged);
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
    template <class RecordAt, class ChangeAt>
    size_t add(size_t count, const ChangeAt& changeAt, const RecordAt& recordAt, VersionSet* merged)
    {
        size_t added = 0;
        m_builder.addEach(count, changeAt, [&](size_t position) {
            const auto [version, isNew] =
                erasures.cutOffs.empty() ? m_builder.add(recordAt(position)) : addErased(recordAt(position));
            added += isNew;
            if (merged)
                merged->add(changeAt(position).kind, version);
        });
        return added;
    }

    GraphBuilder::Added addErased(Record record)
    {
        erasures.apply(record);
        return m_builder.add(record);
    }

    std::mutex m_builderMutex;
    GraphBuilder m_builder;
    mutable std::mutex m_snapshotMutex;
    SnapshotPtr m_snapshot = m_builder.snapshot();
};

} // namespace skein
