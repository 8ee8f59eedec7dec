#pragma once

#include "model/layout/placement.h"
#include "model/selection.h"
#include "storage/store.h"

namespace skein {

/// Whole elements on the clipboard, for this store or another.

/// The selection, the edges among its nodes, their vectors and their places.
QByteArray clipElements(const Snapshot& graph, const Selection& selection, const Placement* placement);
/// Elements keep their ids unless the graph has those already. Nodes are pinned around `centre`.
Result<ChangeSet> pasteElements(const Snapshot& graph, const QByteArray& clip, Point centre, bool isInView = false);

} // namespace skein
