#pragma once

#include "storage/fgraph/file/view.h"

namespace skein::fgraph {

/// An entity's attributes and values. Above depth 1, references are replaced by the entities that they point to.
Json entity(const View& view, const Json& reference, int64_t depth = 1);
/// A pattern lists "*", attributes, reverse attributes such as "person/_knows", and {attribute: pattern}.
Json pull(const View& view, const Json& reference, const Json& pattern);
/// At most 32 attributes of 32 values.
Json compactEntity(const View& view, Id id);

/// Checks the form of a pattern, and with a view, that it nests only under references.
/// Returns how many facts that took.
int64_t checkPullPattern(const Json& pattern, const View* view = nullptr);
/// For a pattern already checked.
Json pullWithin(WorkBudget& budget, const View& view, Id id, const Json& pattern);

} // namespace skein::fgraph
