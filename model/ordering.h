#pragma once

#include "storage/graph/snapshot.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace skein {

/// The positions below `count` in the order of their keys. Equal ones keep their order.
template <class Key, class Compare = std::less<>>
std::vector<Index> positionsBy(size_t count, const Key& key, Compare isBefore = {})
{
    std::vector<Index> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return isBefore(key(a), key(b)); });
    return order;
}

} // namespace skein
