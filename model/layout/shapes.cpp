#include "model/layout/shapes.h"

#include "model/display_text.h"
#include "model/layout/weighted_graph.h"
#include "model/ordering.h"

#include <numbers>

namespace skein {

namespace {

// With room for a name under each node.
constexpr Point shapeSpacing{120, 110};

std::vector<Point> inAGrid(const Snapshot& graph, std::span<const Index> nodes)
{
    std::vector<std::pair<std::string_view, QString>> names;
    for (const Index node : nodes)
        names.emplace_back(graph.version({Kind::Node, node}).type().text(),
                           displayName(graph, {Kind::Node, node}).toCaseFolded());
    const auto columns = size_t(std::ceil(std::sqrt(1.4 * double(nodes.size()))));
    std::vector<Point> points(nodes.size());
    size_t cell = 0;
    for (const Index position : positionsBy(
             nodes.size(), [&](Index at) -> const auto& { return names[at]; })) {
        const size_t row = cell / columns;
        points[position] = {float(cell++ % columns) * shapeSpacing.x, float(row) * shapeSpacing.y};
    }
    return points;
}

/// Around the best connected node, a ring for each step away from it. What it does not reach goes outermost.
std::vector<Point> inRings(const WeightedGraph& graph)
{
    constexpr float fullTurn = 2 * std::numbers::pi_v<float>;
    std::vector<Point> points(graph.size());
    std::vector<bool> isReached(graph.size());
    const auto degreeOf = [&](Index node) { return graph.degree(node); };
    std::vector<Index> ring{positionsBy(graph.size(), degreeOf, std::greater()).front()};
    isReached[ring[0]] = true;
    for (float radius = 0; !ring.empty();) {
        std::vector<Index> next;
        const auto reach = [&](Index node) {
            if (!isReached[node])
                next.push_back(node);
            isReached[node] = true;
        };
        for (size_t at = 0; at < ring.size(); ++at) {
            const float angle = fullTurn * (float(at) + 0.5F) / float(ring.size());
            points[ring[at]] = Point{std::cos(angle), std::sin(angle)} * radius;
            for (size_t arc = graph.starts[ring[at]]; arc < graph.starts[ring[at] + 1]; ++arc)
                reach(graph.neighbours[arc]);
        }
        for (Index node = next.empty() ? 0 : graph.size(); node < graph.size(); ++node)
            reach(node);
        radius = std::max(radius + 1.4F * shapeSpacing.y, float(next.size()) * 0.6F * shapeSpacing.x / fullTurn);
        ring = std::move(next);
    }
    return points;
}

/// Each node below all that point to it. A loop of arrows is opened where it is first entered.
std::vector<Index> layersOf(const Snapshot& graph, std::span<const Index> nodes)
{
    std::vector<Index> positions(graph.indexLimit(Kind::Node), noIndex);
    for (Index at = 0; at < nodes.size(); ++at)
        positions[nodes[at]] = at;
    const auto forEachTarget = [&](Index at, const auto& visit) {
        graph.forEachEdgeOf(nodes[at], [&](const Version& edge) {
            if (edge.from == nodes[at] && edge.to != edge.from && positions[edge.to] != noIndex)
                visit(positions[edge.to]);
        });
    };
    std::vector<Index> incoming(nodes.size());
    for (Index at = 0; at < nodes.size(); ++at)
        forEachTarget(at, [&](Index target) { ++incoming[target]; });
    // A depth-first walk finishes a node after its targets, except along an arrow that closes a loop.
    std::vector<Index> finished;
    std::vector<bool> isEntered(nodes.size());
    for (const Index start : positionsBy(nodes.size(), [&](Index at) { return incoming[at]; })) {
        for (std::vector<std::pair<Index, bool>> steps{{start, false}}; !steps.empty();) {
            const auto [at, isLeaving] = steps.back();
            steps.pop_back();
            if (isLeaving) {
                finished.push_back(at);
            } else if (!isEntered[at]) {
                isEntered[at] = true;
                steps.emplace_back(at, true);
                forEachTarget(at, [&](Index target) { steps.emplace_back(target, false); });
            }
        }
    }
    std::vector<Index> layers(nodes.size());
    std::vector<bool> isSettled(nodes.size());
    std::reverse(finished.begin(), finished.end());
    for (const Index at : finished) {
        isSettled[at] = true;
        forEachTarget(at, [&](Index target) {
            if (!isSettled[target])
                layers[target] = std::max(layers[target], layers[at] + 1);
        });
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

} // namespace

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
        float Point::*const axis = shape == Shape::Column || shape == Shape::EvenAcross ? &Point::x : &Point::y;
        float rank = 0;
        for (const Index at : positionsBy(points.size(), [&](Index one) { return points[one].*axis; }))
            points[at].*axis = shape <= Shape::Column
                                   ? before.centre().*axis
                                   : before.low.*axis + before.size().*axis * rank++ / float(points.size() - 1);
        return points;
    }
    points = shape == Shape::Grid    ? inAGrid(graph, nodes)
             : shape == Shape::Rings ? inRings(WeightedGraph::among(graph, nodes))
                                     : inLayers(WeightedGraph::among(graph, nodes), layersOf(graph, nodes));
    Box after;
    for (const Point point : points)
        after.include(point);
    for (Point& point : points)
        point += before.centre() - after.centre();
    return points;
}

} // namespace skein
