#pragma once

#include "model/layout/placement.h"
#include "storage/graph/change_set.h"

/// Positions set by hand. Each is a view element of the store, so colleagues' pins merge node by node.
namespace skein {

void addPin(ChangeSet& changes, const Uuid& node, Point position);
/// In the whole graph: a pin or, for a passage of a story, its own position. `node` must be no deletion.
void addPlace(ChangeSet& changes, const Snapshot& graph, const Change& node, Point position);
std::optional<Point> pinOf(const Snapshot& graph, Index node);
void addUnpin(ChangeSet& changes, const Uuid& node);

/// Only the pinned nodes, as a named view has them: placed, and not marked as pinned.
Placement placementByPins(const Snapshot& graph);

/// Brings `placement` in line with the pins, imported positions and passages of `graph`, looking only at what changed
/// since `before`, if given. Returns whether anything moved or changed.
bool applyPins(Placement& placement, const Snapshot& graph, const Snapshot* before = nullptr);

} // namespace skein
