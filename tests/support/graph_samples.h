#pragma once

#include "tests/support/sandbox.h"

namespace skein::test {

/// A graph file's content under the file's own ids, with what its reader said.
struct ReadGraph {
    static ReadGraph of(const QString& path);

    SnapshotPtr graph;
    QStringList warnings;
    QStringList rejected; // "line: reason"
};

/// A graph in no store.
SnapshotPtr graphOf(const ChangeSet& changes);
/// An element's labels or type and ends, and its properties, in one line.
QString described(const Snapshot& graph, Kind kind, const char* id);

} // namespace skein::test
