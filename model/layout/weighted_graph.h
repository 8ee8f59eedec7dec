#pragma once

#include "storage/graph/buckets.h"
#include "storage/graph/snapshot.h"

namespace skein {

/// Nodes in groups, numbered densely from 0.
struct Grouping {
    std::vector<Index> groupOf;
    Index count = 0;

    /// Renumbers arbitrary labels, each smaller than the number of nodes, in order of first appearance.
    static Grouping fromLabels(std::vector<Index> labels);
};

/// The members of each group, in ascending order.
class GroupMembers : public Buckets<Index> {
public:
    explicit GroupMembers(const Grouping& grouping);
};

enum class Arcs { Forwards, BothWays };

/// Where the edges among `nodes` lead from each of them, as positions in `nodes`. Loops are left out.
Buckets<Index> targetsAmong(const Snapshot& graph, std::span<const Index> nodes, Arcs arcs);

/// An undirected graph without loops or parallel edges, in compressed rows: what layout and clustering work on.
struct WeightedGraph {
    std::vector<size_t> starts{0};
    std::vector<Index> neighbours;
    std::vector<float> weights; // empty if all are 1
    std::vector<float> mass;    // how many original nodes each stands for
    std::vector<float> volume;  // their total degree

    Index size() const { return Index(mass.size()); }
    size_t degree(Index node) const { return starts[node + 1] - starts[node]; }
    float weight(size_t arc) const { return weights.empty() ? 1 : weights[arc]; }

    /// The graph among `nodes`, numbered in that order. It does not depend on the order of the edges.
    static WeightedGraph among(const Snapshot& graph, std::span<const Index> nodes);
    WeightedGraph contracted(const Grouping& grouping) const;
    Grouping components() const;
    /// Every node, component by component, in the order in which a breadth-first walk meets them.
    std::vector<Index> walkingOrder(Grouping& components) const;
    /// `rank` gives each member's position in `members`, which must be whole components.
    WeightedGraph part(std::span<const Index> members, std::span<const Index> rank) const;
};

} // namespace skein
