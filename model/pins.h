#pragma once

#include "model/layout/placement.h"
#include "storage/graph/change_set.h"

/// Positions set by hand. Each is a view element of the store, so colleagues' pins merge node by node.
namespace skein {

void addPin(ChangeSet& changes, const Uuid& node, Point position);
std::optional<Point> pinOf(const Snapshot& graph, Index node);
void addUnpin(ChangeSet& changes, const Uuid& node);

/// Brings `placement` in line with the pins and imported positions of `graph`, looking only at what changed since
/// `before`, if given. Returns whether anything moved or changed.
bool applyPins(Placement& placement, const Snapshot& graph, const Snapshot* before = nullptr);

} // namespace skein
