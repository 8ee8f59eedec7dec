#pragma once

#include "model/import/import_plan.h"

namespace skein {

/// An import worked out and not written.
struct ImportPreview {
    ImportReport report;
    DiffPtr diff;    // null if the graph has no nodes yet
    DiffPtr excerpt; // the first changes, few enough to draw at once

    /// `graph` may be null, for a new store.
    static Result<ImportPreview> of(SnapshotPtr graph, std::span<const ImportedGraph> files,
                                    const ImportChoices& choices, ProgressSpan progress = {});
};

} // namespace skein
