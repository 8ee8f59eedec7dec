#pragma once

#include "storage/fileset/file_set.h"

namespace skein {

/// The graph as a store's files were last known to hold it: its history without the edits that are still waiting.
struct FiledGraph {
    /// The writer of everything that was found in the files.
    static Name finder();

    SnapshotPtr history;
    FileMarks marks = {};    // none until the files have been read
    bool hadNotices = false; // so that the files must be read again to tell them
    Stamp publishedUpTo = {std::numeric_limits<Micros>::min(), 0, {}};

    bool isWaiting(const Version& version) const;
    /// It may be a deletion, or noIndex.
    Index versionOf(ElementRef element) const;

    /// Reads a graph through `read`, and returns what differs from this one.
    Result<ChangeSet> differencesFrom(const std::function<Status(const ElementSink&)>& read) const;
    /// What to record of those differences. Their work stays whole: it goes over a waiting edit of the same element,
    /// and keeps a node that a waiting edit deletes if they have connected it since.
    ChangeSet reconciled(const ChangeSet& differences) const;
};

/// Of files that hold one element twice, in different ways.
Error repeatedIdError(const Change& change);
/// Whether the element has ever been as `change` has it.
bool wasEverSo(const Snapshot& graph, const Change& change);

} // namespace skein
