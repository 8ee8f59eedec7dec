#pragma once

#include "storage/graph/element.h"

#include <numeric>
#include <span>
#include <vector>

namespace skein {

/// Items listed by the number of their bucket, in one block of memory. Within a bucket they keep their order.
template <class Item>
class Buckets {
public:
    Buckets() = default;

    /// `forEach(put)` is called twice, and must both times call `put(bucket, item)` for the same items.
    template <class ForEach>
    Buckets(size_t count, const ForEach& forEach) : m_starts(count + 2)
    {
        // Counted two places along, so that filling leaves each start in its right place.
        forEach([starts = m_starts.data()](size_t bucket, const Item&) { ++starts[bucket + 2]; });
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        m_items.resize(m_starts.back());
        forEach([starts = m_starts.data(), items = m_items.data()](size_t bucket, const Item& item) {
            items[starts[bucket + 1]++] = item;
        });
        m_starts.pop_back();
    }

    std::span<const Item> operator[](size_t bucket) const
    {
        return {m_items.data() + m_starts[bucket], m_items.data() + m_starts[bucket + 1]};
    }
    std::span<Item> operator[](size_t bucket)
    {
        return {m_items.data() + m_starts[bucket], m_items.data() + m_starts[bucket + 1]};
    }
    size_t count() const { return m_starts.size() - 1; }
    const std::vector<Item>& all() const& { return m_items; }
    std::vector<Item> all() && { return std::move(m_items); }

private:
    std::vector<Index> m_starts{0};
    std::vector<Item> m_items;
};

} // namespace skein
