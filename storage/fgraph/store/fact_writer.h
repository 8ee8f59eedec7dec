#pragma once

#include "storage/fgraph/file/database.h"
#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"

namespace skein::fgraph {

/// Writes a resolved ChangeSet as one or more events, inside Database::atomically(). `before` is the graph that the
/// database holds. Views are left out. Returns the last event, or nothing if no fact changed.
std::optional<Uuid> writeChanges(Database& database, const ChangeSet& changes, const Snapshot& before, Name author,
                                 Name device, ProgressSpan progress);

} // namespace skein::fgraph
