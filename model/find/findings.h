#pragma once

#include "model/find/element_filter.h"
#include "model/find/traversal.h"

namespace skein {

enum class FindMode { Nodes, Edges, Nearest, Branches, ShortestPaths, AllPaths, LightestPath, SharedNeighbours };

struct Findings {
    QString summary;
    size_t count = 0;
    std::function<std::pair<QString, QString>(size_t)> rowAt = {};
    /// The elements of some rows.
    std::function<Selection(size_t begin, size_t end)> elementsOf = {};
};

/// One question of the Find panel. Any thread may answer it.
struct FindRequest {
    FindMode mode;
    ElementFilter filter;
    Walk walk;
    Name weight;
    std::vector<Index> ends;

    Result<Findings> answer(const SnapshotPtr& graph, ProgressSpan progress) const;
};

} // namespace skein
