#pragma once

#include "storage/graph/snapshot.h"

#include <QStringList>

namespace skein {

/// One of two nodes that are compared. A merged one has no index, and so no edges.
struct ComparedNode {
    Index node;
    Content content;
};

/// Rows of a heading and the two nodes' values: names, labels, properties, neighbours and sources.
std::vector<std::array<QString, 3>> sideBySide(const Snapshot& graph, const std::array<ComparedNode, 2>& sides);

} // namespace skein
