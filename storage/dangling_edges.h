#pragma once

#include "storage/graph/change_set.h"
#include "storage/notice.h"

namespace skein {

/// For Store::notices(): how many edges are hidden because a node of theirs was deleted.
Notice danglingEdgesNotice(size_t count);
/// For Store::check(): puts a finding for each such edge in the place of that notice.
void listDanglingEdges(const Snapshot& graph, std::vector<Notice>& findings);
Result<ChangeSet> deleteDanglingEdges(const Snapshot& graph);

} // namespace skein
