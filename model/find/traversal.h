#pragma once

#include "model/selection.h"
#include "storage/progress.h"

namespace skein {

/// Which edges may be followed, and how far. An undirected edge leads both ways.
struct Walk {
    enum class Direction { Both, Out, In };

    Direction direction = Direction::Both;
    std::vector<Name> types = {}; // any if empty
    uint32_t depth = UINT32_MAX;
};

struct Reached {
    Index node;
    Index edge; // that led to it
    uint32_t depth;
};

/// Every node within the walk's depth but `start`, once, in the order found.
Result<std::vector<Reached>> breadthFirst(const Snapshot& graph, Index start, const Walk& walk,
                                          ProgressSpan progress = {});
Result<std::vector<Reached>> depthFirst(const Snapshot& graph, Index start, const Walk& walk,
                                        ProgressSpan progress = {});

struct Paths {
    /// The nodes of each. None repeats a node, and parallel edges make no more paths.
    std::vector<std::vector<Index>> found;
    bool isCapped = false;
};

Result<Paths> shortestPaths(const Snapshot& graph, Index from, Index to, const Walk& walk, size_t most,
                            ProgressSpan progress = {});
/// Shortest first, so that a cap drops the longest.
Result<Paths> allPaths(const Snapshot& graph, Index from, Index to, const Walk& walk, size_t most,
                       ProgressSpan progress = {});
struct WeightedPath {
    std::vector<Index> nodes; // none if there is no path
    std::vector<Index> edges;
    double total = 0;
};

/// The path with the least sum of `weight`, along edges where that is a number. A negative one is an error.
Result<WeightedPath> lightestPath(const Snapshot& graph, Index from, Index to, const Walk& walk, Name weight,
                                  ProgressSpan progress = {});

struct SharedNeighbour {
    Index node;
    std::vector<Index> sharedBy;
};

/// The other nodes that two or more of `nodes` lead to, those shared by the most first.
std::vector<SharedNeighbour> sharedNeighbours(const Snapshot& graph, std::span<const Index> nodes, const Walk& walk);

/// The paths' nodes, and every edge that the walk allows for their steps.
Selection elementsAlong(const Snapshot& graph, std::span<const std::vector<Index>> paths, const Walk& walk);

} // namespace skein
