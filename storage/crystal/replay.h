#pragma once

#include "storage/crystal/entity.h"
#include "storage/crystal/wal.h"
#include "storage/fileset/file_set.h"

namespace skein::crystal {

/// Works out what is left when a log's transactions are applied over older entities.
class Replay {
public:
    /// Returns the records that cannot be read. Their transactions are left out.
    std::vector<Notice> parse(std::span<const WalRecord> records);

    /// Whether the log may change or remove an older entity. Pass those that it may to hold().
    bool touches(const Change& change) const;
    void hold(const Entity& entity) { m_held.entities.emplace_back(entity).keepIn(m_held.bytes); }
    std::vector<Uuid> deletedVertices() const;
    size_t count(Kind kind) const { return m_ids[kind].size(); }

    /// Visits the last state of every held or logged entity, given the transactions after `lsn`.
    void finish(uint64_t lsn, const std::function<void(const Entity&)>& visit) const;

private:
    struct Logged {
        const Entity* entity;
        uint64_t transaction;
        Index id; // in m_ids
    };

    void note(std::span<const Entity> entities, std::span<const WalRecord> records);

    std::vector<EntityBatch> m_batches;
    std::vector<Logged> m_logged;
    PerKind<IdIndex> m_ids;
    IdIndex m_deletedVertices;
    EntityBatch m_held;
};

} // namespace skein::crystal
