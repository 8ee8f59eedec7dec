#include "storage/graph/adjacency.h"
#include "storage/parallel.h"

#include <utility>

namespace skein {
namespace {

template <class Visit>
void forEachEnd(const Column<Version>& edges, size_t first, size_t end, const Visit& visit)
{
    for (auto index = Index(first); index < end; ++index) {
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
        forEachEnd(edges, m_covered, edges.size(),
                   [&](Index node, Index version) { recent.emplace_back(node, version); });
        const auto added = recent.begin() + ptrdiff_t(waiting);
        std::sort(added, recent.end());
        std::inplace_merge(recent.begin(), added, recent.end());
        m_recent = std::make_shared<const std::vector<Entry>>(std::move(recent));
    }
    m_covered = edges.size();
}

void Adjacency::rebuild(const Column<Version>& edges, size_t nodeCount)
{
    // Each share of the edges counts its own ends, and then fills its own stretch of every row.
    constexpr size_t leastShare = 1 << 17;
    constexpr size_t mostShares = 4;
    const size_t shares = std::clamp<size_t>(edges.size() / leastShare, 1, std::min(workerCount(), mostShares));
    std::vector<std::vector<Index>> places(shares, std::vector<Index>(nodeCount));
    const auto inShares = [&](const auto& visit) {
        parallelTasks(shares, [&](size_t share, size_t) {
            forEachEnd(edges, edges.size() * share / shares, edges.size() * (share + 1) / shares,
                       [&, own = places[share].data()](Index node, Index version) { visit(own[node], version); });
        });
    };
    inShares([](Index& count, Index) { ++count; });
    auto rows = std::make_shared<Rows>();
    rows->starts.resize(nodeCount + 1);
    Index total = 0;
    for (size_t node = 0; node < nodeCount; ++node) {
        for (std::vector<Index>& own : places)
            total += std::exchange(own[node], total);
        rows->starts[node + 1] = total;
    }
    rows->versions.resize(total);
    inShares([&](Index& place, Index version) { rows->versions[place++] = version; });
    m_rows = std::move(rows);
    m_recent.reset();
}

} // namespace skein
