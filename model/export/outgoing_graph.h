#pragma once

#include "model/export/private_fields.h"
#include "model/layout/placement.h"
#include "model/selection.h"

namespace skein {

/// What of a graph is to leave the store.
struct Excerpt {
    SnapshotPtr graph;
    Redaction redaction;
    std::optional<Selection> part = {}; // everything if there is none
    PlacementPtr placement = {};
    /// Also drops what the window never shows: ids that are not a visible value, and imported files' own fields.
    bool isClean = false;
};

/// The nodes, the ends of the edges, and every edge between two of the nodes.
Selection withEdgesAndEnds(const Snapshot& graph, const Selection& part);

/// A new graph without history or authors that holds the excerpt and nothing else, with the positions in its saved
/// view. Every writer is given only this, so none can leak.
Result<SnapshotPtr> outgoingGraph(const Excerpt& excerpt, ProgressSpan progress = {});

} // namespace skein
