#include "model/import/import_preview.h"

#include "storage/graph/graph_builder.h"

namespace skein {

namespace {

Diff excerptOf(const Snapshot& graph, const ChangeSet& changes)
{
    constexpr size_t mostEdges = 40;
    constexpr size_t mostLoneNodes = 12;
    std::vector<const Change*> chosen;
    std::set<Uuid> ends;
    for (const Change& change : changes.changes()) {
        if (change.kind != Kind::Edge || chosen.size() == mostEdges)
            continue;
        chosen.push_back(&change);
        const Change edge = change.deleted ? graph.change(graph.find(Kind::Edge, change.id)) : change;
        ends.insert({edge.from, edge.to});
    }
    const bool isCut = chosen.size() == mostEdges;
    size_t loneNodes = 0;
    for (const Change& change : changes.changes()) {
        if (change.kind == Kind::Node && (ends.contains(change.id) || (!isCut && loneNodes++ < mostLoneNodes)))
            chosen.push_back(&change);
    }
    ChangeSet before;
    ChangeSet after;
    const auto addIfLive = [&](Kind kind, const Uuid& id) {
        if (const ElementRef element = graph.find(kind, id); graph.isLive(element))
            before.add(graph.change(element));
    };
    for (const Uuid& end : ends)
        addIfLive(Kind::Node, end);
    for (const Change* change : chosen) {
        addIfLive(change->kind, change->id);
        after.add(*change);
    }
    const SnapshotPtr earlier = withChanges(GraphBuilder().snapshot(), before);
    return Diff::between(earlier, withChanges(earlier, after));
}

} // namespace

Result<ImportPreview> ImportPreview::of(SnapshotPtr graph, std::span<const ImportedGraph> files,
                                        const ImportChoices& choices, ProgressSpan progress)
{
    if (!graph)
        graph = GraphBuilder().snapshot();
    SKEIN_LET(plan, ImportPlan::of(*graph, files, choices, progress));
    ImportPreview preview{std::move(plan.report), {}, std::make_shared<const Diff>(excerptOf(*graph, plan.changes))};
    if (graph->count(Kind::Node) > 0)
        preview.diff = std::make_shared<const Diff>(Diff::between(graph, withChanges(graph, plan.changes)));
    return preview;
}

} // namespace skein
