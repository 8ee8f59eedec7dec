#pragma once

#include "storage/folder/journal.h"
#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"
#include "storage/graph/version_set.h"
#include "storage/progress.h"

namespace skein {

/// A ChangeSet with its stamp, as the records that a folder store writes.
struct FolderTransaction {
    const ChangeSet& changes;
    const Snapshot& before;
    Stamp stamp;
    Origin origin;

    Record record(size_t position) const;
    /// The records' lines, grouped by directory and compressed. Fails on what the format cannot hold.
    Result<std::vector<EncodedPart>> encode(ProgressSpan progress) const;
};

/// Why a folder could not hold the element; empty if it could.
QString refusalInFolder(const Change& change);

/// Versions that a graph has, as the lines that their writers wrote. `take` gets them a few megabytes at a time.
Status encodeVersions(const Snapshot& graph, const VersionSet& versions,
                      const std::function<Status(const std::vector<EncodedPart>&)>& take);

} // namespace skein
