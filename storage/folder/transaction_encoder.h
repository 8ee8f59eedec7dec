#pragma once

#include "storage/folder/journal.h"
#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"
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

} // namespace skein
