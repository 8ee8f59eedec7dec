#pragma once

#include "storage/fgraph/file/database.h"

namespace skein::fgraph {

/// The events of a file, oldest first.
std::vector<Uuid> eventsOf(Database& database);
/// How many of `events` are not among `known`.
size_t countUnknown(const std::vector<Uuid>& events, const std::vector<Uuid>& known);

/// Whether `source` has events that `target` lacks and that cannot be replayed, because of an excision.
bool hasUnportableEvents(Database& source, Database& target);
/// Applies the events that `target` lacks, without any fact about what it has excised.
void mergeEvents(Database& source, Database& target);

} // namespace skein::fgraph
