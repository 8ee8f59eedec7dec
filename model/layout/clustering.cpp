#include "model/layout/clustering.h"

#include "model/ordering.h"

#include <numeric>

namespace skein {
namespace {

/// Moves each node to the neighbouring group that raises modularity most, if that group has room.
std::vector<Index> moveNodesGreedily(const WeightedGraph& graph, float heaviestGroup, int mostRounds)
{
    std::vector<Index> label(graph.size());
    std::iota(label.begin(), label.end(), 0);
    struct Group {
        float mass;
        float volume;
        float pull; // of the node being moved
    };
    std::vector<Group> groups(graph.size());
    for (Index node = 0; node < graph.size(); ++node)
        groups[node] = {graph.mass[node], graph.volume[node], 0};
    const auto totalVolume = float(std::max(std::accumulate(graph.volume.begin(), graph.volume.end(), 0.0), 1.0));

    std::vector<Index> touched;
    for (int round = 0; round < mostRounds; ++round) {
        size_t moved = 0;
        for (Index node = 0; node < graph.size(); ++node) {
            touched.resize(std::max(touched.size(), graph.degree(node)));
            size_t touchedCount = 0;
            for (size_t arc = graph.starts[node]; arc < graph.starts[node + 1]; ++arc) {
                const Index other = label[graph.neighbours[arc]];
                touched[touchedCount] = other;
                touchedCount += groups[other].pull == 0;
                groups[other].pull += graph.weight(arc);
            }
            const float mass = graph.mass[node];
            const float share = graph.volume[node] / totalVolume;
            Index best = label[node];
            groups[best].mass -= mass;
            groups[best].volume -= graph.volume[node];
            float bestGain = groups[best].pull - share * groups[best].volume;
            for (const Index candidate : std::span(touched).first(touchedCount)) {
                Group& group = groups[candidate];
                const float gain = std::exchange(group.pull, 0.0F) - share * group.volume;
                if (gain > bestGain && group.mass + mass <= heaviestGroup) {
                    bestGain = gain;
                    best = candidate;
                }
            }
            moved += best != label[node];
            label[node] = best;
            groups[best].mass += mass;
            groups[best].volume += graph.volume[node];
        }
        if (moved <= graph.size() / 50)
            break;
    }
    return label;
}

} // namespace

Grouping coarsen(const WeightedGraph& graph, float heaviestGroup)
{
    constexpr int rounds = 3;
    std::vector<Index> label = moveNodesGreedily(graph, heaviestGroup, rounds);
    std::vector<Index> memberCount(graph.size());
    for (const Index group : label)
        ++memberCount[group];

    // Those that found no room, such as a hub's many leaves, join others that hang on the same neighbour.
    std::vector<std::pair<Index, float>> waitingAt(graph.size(), {noIndex, 0});
    for (Index node = 0; node < graph.size(); ++node) {
        if (memberCount[label[node]] > 1 || graph.degree(node) == 0)
            continue;
        size_t strongest = graph.starts[node];
        for (size_t arc = strongest; arc < graph.starts[node + 1]; ++arc)
            strongest = graph.weight(arc) > graph.weight(strongest) ? arc : strongest;
        auto& [group, mass] = waitingAt[graph.neighbours[strongest]];
        if (group == noIndex || mass + graph.mass[node] > heaviestGroup) {
            group = label[node];
            mass = 0;
        }
        label[node] = group;
        mass += graph.mass[node];
    }
    return Grouping::fromLabels(std::move(label));
}

Grouping findCommunities(const WeightedGraph& graph)
{
    constexpr int rounds = 8;
    Grouping result{std::vector<Index>(graph.size()), graph.size()};
    std::iota(result.groupOf.begin(), result.groupOf.end(), 0);
    WeightedGraph contracted;
    const WeightedGraph* level = &graph;
    for (;; level = &contracted) {
        const Grouping step =
            Grouping::fromLabels(moveNodesGreedily(*level, std::numeric_limits<float>::max(), rounds));
        if (step.count == level->size())
            break;
        for (Index& group : result.groupOf)
            group = step.groupOf[group];
        result.count = step.count;
        contracted = level->contracted(step);
    }

    const auto massOf = [&](Index group) { return level->mass[group]; };
    const std::vector<Index> bySize = positionsBy(result.count, massOf, std::greater());
    std::vector<Index> rank(result.count);
    for (Index position = 0; position < result.count; ++position)
        rank[bySize[position]] = position;
    for (Index& group : result.groupOf)
        group = rank[group];
    return result;
}

} // namespace skein
