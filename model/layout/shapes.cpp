#include "model/layout/shapes.h"

#include "model/display/display_text.h"
#include "model/layout/weighted_graph.h"
#include "model/ordering.h"
#include "storage/exchange/story/passage.h"

#include <numbers>

namespace skein {

namespace {

// With room for a name under each node.
constexpr Point shapeSpacing{120, 110};
constexpr float cardSpread = 1.3F;
constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

std::vector<Point> inAGrid(const Snapshot& graph, std::span<const Index> nodes)
{
    std::vector<std::pair<std::string_view, QString>> names;
    for (const Index node : nodes)
        names.emplace_back(graph.version({Kind::Node, node}).type().text(),
                           displayName(graph, {Kind::Node, node}).toCaseFolded());
    const auto columns = size_t(std::ceil(std::sqrt(1.4 * double(nodes.size()))));
    std::vector<Point> points(nodes.size());
    size_t cell = 0;
    for (const Index position : positionsBy(nodes.size(), [&](Index at) -> const auto& { return names[at]; })) {
        const size_t row = cell / columns;
        points[position] = {float(cell++ % columns) * shapeSpacing.x, float(row) * shapeSpacing.y};
    }
    return points;
}

/// The rising angles closest to the wished ones that are at least `gap` apart, all the way round.
std::vector<float> spreadAngles(const std::vector<float>& wishes, float gap)
{
    // Runs that would overlap are pooled, and lie around the mean of their wishes.
    std::vector<std::pair<double, size_t>> runs;
    for (size_t at = 0; at < wishes.size(); ++at) {
        std::pair<double, size_t> run{wishes[at] - double(at) * gap, 1};
        for (; !runs.empty() && runs.back().first / double(runs.back().second) > run.first / double(run.second);
             runs.pop_back())
            run = {run.first + runs.back().first, run.second + runs.back().second};
        runs.push_back(run);
    }
    std::vector<float> angles;
    for (const auto& [sum, count] : runs) {
        for (size_t left = count; left > 0; --left)
            angles.push_back(float(sum / double(count)) + float(angles.size()) * gap);
    }
    const float excess = std::max(angles.back() - angles.front() + gap - fullTurn, 0.0F) / 2;
    const float first = angles.front() + excess;
    for (size_t at = 0; at < angles.size(); ++at)
        angles[at] =
            std::min(std::max(angles[at], first + float(at) * gap), first + fullTurn - float(angles.size() - at) * gap);
    return angles;
}

/// Around the best connected node, a ring for each step away from it, each node near the one that it was reached from.
/// What is not reached goes outermost.
std::vector<Point> inRings(const WeightedGraph& graph)
{
    std::vector<Point> points(graph.size());
    std::vector<bool> isReached(graph.size());
    const auto degreeOf = [&](Index node) { return graph.degree(node); };
    std::vector<Index> ring{positionsBy(graph.size(), degreeOf, std::greater()).front()};
    std::vector<float> angles{0};
    isReached[ring[0]] = true;
    for (float radius = 0;;) {
        std::vector<Index> next;
        std::vector<float> wishes;
        const auto reach = [&](Index node, float angle) {
            if (isReached[node])
                return;
            isReached[node] = true;
            next.push_back(node);
            wishes.push_back(angle);
        };
        for (size_t at = 0; at < ring.size(); ++at) {
            points[ring[at]] = Point{std::cos(angles[at]), std::sin(angles[at])} * radius;
            for (size_t arc = graph.starts[ring[at]]; arc < graph.starts[ring[at] + 1]; ++arc)
                reach(graph.neighbours[arc], angles[at]);
        }
        const bool fillsRing = radius == 0 || next.empty();
        for (Index node = next.empty() ? 0 : graph.size(); node < graph.size(); ++node)
            reach(node, 0);
        if (next.empty())
            return points;
        const float room = 0.7F * shapeSpacing.x;
        radius = std::max(radius + 1.4F * shapeSpacing.y, float(next.size()) * room / fullTurn);
        angles = spreadAngles(wishes, fillsRing ? fullTurn / float(next.size()) : room / radius);
        ring = std::move(next);
    }
}

/// Those that the fewest point to come first.
std::vector<Index> likelyStarts(const Buckets<Index>& targets)
{
    std::vector<Index> incoming(targets.count());
    for (const Index target : targets.all())
        ++incoming[target];
    return positionsBy(incoming.size(), [&](Index at) { return incoming[at]; });
}

/// By the fewest clicks from the start. What that does not reach follows below, and passages without links last.
std::vector<Index> storyRowsOf(const Snapshot& graph, std::span<const Index> nodes, const WeightedGraph& links)
{
    const Buckets<Index> targets = targetsAmong(graph, nodes, Arcs::Forwards);
    const std::optional<Uuid> start = StoryFacts::of(graph).value_or(StoryFacts()).start;
    std::vector<Index> starts = likelyStarts(targets);
    const auto others = std::stable_partition(starts.begin(), starts.end(),
                                              [&](Index at) { return graph.uuid({Kind::Node, nodes[at]}) == start; });
    const Index mainStart = others == starts.begin() ? noIndex : starts[0];
    std::vector<Index> rows(nodes.size(), noIndex);
    Index firstRow = 0;
    for (const Index first : starts) {
        if (rows[first] != noIndex)
            continue;
        rows[first] = firstRow;
        std::vector<Index> reached{first};
        for (size_t next = 0; next < reached.size(); ++next) {
            for (const Index target : targets[reached[next]]) {
                if (rows[target] == noIndex) {
                    rows[target] = rows[reached[next]] + 1;
                    reached.push_back(target);
                }
            }
        }
        firstRow = first == mainStart ? rows[reached.back()] + 1 : firstRow;
    }
    const Index lastRow = *std::max_element(rows.begin(), rows.end());
    for (Index at = 0; at < nodes.size(); ++at)
        rows[at] = links.degree(at) == 0 && at != mainStart ? lastRow + 1 : rows[at];
    return rows;
}

/// Each node below all that point to it. A loop of arrows is opened where it is first entered.
std::vector<Index> layersOf(const Snapshot& graph, std::span<const Index> nodes)
{
    const Buckets<Index> targets = targetsAmong(graph, nodes, Arcs::Forwards);
    // A depth-first walk finishes a node after its targets, except along an arrow that closes a loop.
    std::vector<Index> finished;
    std::vector<bool> isEntered(nodes.size());
    for (const Index start : likelyStarts(targets)) {
        for (std::vector<std::pair<Index, bool>> steps{{start, false}}; !steps.empty();) {
            const auto [at, isLeaving] = steps.back();
            steps.pop_back();
            if (isLeaving) {
                finished.push_back(at);
            } else if (!isEntered[at]) {
                isEntered[at] = true;
                steps.emplace_back(at, true);
                for (const Index target : targets[at]) {
                    if (!isEntered[target])
                        steps.emplace_back(target, false);
                }
            }
        }
    }
    std::vector<Index> layers(nodes.size());
    std::vector<bool> isSettled(nodes.size());
    std::reverse(finished.begin(), finished.end());
    for (const Index at : finished) {
        isSettled[at] = true;
        for (const Index target : targets[at]) {
            if (!isSettled[target])
                layers[target] = std::max(layers[target], layers[at] + 1);
        }
    }
    return layers;
}

std::vector<Point> inLayers(const WeightedGraph& graph, const std::vector<Index>& layers)
{
    constexpr int sweeps = 5;
    const Index count = *std::max_element(layers.begin(), layers.end()) + 1;
    const GroupMembers members({layers, count});
    std::vector<Point> points(graph.size());
    // Down and up in turn, each node goes towards its neighbours on the side that is done.
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (Index step = 0; step < count; ++step) {
            const Index layer = sweep % 2 == 0 ? step : count - 1 - step;
            const std::span<const Index> row = members[layer];
            std::vector<float> wishes;
            for (const Index node : row) {
                float sum = 0;
                float pulls = 0;
                for (size_t arc = graph.starts[node]; arc < graph.starts[node + 1]; ++arc) {
                    const bool isDone = (layers[graph.neighbours[arc]] < layer) == (sweep % 2 == 0);
                    sum += isDone ? points[graph.neighbours[arc]].x : 0;
                    pulls += isDone ? 1 : 0;
                }
                wishes.push_back(pulls > 0 ? sum / pulls : points[node].x);
            }
            float place = (1 - float(row.size())) / 2;
            for (const Index at : positionsBy(row.size(), [&](Index one) { return wishes[one]; }))
                points[row[at]] = {place++ * shapeSpacing.x, float(layer) * shapeSpacing.y};
        }
    }
    return points;
}

/// Moves nodes along their layers until edges that skip a layer pass between its nodes, where there is room.
class LongEdgeClearer {
public:
    LongEdgeClearer(const WeightedGraph& graph, const std::vector<Index>& layers, std::vector<Point>& points)
        : m_graph(graph), m_layers(layers), m_points(points)
    {
    }

    /// From the top down, so that an edge's lower end is placed when all that the edge passes is settled.
    void run()
    {
        const Index count = *std::max_element(m_layers.begin(), m_layers.end()) + 1;
        const GroupMembers members({m_layers, count});
        for (Index layer = 0; layer < count; ++layer) {
            std::vector<Index> row(members[layer].begin(), members[layer].end());
            std::ranges::sort(row, {}, [&](Index node) { return m_points[node].x; });
            std::vector<float> places;
            places.reserve(row.size());
            for (const Index node : row) {
                m_points[node].x = bestPlace(node, places.empty() ? -Box::endless : places.back() + shapeSpacing.x);
                places.push_back(m_points[node].x);
            }
            m_settled.push_back(std::move(places));
        }
    }

private:
    float bestPlace(Index node, float leftmost)
    {
        constexpr int mostSteps = 24;
        const float wish = std::max(m_points[node].x, leftmost);
        std::pair best(hitsFrom(node, wish), wish);
        for (int step = 1; step <= mostSteps && best.first > 0 && m_checksLeft > 0; ++step) {
            for (const int side : {-1, 1}) {
                const float x = wish + float(side * step) * shapeSpacing.x / 4;
                if (const size_t hits = x < leftmost ? SIZE_MAX : hitsFrom(node, x); hits < best.first)
                    best = {hits, x};
            }
        }
        return best.second;
    }

    size_t hitsFrom(Index node, float x)
    {
        constexpr float clearance = largestNodeRadius + 3;
        size_t hits = 0;
        for (size_t arc = m_graph.starts[node]; arc < m_graph.starts[node + 1]; ++arc) {
            const Point from = m_points[m_graph.neighbours[arc]];
            const Point along = Point{x, m_points[node].y} - from;
            for (Index layer = m_layers[m_graph.neighbours[arc]] + 1; layer < m_layers[node] && m_checksLeft > 0;
                 ++layer, --m_checksLeft) {
                const float crossing = from.x + along.x * (float(layer) * shapeSpacing.y - from.y) / along.y;
                const float reach = clearance * along.length() / along.y;
                const auto next = std::ranges::upper_bound(m_settled[layer], crossing - reach);
                hits += next != m_settled[layer].end() && *next < crossing + reach;
            }
        }
        return hits;
    }

    const WeightedGraph& m_graph;
    const std::vector<Index>& m_layers;
    std::vector<Point>& m_points;
    std::vector<std::vector<float>> m_settled; // the places in each layer, rising
    size_t m_checksLeft = 5'000'000;           // a graph that needs more has too many edges to follow anyway
};

std::vector<Point> inClearLayers(const Snapshot& graph, std::span<const Index> nodes)
{
    const WeightedGraph links = WeightedGraph::among(graph, nodes);
    const std::vector<Index> layers = layersOf(graph, nodes);
    std::vector<Point> points = inLayers(links, layers);
    LongEdgeClearer(links, layers, points).run();
    return points;
}

} // namespace

std::vector<Point> inStoryRows(const Snapshot& graph, std::span<const Index> nodes)
{
    if (nodes.empty())
        return {};
    const WeightedGraph links = WeightedGraph::among(graph, nodes);
    const std::vector<Index> rows = storyRowsOf(graph, nodes, links);
    std::vector<Point> points = inLayers(links, rows);
    // A very wide row is set in several lines, with neighbours above one another.
    const auto widest = size_t(std::max(12.0, 2 * std::sqrt(double(nodes.size()))));
    constexpr Point spacing{150, 175};
    const GroupMembers members({rows, *std::max_element(rows.begin(), rows.end()) + 1});
    float top = 0;
    for (Index row = 0, done = 0; done < nodes.size(); done += Index(members[row++].size())) {
        const std::span<const Index> cards = members[row];
        const size_t lines = (cards.size() + widest - 1) / widest;
        size_t rank = 0;
        for (const Index at : positionsBy(cards.size(), [&](Index one) { return points[cards[one]].x; })) {
            const size_t column = rank / lines;
            const size_t lastColumn = (cards.size() - 1) / lines;
            points[cards[at]] = {(float(column) - float(lastColumn) / 2) * spacing.x,
                                 top + float(rank++ % lines) * spacing.y};
        }
        top += float(lines) * spacing.y;
    }
    Box box;
    for (const Point point : points)
        box.include(point);
    for (Point& point : points)
        point = point - box.low + Point{2 * cardRadius, 2 * cardRadius};
    return points;
}

std::vector<Point> arrangedAs(Shape shape, const Snapshot& graph, std::span<const Index> nodes,
                              const Placement& placement)
{
    std::vector<Point> points;
    Box before;
    for (const Index node : nodes)
        before.include(points.emplace_back(placement[node].position()));
    if (nodes.size() < 2)
        return points;
    if (shape >= Shape::Row) {
        float Point::* const axis = shape == Shape::Column || shape == Shape::EvenAcross ? &Point::x : &Point::y;
        float rank = 0;
        for (const Index at : positionsBy(points.size(), [&](Index one) { return points[one].*axis; }))
            points[at].*axis = shape <= Shape::Column
                                   ? before.centre().*axis
                                   : before.low.*axis + before.size().*axis * rank++ / float(points.size() - 1);
        return points;
    }
    const bool isStory = holdsStory(graph);
    points = shape == Shape::Grid    ? inAGrid(graph, nodes)
             : shape == Shape::Rings ? inRings(WeightedGraph::among(graph, nodes))
             : isStory               ? inStoryRows(graph, nodes)
                                     : inClearLayers(graph, nodes);
    Box after;
    for (Point& point : points) {
        point = point * (!isStory || shape == Shape::Layers ? 1
                         : shape == Shape::Grid             ? cardSpread
                                                            : 1.5F * cardSpread);
        after.include(point);
    }
    // Twine shows nothing left of or above its origin.
    const Point shift = isStory ? before.low - after.low : before.centre() - after.centre();
    for (Point& point : points)
        point += shift;
    return points;
}

} // namespace skein
