#include "model/layout/sampled_forces.h"

#include "model/layout/clustering.h"
#include "model/layout/spacing.h"
#include "model/layout/spring_forces.h"
#include "storage/parallel.h"

#include <numeric>

namespace skein {
namespace {

/// One pass reads the old positions and writes new ones, so the order of the nodes cannot matter.
struct SampledPass {
    const WeightedGraph& graph;
    const std::vector<Point>& before;
    std::vector<Point>& after;
    uint64_t seed;
    uint64_t samples;
    float repulsion; // for each original node
    float rate;

    void move(size_t begin, size_t end) const
    {
        for (auto node = Index(begin); node < end; ++node) {
            const Point self = before[node];
            Point pull;
            float stiffness = 0.02F * graph.volume[node];
            for (size_t arc = graph.starts[node]; arc < graph.starts[node + 1]; ++arc) {
                const Point along = before[graph.neighbours[arc]] - self;
                const float strength = graph.weight(arc) / (1 + along.squaredLength());
                pull += along * strength;
                stiffness += strength;
            }
            Point push;
            for (uint64_t sample = 0; sample < samples; ++sample) {
                const uint64_t chance = scramble(node, seed * samples + sample) >> 32;
                const Point away = self - before[chance * before.size() >> 32];
                const float squared = away.squaredLength();
                push += away * (1 / ((0.02F + squared) * (1 + squared)));
            }
            const Point step = (pull + push * (repulsion * graph.mass[node] / float(samples))) * (rate / stiffness);
            after[node] = self + step * std::min(1.0F, 2 / (step.length() + 1e-9F));
        }
    }
};

void relaxBySampling(const WeightedGraph& graph, float repulsion, std::vector<Point>& points, ProgressSpan progress)
{
    // Coarse levels decide the overall picture and cost little, so they get more care.
    const bool isCoarse = graph.size() < 2000;
    const int passes = isCoarse ? 120 : graph.weights.empty() ? 40 : 25;
    const size_t sliceSize = graph.neighbours.size() < 40'000 ? graph.size() : graph.size() / 16 + 1;
    std::vector<Point> next(points.size());
    for (int pass = 0; pass < passes && !progress.isCancelled(); ++pass) {
        const SampledPass step{graph,
                               points,
                               next,
                               uint64_t(pass) + graph.size(),
                               isCoarse ? 32U : 10U,
                               repulsion,
                               1 - float(pass) / float(passes)};
        parallelSlices(graph.size(), sliceSize, [&](size_t begin, size_t end) { step.move(begin, end); });
        points.swap(next);
        progress.report(size_t(pass), size_t(passes));
    }
}

/// Nothing if the coarsest level has so few edges left that repulsion would tear it, as with a mesh.
std::optional<std::vector<Point>> settleBySampling(const WeightedGraph& graph, float heaviest, float totalMass,
                                                   float repulsion, ProgressSpan progress)
{
    std::vector<Point> points(graph.size());
    if (graph.size() <= 30 || heaviest > totalMass / 2 || progress.isCancelled()) {
        const float crossing = std::accumulate(graph.weights.begin(), graph.weights.end(), 0.0F);
        if (crossing < 0.2F * repulsion * totalMass)
            return std::nullopt;
        for (size_t node = 0; node < points.size(); ++node)
            points[node] = sunflowerSeed(node) * (3 / std::sqrt(float(points.size())));
    } else {
        const Grouping groups = coarsen(graph, std::min(heaviest, totalMass / 16));
        if (groups.count * 3 > graph.size() * 2)
            return settleBySampling(graph, heaviest * 4, totalMass, repulsion, progress);
        const auto coarse =
            settleBySampling(graph.contracted(groups), heaviest * 4, totalMass, repulsion, progress.part(0, 0.5));
        if (!coarse)
            return std::nullopt;
        for (Index node = 0; node < graph.size(); ++node) {
            const uint64_t chance = scramble(node, graph.size());
            const Point offset{float(chance & 0xffff) / 0x8000 - 1, float(chance >> 48) / 0x8000 - 1};
            points[node] = (*coarse)[groups.groupOf[node]] + offset * 0.15F;
        }
    }
    relaxBySampling(graph, repulsion, points, progress.part(0.5, 1));
    return points;
}

} // namespace

std::vector<Point> layOutBySampling(const WeightedGraph& graph, ProgressSpan progress)
{
    const float meanDegree = float(graph.neighbours.size()) / float(graph.size());
    auto points = settleBySampling(graph, 8, float(graph.size()), 0.2F * meanDegree, progress);
    if (!points)
        return layOutWithSprings(graph, progress);
    turnLongSideAcross(*points);
    drawStragglersIn(*points);
    scaleToGap(*points, 44);
    return std::move(*points);
}

} // namespace skein
