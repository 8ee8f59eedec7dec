#pragma once

#include "storage/graph/element_table.h"

#include <algorithm>

namespace skein {

/// The edge versions that touch each node. Listing versions rather than edges makes one index serve every
/// moment in history. Most are in compressed rows; recent ones wait in a short sorted list.
class Adjacency {
public:
    /// Takes in the versions added since the last call.
    void catchUp(const Column<Version>& edges, size_t nodeCount);

    template <class Visit>
    void forEachVersion(Index node, const Visit& visit) const
    {
        if (m_rows && size_t(node) + 1 < m_rows->starts.size()) {
            for (Index at = m_rows->starts[node]; at < m_rows->starts[node + 1]; ++at)
                visit(m_rows->versions[at]);
        }
        if (!m_recent)
            return;
        for (auto at = std::lower_bound(m_recent->begin(), m_recent->end(), Entry(node, 0));
             at != m_recent->end() && at->first == node; ++at)
            visit(at->second);
    }

private:
    struct Rows {
        std::vector<Index> starts;
        std::vector<Index> versions;
    };
    using Entry = std::pair<Index, Index>;

    void rebuild(const Column<Version>& edges, size_t nodeCount);

    std::shared_ptr<const Rows> m_rows;
    std::shared_ptr<const std::vector<Entry>> m_recent;
    size_t m_covered = 0;
};

} // namespace skein
