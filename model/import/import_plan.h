#pragma once

#include "model/import/import_report.h"
#include "storage/progress.h"

namespace skein {

/// What importing some files would do to a graph, as one transaction. Users' edits, merges and deletions stay.
struct ImportPlan {
    ChangeSet changes;
    ImportReport report;

    static Result<ImportPlan> of(const Snapshot& graph, std::span<const ImportedGraph> files,
                                 const ImportChoices& choices, ProgressSpan progress = {});
};

/// The graph as it would be, without writing anything.
SnapshotPtr withChanges(const SnapshotPtr& graph, const ChangeSet& changes);

} // namespace skein
