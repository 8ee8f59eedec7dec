#include "model/layout/arrangement.h"

#include "model/layout/sampled_forces.h"
#include "model/layout/spring_forces.h"
#include "model/ordering.h"
#include "storage/parallel.h"

namespace skein {
namespace {

constexpr float componentGap = 110;

bool isLargeAndDense(const WeightedGraph& graph)
{
    return graph.size() > 3000 && graph.neighbours.size() > size_t(graph.size()) * 6;
}

/// Shelves, each filled with columns, so that small components stack up beside a large one.
std::vector<Point> packBoxes(const std::vector<Box>& boxes)
{
    const auto heightOf = [&](Index box) { return boxes[box].size().y; };
    const std::vector<Index> order = positionsBy(boxes.size(), heightOf, std::greater());
    const auto roomFor = [&](size_t box) { return boxes[box].size() + Point{componentGap, componentGap}; };
    double area = 0;
    for (size_t box = 0; box < boxes.size(); ++box)
        area += double(roomFor(box).x) * roomFor(box).y;
    constexpr double aspect = 1.7;
    const auto width = float(std::sqrt(area * aspect));

    std::vector<Point> offsets(boxes.size());
    Point shelf{0, 0}; // x is where the present column starts
    float shelfHeight = 0;
    Point column;
    for (const size_t box : order) {
        const Point room = roomFor(box);
        if (column.y + room.y > shelfHeight) {
            shelf.x += column.x;
            column = {};
            if (shelfHeight == 0 || shelf.x + room.x / 2 > width) {
                shelf = {0, shelf.y + shelfHeight};
                shelfHeight = room.y;
            }
        }
        offsets[box] = Point{shelf.x, shelf.y + column.y} - boxes[box].low;
        column = {std::max(column.x, room.x), column.y + room.y};
    }
    return offsets;
}

} // namespace

std::vector<Point> arrange(const WeightedGraph& graph, ProgressSpan progress)
{
    const Grouping components = graph.components();
    const GroupMembers members(components);
    std::vector<Index> rank(graph.size());
    std::vector<Index> bySize(components.count);
    for (Index component = 0; component < components.count; ++component) {
        bySize[component] = component;
        for (Index position = 0; position < members[component].size(); ++position)
            rank[members[component][position]] = position;
    }
    std::stable_sort(bySize.begin(), bySize.end(),
                     [&](Index a, Index b) { return members[a].size() > members[b].size(); });
    std::vector<size_t> sizes;
    sizes.reserve(bySize.size());
    for (const Index component : bySize)
        sizes.push_back(members[component].size());

    std::vector<Point> points(graph.size());
    std::vector<Box> boxes(components.count);
    const auto layOut = [&](size_t position, ProgressSpan share) {
        const auto nodes = members[bySize[position]];
        const WeightedGraph part = components.count > 1 ? graph.part(nodes, rank) : WeightedGraph();
        const WeightedGraph& component = components.count > 1 ? part : graph;
        const auto local =
            isLargeAndDense(component) ? layOutBySampling(component, share) : layOutWithSprings(component, share);
        for (size_t member = 0; member < nodes.size(); ++member)
            boxes[bySize[position]].include(points[nodes[member]] = local[member]);
    };
    // A large component uses every core itself; the others share them.
    constexpr size_t large = 5000;
    size_t first = 0;
    double done = 0;
    for (; first < sizes.size() && sizes[first] >= large; ++first) {
        const double start = std::exchange(done, done + double(sizes[first]) / graph.size());
        layOut(first, progress.part(start, done));
    }
    parallelTasks(sizes.size() - first, [&](size_t task, size_t) {
        if (!progress.isCancelled())
            layOut(first + task, {});
        progress.part(done, 1).report(task, sizes.size() - first);
    });

    const std::vector<Point> offsets = packBoxes(boxes);
    for (Index node = 0; node < graph.size(); ++node)
        points[node] += offsets[components.groupOf[node]];
    return points;
}

} // namespace skein
