#include "model/story/files/story_preview.h"

#include "model/import/import_plan.h"

#include "storage/graph/graph_builder.h"

namespace skein {

Result<StoryPreview> StoryPreview::of(SnapshotPtr graph, const StorySource& story, const QString& appDataPath,
                                      const StoryChoices& choices, ProgressSpan progress)
{
    if (!graph)
        graph = GraphBuilder().snapshot();
    SKEIN_LET(plan, StoryImport::of(*graph, story, appDataPath, choices, progress));
    // It adds no edges, since a story's differences are read from its text.
    Diff diff = Diff::between(graph, withChanges(graph, plan.changes));
    diff.beforeTitle = QObject::tr("Now");
    diff.afterTitle = QObject::tr("After the import");
    SKEIN_TRY(progress.check());
    return StoryPreview{std::move(plan.report), StoryDiff::of(std::make_shared<const Diff>(std::move(diff)))};
}

} // namespace skein
