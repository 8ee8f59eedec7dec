#include "model/layout/spring_forces.h"

#include "model/layout/clustering.h"
#include "model/layout/repulsion.h"
#include "model/layout/spacing.h"

#include <numeric>

namespace skein {
namespace {

float typicalGap(const std::vector<Point>& points)
{
    Box bounds;
    for (const Point point : points)
        bounds.include(point);
    return bounds.size().length() / std::sqrt(float(points.size())) + 0.1F;
}

int passesFor(Index count)
{
    if (count <= 20)
        return count <= 3 ? 20 : 80;
    return std::clamp(int(5000 / std::sqrt(float(count))), 8, 160);
}

void relaxSprings(const WeightedGraph& graph, std::span<const float> charges, std::vector<Point>& points,
                  ProgressSpan progress)
{
    const int passes = passesFor(graph.size());
    const float firstStep = typicalGap(points);
    for (int pass = 0; pass < passes && !progress.isCancelled(); ++pass) {
        const float cooling = 1 - float(pass) / float(passes);
        const std::vector<Point> field = repulsionField(points, charges);
        for (Index node = 0; node < graph.size(); ++node) {
            Point force = field[node] * charges[node];
            float stiffness = 0;
            for (size_t arc = graph.starts[node]; arc < graph.starts[node + 1]; ++arc) {
                const Point along = points[graph.neighbours[arc]] - points[node];
                const float pull = graph.weight(arc) * (along.length() + 0.1F);
                force += along * pull;
                stiffness += 2 * pull;
            }
            const Point step = force * (1 / (stiffness + 1e-3F));
            points[node] += step * std::min(1.0F, firstStep * cooling * cooling / (step.length() + 1e-9F));
        }
        progress.report(size_t(pass), size_t(passes));
    }
}

/// A group's charge is the sum of its members', so that all levels come out at much the same scale.
std::vector<Point> settleLevel(const WeightedGraph& graph, const std::vector<float>& charges, ProgressSpan progress)
{
    const Index count = graph.size();
    std::vector<Point> points(count);
    const float meanMass = std::accumulate(graph.mass.begin(), graph.mass.end(), 0.0F) / float(count);
    const Grouping groups = count > 4 ? coarsen(graph, meanMass * 4) : Grouping{{}, count};
    if (groups.count < count && groups.count > 1) {
        std::vector<float> groupCharges(groups.count);
        for (Index node = 0; node < count; ++node)
            groupCharges[groups.groupOf[node]] += charges[node];
        const std::vector<Point> coarse = settleLevel(graph.contracted(groups), groupCharges, progress.part(0, 0.5));
        const float spread = 0.02F * typicalGap(coarse);
        std::vector<Index> placed(groups.count);
        for (Index node = 0; node < count; ++node) {
            const Index group = groups.groupOf[node];
            points[node] = coarse[group] + sunflowerSeed(group % 5 + ++placed[group]) * spread;
        }
    } else {
        for (Index node = 0; node < count; ++node)
            points[node] = sunflowerSeed(node + 1) * charges[node];
    }
    relaxSprings(graph, charges, points, progress.part(0.5, 1));
    return points;
}

} // namespace

std::vector<Point> layOutWithSprings(const WeightedGraph& graph, ProgressSpan progress)
{
    if (graph.size() <= 1)
        return std::vector<Point>(graph.size());
    std::vector<float> charges;
    charges.reserve(graph.size());
    for (const float degree : graph.volume)
        charges.push_back(degree + 1);
    std::vector<Point> points = settleLevel(graph, charges, progress);
    turnLongSideAcross(points);
    constexpr Index mostWithoutOverlaps = 3000;
    scaleToGap(points, graph.size() <= 12 ? 150 : 72);
    if (graph.size() <= mostWithoutOverlaps && !progress.isCancelled())
        pushOverlapsApart(points);
    return points;
}

} // namespace skein
