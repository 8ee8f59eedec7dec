#pragma once

#include "model/story/files/story_import.h"
#include "model/story/story_diff.h"

namespace skein {

/// What importing a story would do, without writing anything.
struct StoryPreview {
    /// `graph` is null for a new store.
    static Result<StoryPreview> of(SnapshotPtr graph, const StorySource& story, const QString& appDataPath,
                                   const StoryChoices& choices, ProgressSpan progress = {});

    StoryImportReport report;
    StoryDiffPtr diff;
};

} // namespace skein
