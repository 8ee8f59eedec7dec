#pragma once

#include "model/document.h"
#include "storage/saved_view.h"

namespace skein {

/// Edits of the groups of the view on show. A node is in at most one group, and a group may be inside another.

/// Groups that are selected whole go inside the new one.
void groupNodes(Document& document, const QString& name, const Selection& nodes);
/// Without a target, out of theirs.
void moveToGroup(Document& document, const QString& step, const Selection& nodes, const std::optional<Uuid>& target);
void renameGroup(Document& document, const Uuid& id, const QString& name);
/// Its members go to the group around it, if any.
void dissolveGroup(Document& document, const QString& step, const Uuid& id);
void foldGroups(Document& document, const QString& step, const std::vector<Uuid>& groups, bool folds);
bool isFolded(const Snapshot& graph, const Uuid& group);

} // namespace skein
