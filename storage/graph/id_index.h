#pragma once

#include "storage/graph/column.h"
#include "storage/graph/uuid.h"

namespace skein {

/// Numbers ids densely in order of arrival. A hash table on Columns, so that snapshots share it too.
class IdIndex {
public:
    IdIndex() { m_slots.growTo(minimumSlots, {}); }

    size_t size() const { return m_ids.size(); }
    const Uuid& operator[](Index index) const { return m_ids[index]; }
    Index find(const Uuid& id) const { return m_slots[slotFor(id, id.hash())].position - 1; }

    /// The id's index; size() grows if it is new.
    Index add(const Uuid& id)
    {
        const uint32_t hash = id.hash();
        const size_t slot = slotFor(id, hash);
        if (const Index position = m_slots[slot].position)
            return position - 1;
        m_ids.append(id);
        m_slots.edit(slot) = {hash, Index(size())};
        if (size() * 3 > m_slots.size() * 2)
            reserve(size());
        return Index(size() - 1);
    }
    void reserve(size_t count);
    /// Starts fetching the id's slot. Look-ups wait on memory, so callers with many ask some way ahead.
    void prefetch(const Uuid& id) const { m_slots.prefetch(id.hash() & (m_slots.size() - 1)); }
    /// The second step, once the slot is near: starts fetching the id that it most likely holds.
    Index prefetchLikely(const Uuid& id) const
    {
        const uint32_t hash = id.hash();
        size_t at = hash & (m_slots.size() - 1);
        while (m_slots[at].position != 0 && m_slots[at].hash != hash)
            at = (at + 1) & (m_slots.size() - 1);
        m_ids.prefetch(m_slots[at].position - 1);
        return m_slots[at].position - 1;
    }
    void prefetchAt(Index index) const { m_ids.prefetch(index); }
    void freeze()
    {
        m_ids.freeze();
        m_slots.freeze();
    }

private:
    struct Slot {
        uint32_t hash = 0;
        Index position = 0; // the index plus one
    };
    static constexpr size_t minimumSlots = Column<Slot>::blockSize;

    size_t slotFor(const Uuid& id, uint32_t hash) const
    {
        const size_t mask = m_slots.size() - 1;
        for (size_t at = hash & mask;; at = (at + 1) & mask) {
            const Slot slot = m_slots[at];
            if (slot.position == 0 || (slot.hash == hash && m_ids[slot.position - 1] == id))
                return at;
        }
    }

    Column<Uuid> m_ids;
    Column<Slot> m_slots;
};

} // namespace skein
