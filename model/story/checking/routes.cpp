#include "model/story/checking/routes.h"
#include "model/story/checking/walk.h"

#include <queue>

namespace skein {

namespace {

/// The story's links, with one more vertex before all entries and one after all targets.
struct RouteGraph {
    RouteGraph(const Story& story, std::span<const Index> targets)
        : source(story.graph()->indexLimit(Kind::Node)), sink(source + 1), next(sink + 1), previous(sink + 1)
    {
        std::vector<bool> isEntry(source);
        std::vector<bool> isLinked(source);
        for (const Index entry : story.entries()) {
            for (const Index member : story.named(story.passageAt(entry)->name))
                isEntry[member] = true;
        }
        for (const Story::Passage& passage : story.passages()) {
            for (const Link& link : passage.markup->links) {
                for (const Index target : story.targetsOf(passage, link)) {
                    next[passage.node].push_back(target);
                    isLinked[target] = isLinked[target] || target != passage.node;
                }
            }
        }
        for (const Story::Passage& passage : story.passages()) {
            isEntry[passage.node] =
                isEntry[passage.node] || passage.isSpecial || (story.entries().empty() && !isLinked[passage.node]);
            if (isEntry[passage.node])
                next[source].push_back(passage.node);
        }
        for (const Index target : targets) {
            if (story.passageAt(target))
                next[target] = {sink};
        }
        for (Index vertex = 0; vertex < sink; ++vertex) {
            std::vector<Index>& out = next[vertex];
            // A route that came back to an entry might as well have started there.
            std::erase_if(out,
                          [&](Index to) { return to == vertex || (vertex != source && to != sink && isEntry[to]); });
            std::sort(out.begin(), out.end());
            out.erase(std::unique(out.begin(), out.end()), out.end());
            for (const Index to : out)
                previous[to].push_back(vertex);
        }
    }

    Index source;
    Index sink;
    std::vector<std::vector<Index>> next;
    std::vector<std::vector<Index>> previous;
};

/// The fewest steps from each vertex to the sink, around some that are closed.
class StepsToSink {
public:
    StepsToSink(const RouteGraph& graph, std::span<const Index> closed)
        : m_graph(graph), m_steps(graph.next.size(), noIndex), m_isClosed(graph.next.size())
    {
        for (const Index vertex : closed)
            m_isClosed[vertex] = true;
        m_steps[graph.sink] = 0;
        spreadFrom(graph.sink);
    }

    Index operator[](Index vertex) const { return m_steps[vertex]; }

    /// noIndex if no step from there but those in `except` leads on.
    Index bestStep(Index vertex, std::span<const Index> except = {}) const
    {
        Index best = noIndex;
        for (const Index to : m_graph.next[vertex]) {
            if (m_steps[to] < (best == noIndex ? noIndex : m_steps[best]) && !std::ranges::contains(except, to))
                best = to;
        }
        return best;
    }

    void open(Index vertex)
    {
        m_isClosed[vertex] = false;
        if (const Index step = bestStep(vertex); step != noIndex) {
            m_steps[vertex] = m_steps[step] + 1;
            spreadFrom(vertex);
        }
    }

private:
    void spreadFrom(Index start)
    {
        std::vector<Index> queue = {start};
        for (size_t at = 0; at < queue.size(); ++at) {
            const Index steps = m_steps[queue[at]] + 1;
            for (const Index from : m_graph.previous[queue[at]]) {
                if (!m_isClosed[from] && steps < m_steps[from]) {
                    m_steps[from] = steps;
                    queue.push_back(from);
                }
            }
        }
    }

    const RouteGraph& m_graph;
    std::vector<Index> m_steps;
    std::vector<bool> m_isClosed;
};

/// Routes in order of length (Yen's method). Each later one leaves an earlier one at some vertex, and is only worked
/// out when its turn comes.
class RouteLister {
public:
    explicit RouteLister(const RouteGraph& graph) : m_graph(graph)
    {
        m_found.push_back({{graph.source}, 0, {}});
        if (StepsToSink(graph, {})[graph.source] != noIndex)
            m_waiting.emplace(0, 0, 0);
    }

    bool hasMore() const { return !m_waiting.empty(); }

    /// With the source and the sink.
    Routes::Route takeNext()
    {
        const auto [length, parent, fork] = m_waiting.top();
        m_waiting.pop();
        Found found{{m_found[parent].route.begin(), m_found[parent].route.begin() + ptrdiff_t(fork) + 1},
                    fork,
                    stepsTakenAt(m_found[parent], fork)};
        const StepsToSink steps(m_graph, found.route);
        for (Index step = steps.bestStep(found.route.back(), found.takenAtFork); step != noIndex;
             step = steps.bestStep(step))
            found.route.push_back(step);
        m_found.push_back(std::move(found));
        findForks();
        return m_found.back().route;
    }

private:
    struct Found {
        Routes::Route route;
        size_t fork;
        std::vector<Index> takenAtFork; // by earlier routes with the same beginning
    };

    static std::vector<Index> stepsTakenAt(const Found& found, size_t position)
    {
        std::vector<Index> taken = position == found.fork ? found.takenAtFork : std::vector<Index>();
        if (position + 1 < found.route.size())
            taken.push_back(found.route[position + 1]);
        return taken;
    }

    void findForks()
    {
        const Found& found = m_found.back();
        StepsToSink steps(m_graph, std::span(found.route).first(found.route.size() - 1));
        for (size_t position = found.route.size() - 1; position-- > found.fork;) {
            if (const Index step = steps.bestStep(found.route[position], stepsTakenAt(found, position));
                step != noIndex)
                m_waiting.emplace(position + steps[step], m_found.size() - 1, position);
            steps.open(found.route[position]);
        }
    }

    using Fork = std::tuple<size_t, size_t, size_t>; // the length, the route that it leaves, and where

    const RouteGraph& m_graph;
    std::vector<Found> m_found;
    std::priority_queue<Fork, std::vector<Fork>, std::greater<>> m_waiting;
};

/// A vertex of one route is on all of them unless something before it leads past it.
void findUnavoidable(const RouteGraph& graph, const Routes::Route& route, Routes& routes)
{
    std::vector<size_t> positions(graph.next.size());
    for (size_t at = 0; at < route.size(); ++at)
        positions[route[at]] = at;
    std::vector<bool> isSeen(graph.next.size());
    const StepsToSink steps(graph, {});
    size_t furthest = 0;
    for (size_t at = 0; at + 1 < route.size(); ++at) {
        if (at > 0 && furthest == at)
            routes.unavoidable.push_back(route[at]);
        for (std::vector<Index> open = {route[at]}; !open.empty();) {
            const Index vertex = open.back();
            open.pop_back();
            if (vertex != graph.source && steps[vertex] != noIndex)
                routes.passed.push_back(vertex);
            for (const Index to : graph.next[vertex]) {
                furthest = std::max(furthest, positions[to]);
                if (positions[to] == 0 && !isSeen[to])
                    open.push_back(to);
                isSeen[to] = true;
            }
        }
    }
}

} // namespace

Routes Routes::into(const Story& story, std::span<const Index> targets, size_t most, ProgressSpan progress)
{
    Routes routes;
    if (story.passages().empty())
        return routes;
    const RouteGraph graph(story, targets);
    RouteLister lister(graph);
    while (lister.hasMore() && routes.shortest.size() < most && !progress.isCancelled()) {
        const Route route = lister.takeNext();
        if (routes.shortest.empty())
            findUnavoidable(graph, route, routes);
        routes.shortest.emplace_back(route.begin() + 1, route.end() - 1);
    }
    routes.areAll = !lister.hasMore();
    if (routes.areAll) {
        routes.passed.clear();
        for (const Route& route : routes.shortest)
            routes.passed.insert(routes.passed.end(), route.begin(), route.end());
    }
    std::sort(routes.passed.begin(), routes.passed.end());
    routes.passed.erase(std::unique(routes.passed.begin(), routes.passed.end()), routes.passed.end());
    return routes;
}

Selection Routes::selectionIn(const Story& story) const
{
    std::vector<Index> edges;
    for (const Route& route : areAll ? std::span(shortest) : std::span<const Route>()) {
        const Selection along = selectionAlong(story, route);
        edges.insert(edges.end(), along.edges().begin(), along.edges().end());
    }
    for (const Index node : areAll ? std::span<const Index>() : passed) {
        story.graph()->forEachEdgeOf(node, [&](const Version& edge) {
            if (edge.from == node && edge.to != story.start() &&
                std::binary_search(passed.begin(), passed.end(), edge.to))
                edges.push_back(edge.element);
        });
    }
    return {passed, std::move(edges)};
}

} // namespace skein
