#pragma once

#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"

#include <random>

namespace skein::test {

/// Seeded edits with every kind of value, and the ids, labels and keys that formats find awkward.
class RandomEdits {
public:
    explicit RandomEdits(unsigned seed) : m_chance(seed) {}

    ChangeSet next(const Snapshot& graph, int count);

private:
    template <class List>
    auto pick(const List& choices)
    {
        return choices[m_chance() % choices.size()];
    }
    Content content(bool withLabels);

    std::mt19937 m_chance;
};

/// Like dump(), but blind to the order of properties and, if asked, to the ids of edges without any.
QStringList comparable(const Snapshot& graph, bool withPlainEdgeIds = true);

} // namespace skein::test
