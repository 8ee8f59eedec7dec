#include "storage/graph/id_index.h"

#include <bit>

namespace skein {

void IdIndex::reserve(size_t count)
{
    const size_t wanted = std::bit_ceil(count * 3 / 2 + 1);
    if (wanted <= m_slots.size())
        return;
    Column<Slot> grown;
    grown.growTo(wanted, {});
    for (size_t old = 0; old < m_slots.size(); ++old) {
        const Slot slot = m_slots[old];
        if (slot.position == 0)
            continue;
        size_t at = slot.hash & (wanted - 1);
        while (grown[at].position != 0)
            at = (at + 1) & (wanted - 1);
        grown.edit(at) = slot;
    }
    m_slots = std::move(grown);
}

} // namespace skein
