#include "model/analysis/centrality.h"

#include "model/selection.h"
#include "storage/parallel.h"

#include <cmath>

namespace skein {

namespace {

/// Brandes's method, one source at a time.
template <class Count>
class PathCounter {
public:
    explicit PathCounter(const WeightedGraph& graph) : m_graph(graph), m_states(graph.size()) {}

    /// Adds nothing, and returns false, if the paths are too many to count.
    bool addFrom(Index source, double weight, std::vector<double>& shares)
    {
        m_order.assign(1, source);
        m_states[source] = {0, 1};
        Count total = 0;
        for (size_t next = 0; next < m_order.size(); ++next) {
            const State from = m_states[m_order[next]];
            total += from.paths;
            for (const Index neighbour : neighboursOf(m_order[next])) {
                State& to = m_states[neighbour];
                if (to.distance == noIndex) {
                    to.distance = from.distance + 1;
                    m_order.push_back(neighbour);
                }
                to.paths += to.distance == from.distance + 1 ? from.paths : 0;
            }
        }
        const bool fits = std::isfinite(total);
        // On the way back, `paths` becomes what each path through the node carries.
        for (auto node = m_order.rbegin(); fits && *node != source; ++node) {
            State& state = m_states[*node];
            Count onward = 0;
            for (const Index neighbour : neighboursOf(*node))
                onward += m_states[neighbour].distance == state.distance + 1 ? m_states[neighbour].paths : 0;
            shares[*node] += weight * double(state.paths * onward);
            state.paths = 1 / state.paths + onward;
        }
        for (const Index node : m_order)
            m_states[node] = {};
        return fits;
    }

private:
    struct State {
        Index distance = noIndex;
        Count paths = 0;
    };

    std::span<const Index> neighboursOf(Index node) const
    {
        return std::span(m_graph.neighbours).subspan(m_graph.starts[node], m_graph.degree(node));
    }

    const WeightedGraph& m_graph;
    std::vector<State> m_states;
    std::vector<Index> m_order;
};

} // namespace

Result<std::vector<double>> pageRank(const Snapshot& graph, ProgressSpan progress)
{
    constexpr double damping = 0.85;
    constexpr double tolerance = 1e-9;
    constexpr size_t mostRounds = 200;
    const size_t limit = graph.indexLimit(Kind::Node);
    const Buckets<Index> sources(limit, [&](const auto& put) {
        graph.forEachLive(Kind::Edge, [&](const Version& edge) {
            put(edge.to, edge.from);
            if (edge.undirected && edge.from != edge.to)
                put(edge.from, edge.to);
        });
    });
    std::vector<Index> outDegrees(limit);
    for (const Index source : sources.all())
        ++outDegrees[source];

    const std::vector<Index> nodes = liveIndices(graph, Kind::Node);
    std::vector<double> ranks(limit);
    std::vector<double> offered(limit);
    for (const Index node : nodes)
        ranks[node] = 1 / double(nodes.size());
    double change = 1;
    for (size_t round = 0; round < mostRounds && change > tolerance && !nodes.empty(); ++round) {
        SKEIN_TRY(progress.check());
        double stranded = 0;
        for (const Index node : nodes) {
            stranded += outDegrees[node] == 0 ? ranks[node] : 0;
            offered[node] = ranks[node] / std::max<Index>(outDegrees[node], 1);
        }
        const double base = (1 - damping + damping * stranded) / double(nodes.size());
        change = 0;
        for (const Index node : nodes) {
            double received = 0;
            for (const Index source : sources[node])
                received += offered[source];
            const double rank = base + damping * received;
            change += std::abs(rank - std::exchange(ranks[node], rank));
        }
        progress.report(round, mostRounds / 2);
    }
    return ranks;
}

Result<Betweenness> betweenness(const WeightedGraph& graph, size_t sources, ProgressSpan progress)
{
    // A fixed number of parts, so that the sums do not depend on the number of cores.
    constexpr size_t parts = 8;
    const size_t count = graph.size();
    // Renumbered so that neighbours lie close in memory, which a long chain needs most.
    Grouping components;
    const std::vector<Index> order = graph.walkingOrder(components);
    std::vector<Index> rank(count);
    for (Index at = 0; at < count; ++at)
        rank[order[at]] = at;
    const WeightedGraph walked = graph.part(order, rank);

    Betweenness found{std::vector<double>(count)};
    std::vector<std::pair<Index, double>> starts; // each with the number of nodes that it stands for
    const GroupMembers members(components);
    for (Index component = 0; component < components.count; ++component) {
        const std::span<const Index> nodes = members[component];
        const size_t taken = std::min(nodes.size(), sources);
        found.sampledSources += taken < nodes.size() ? taken : 0;
        for (size_t at = 0; at < taken; ++at)
            starts.emplace_back(rank[nodes[at * nodes.size() / taken]], double(nodes.size()) / double(taken));
    }

    std::vector<std::vector<double>> shares(parts, std::vector<double>(count));
    std::atomic<size_t> done = 0;
    parallelTasks(parts, [&](size_t part, size_t) {
        PathCounter<double> counter(walked);
        for (size_t at = part; at < starts.size() && !progress.isCancelled(); at += parts) {
            // Across a large mesh there are more shortest paths than a double can count.
            if (const auto [source, weight] = starts[at]; !counter.addFrom(source, weight, shares[part]))
                PathCounter<long double>(walked).addFrom(source, weight, shares[part]);
            progress.report(++done, starts.size());
        }
    });
    SKEIN_TRY(progress.check());

    for (const std::vector<double>& part : shares) {
        for (size_t node = 0; node < count && count > 2; ++node)
            found.shares[order[node]] += part[node] / double(count - 1) / double(count - 2);
    }
    return found;
}

} // namespace skein
