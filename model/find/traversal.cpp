#include "model/find/traversal.h"
#include "model/display/display_text.h"
#include "storage/wording.h"

#include <map>
#include <set>

#include <absl/container/flat_hash_map.h>
#include <cmath>
#include <queue>

namespace skein {

namespace {

constexpr uint32_t unreached = UINT32_MAX;

/// Visits the node that each allowed edge leads to, and the edge.
template <class Visit>
void forEachStep(const Snapshot& graph, Index node, const Walk& walk, const Visit& visit)
{
    graph.forEachEdgeOf(node, [&](const Version& edge) {
        const bool goesThatWay = walk.direction == Walk::Direction::Both || edge.undirected ||
                                 (walk.direction == Walk::Direction::Out ? edge.from : edge.to) == node;
        if (goesThatWay && (walk.types.empty() || std::count(walk.types.begin(), walk.types.end(), edge.type()) > 0))
            visit(edge.from == node ? edge.to : edge.from, edge.element);
    });
}

Walk backwards(Walk walk)
{
    if (walk.direction != Walk::Direction::Both)
        walk.direction = walk.direction == Walk::Direction::Out ? Walk::Direction::In : Walk::Direction::Out;
    return walk;
}

/// A breadth-first search that grows a level at a time.
class Wave {
public:
    Wave(const Snapshot& graph, Index start, Walk walk)
        : distances(graph.indexLimit(Kind::Node), unreached), reached{{start, noIndex, 0}}, m_graph(graph),
          m_walk(std::move(walk))
    {
        distances[start] = 0;
    }

    std::span<const Reached> front() const { return std::span(reached).subspan(m_frontStart); }

    Status grow(ProgressSpan progress)
    {
        ++depth;
        const size_t end = reached.size();
        for (size_t at = std::exchange(m_frontStart, end); at < end; ++at) {
            SKEIN_TRY(progress.check());
            forEachStep(m_graph, reached[at].node, m_walk, [&](Index node, Index edge) {
                if (distances[node] == unreached) {
                    distances[node] = depth;
                    reached.push_back({node, edge, depth});
                }
            });
        }
        return {};
    }
    Status growFully(ProgressSpan progress)
    {
        while (depth < m_walk.depth && !front().empty())
            SKEIN_TRY(grow(progress));
        return {};
    }

    std::vector<uint32_t> distances;
    std::vector<Reached> reached;
    uint32_t depth = 0;

private:
    const Snapshot& m_graph;
    Walk m_walk;
    size_t m_frontStart = 0;
};

/// Lists paths, taking only steps from which the end is near enough.
struct PathLister {
    const Snapshot& graph;
    const Walk& walk;
    const std::vector<uint32_t>& stepsToEnd;
    size_t most;
    ProgressSpan progress;
    Paths paths = {};
    absl::flat_hash_map<Index, std::vector<Index>> steps = {};

    /// Those nearest the end come first. They are remembered, since every path may pass through one hub.
    const std::vector<Index>& stepsFrom(Index node)
    {
        const auto [entry, isNew] = steps.try_emplace(node);
        std::vector<Index>& nodes = entry->second;
        if (isNew) {
            forEachStep(graph, node, walk, [&](Index next, Index) {
                if (stepsToEnd[next] != unreached)
                    nodes.push_back(next);
            });
            std::ranges::sort(nodes, {}, [&](Index next) { return std::pair(stepsToEnd[next], next); });
            nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
        }
        return nodes;
    }

    Status addThoseOfLength(Index from, uint32_t length)
    {
        std::vector<bool> isOnPath(stepsToEnd.size());
        std::vector<Index> path;
        std::vector<std::pair<Index, uint32_t>> waiting{{from, 0}};
        while (!waiting.empty() && !paths.isCapped) {
            SKEIN_TRY(progress.check());
            const Index node = waiting.back().first;
            const uint32_t depth = waiting.back().second;
            waiting.pop_back();
            for (; path.size() > depth; path.pop_back())
                isOnPath[path.back()] = false;
            path.push_back(node);
            isOnPath[node] = true;
            if (stepsToEnd[node] == 0) {
                paths.isCapped = depth == length && paths.found.size() == most;
                if (depth == length && !paths.isCapped)
                    paths.found.push_back(path);
                continue;
            }
            const auto known = std::ptrdiff_t(waiting.size());
            for (const Index next : stepsFrom(node)) {
                if (stepsToEnd[next] >= length - depth)
                    break;
                if (!isOnPath[next])
                    waiting.emplace_back(next, depth + 1);
            }
            std::sort(waiting.begin() + known, waiting.end(), std::greater());
        }
        return {};
    }
};

} // namespace

Result<std::vector<Reached>> breadthFirst(const Snapshot& graph, Index start, const Walk& walk, ProgressSpan progress)
{
    Wave wave(graph, start, walk);
    SKEIN_TRY(wave.growFully(progress));
    wave.reached.erase(wave.reached.begin());
    return std::move(wave.reached);
}

Result<std::vector<Reached>> depthFirst(const Snapshot& graph, Index start, const Walk& walk, ProgressSpan progress)
{
    std::vector<uint32_t> shallowest(graph.indexLimit(Kind::Node), unreached);
    // Under a limit, a node first met far down may lead further when it is met again nearer.
    const auto isWorthAVisit = [&](Index node, uint32_t depth) {
        return shallowest[node] == unreached || (walk.depth != UINT32_MAX && depth < shallowest[node]);
    };
    std::vector<Reached> reached;
    for (std::vector<Reached> waiting{{start, noIndex, 0}}; !waiting.empty();) {
        SKEIN_TRY(progress.check());
        const Reached next = waiting.back();
        waiting.pop_back();
        if (!isWorthAVisit(next.node, next.depth))
            continue;
        if (std::exchange(shallowest[next.node], next.depth) == unreached && next.node != start)
            reached.push_back(next);
        if (next.depth == walk.depth)
            continue;
        const auto known = std::ptrdiff_t(waiting.size());
        forEachStep(graph, next.node, walk, [&](Index node, Index edge) {
            if (isWorthAVisit(node, next.depth + 1))
                waiting.push_back({node, edge, next.depth + 1});
        });
        std::reverse(waiting.begin() + known, waiting.end());
    }
    return reached;
}

Result<Paths> shortestPaths(const Snapshot& graph, Index from, Index to, const Walk& walk, size_t most,
                            ProgressSpan progress)
{
    const Walk back = backwards(walk);
    Wave outward(graph, from, walk);
    Wave inward(graph, to, back);
    std::vector<Index> onPaths(from == to ? 1 : 0, from);
    while (onPaths.empty()) {
        Wave& smaller = outward.front().size() <= inward.front().size() ? outward : inward;
        if (smaller.front().empty() || outward.depth + inward.depth == walk.depth)
            return Paths();
        SKEIN_TRY(smaller.grow(progress));
        for (const Reached& step : smaller.front()) {
            if (outward.distances[step.node] != unreached && inward.distances[step.node] != unreached)
                onPaths.push_back(step.node);
        }
    }
    // From where the waves met, back to the start.
    std::vector<uint32_t>& stepsToEnd = inward.distances;
    for (size_t at = 0; at < onPaths.size(); ++at) {
        const Index node = onPaths[at];
        forEachStep(graph, node, back, [&](Index earlier, Index) {
            if (node != from && outward.distances[earlier] == outward.distances[node] - 1 &&
                stepsToEnd[earlier] == unreached) {
                stepsToEnd[earlier] = stepsToEnd[node] + 1;
                onPaths.push_back(earlier);
            }
        });
    }
    PathLister lister{graph, walk, stepsToEnd, most, progress};
    SKEIN_TRY(lister.addThoseOfLength(from, stepsToEnd[from]));
    return std::move(lister.paths);
}

Result<Paths> allPaths(const Snapshot& graph, Index from, Index to, const Walk& walk, size_t most,
                       ProgressSpan progress)
{
    Wave inward(graph, to, backwards(walk));
    SKEIN_TRY(inward.growFully(progress));
    PathLister lister{graph, walk, inward.distances, most, progress};
    const auto longest = uint32_t(std::min<size_t>(walk.depth, inward.reached.size() - 1));
    for (uint32_t length = inward.distances[from]; length <= longest && !lister.paths.isCapped; ++length)
        SKEIN_TRY(lister.addThoseOfLength(from, length));
    return std::move(lister.paths);
}

Result<WeightedPath> lightestPath(const Snapshot& graph, Index from, Index to, const Walk& walk, Name weight,
                                  ProgressSpan progress)
{
    std::vector<double> totals(graph.indexLimit(Kind::Node), HUGE_VAL);
    std::vector<Index> lastEdges(totals.size(), noIndex);
    std::priority_queue<std::pair<double, Index>, std::vector<std::pair<double, Index>>, std::greater<>> waiting;
    Index negative = noIndex;
    for (waiting.emplace(totals[from] = 0, from); !waiting.empty() && waiting.top().second != to;) {
        SKEIN_TRY(progress.check());
        const auto [total, node] = waiting.top();
        waiting.pop();
        if (total > totals[node])
            continue;
        forEachStep(graph, node, walk, [&, total = total](Index next, Index edge) {
            const double step =
                graph.content({Kind::Edge, edge}).find(weight).value_or(ValueView()).toNumber().value_or(HUGE_VAL);
            negative = step < 0 ? edge : negative;
            if (total + step < totals[next]) {
                lastEdges[next] = edge;
                waiting.emplace(totals[next] = total + step, next);
            }
        });
        if (negative != noIndex)
            return Error{ErrorCode::BadInput,
                         QObject::tr("The edge %1 has a negative %2, so no path is the lightest.")
                             .arg(inQuotes(displayName(graph, {Kind::Edge, negative})), inQuotes(displayKey(weight)))};
    }
    WeightedPath path{std::vector<Index>(waiting.empty() ? 0 : 1, to), {}, totals[to]};
    while (!path.nodes.empty() && path.nodes.back() != from)
        path.nodes.push_back(graph.version({Kind::Edge, path.edges.emplace_back(lastEdges[path.nodes.back()])})
                                 .otherEnd(path.nodes.back()));
    std::reverse(path.nodes.begin(), path.nodes.end());
    return path;
}

std::vector<SharedNeighbour> sharedNeighbours(const Snapshot& graph, std::span<const Index> nodes, const Walk& walk)
{
    std::vector<std::vector<Index>> sharers(graph.indexLimit(Kind::Node));
    for (const Index node : nodes) {
        forEachStep(graph, node, walk, [&](Index next, Index) {
            if (sharers[next].empty() || sharers[next].back() != node)
                sharers[next].push_back(node);
        });
    }
    for (const Index node : nodes)
        sharers[node].clear();
    std::vector<SharedNeighbour> shared;
    for (Index node = 0; node < sharers.size(); ++node) {
        if (sharers[node].size() > 1)
            shared.push_back({node, std::move(sharers[node])});
    }
    std::stable_sort(shared.begin(), shared.end(), [](const SharedNeighbour& a, const SharedNeighbour& b) {
        return a.sharedBy.size() > b.sharedBy.size();
    });
    return shared;
}

Selection elementsAlong(const Snapshot& graph, std::span<const std::vector<Index>> paths, const Walk& walk)
{
    std::map<Index, std::set<Index>> steps;
    for (const std::vector<Index>& path : paths) {
        for (size_t at = 0; at < path.size(); ++at)
            steps[path[at]].insert(at + 1 < path.size() ? path[at + 1] : noIndex);
    }
    std::vector<ElementRef> elements;
    for (const auto& step : steps) {
        elements.push_back({Kind::Node, step.first});
        forEachStep(graph, step.first, walk, [&](Index next, Index edge) {
            if (step.second.contains(next))
                elements.push_back({Kind::Edge, edge});
        });
    }
    return Selection::of(elements);
}

} // namespace skein
