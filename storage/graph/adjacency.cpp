#include "storage/graph/adjacency.h"

#include <numeric>

namespace skein {
namespace {

template <class Visit>
void forEachEnd(const Column<Version>& edges, size_t first, const Visit& visit)
{
    for (auto index = Index(first); index < edges.size(); ++index) {
        const Version& edge = edges[index];
        if (edge.deleted)
            continue;
        visit(edge.from, index);
        if (edge.to != edge.from)
            visit(edge.to, index);
    }
}

} // namespace

void Adjacency::catchUp(const Column<Version>& edges, size_t nodeCount)
{
    if (edges.size() == m_covered)
        return;
    constexpr size_t mostRecent = 65536;
    const size_t waiting = m_recent ? m_recent->size() : 0;
    if (!m_rows || waiting + 2 * (edges.size() - m_covered) > mostRecent) {
        rebuild(edges, nodeCount);
    } else {
        auto recent = m_recent ? *m_recent : std::vector<Entry>();
        forEachEnd(edges, m_covered, [&](Index node, Index version) { recent.emplace_back(node, version); });
        const auto added = recent.begin() + ptrdiff_t(waiting);
        std::sort(added, recent.end());
        std::inplace_merge(recent.begin(), added, recent.end());
        m_recent = std::make_shared<const std::vector<Entry>>(std::move(recent));
    }
    m_covered = edges.size();
}

void Adjacency::rebuild(const Column<Version>& edges, size_t nodeCount)
{
    auto rows = std::make_shared<Rows>();
    // Counted two places along, so that filling leaves each start in its right place.
    rows->starts.assign(nodeCount + 2, 0);
    forEachEnd(edges, 0, [&](Index node, Index) { ++rows->starts[node + 2]; });
    std::partial_sum(rows->starts.begin(), rows->starts.end(), rows->starts.begin());
    rows->versions.resize(rows->starts.back());
    forEachEnd(edges, 0, [&](Index node, Index version) { rows->versions[rows->starts[node + 1]++] = version; });
    rows->starts.pop_back();
    m_rows = std::move(rows);
    m_recent.reset();
}

} // namespace skein
