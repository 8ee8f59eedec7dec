#include "tests/support/imports.h"

#include "model/display/display_text.h"
#include "model/editing/undo_log.h"

namespace skein::test {

std::vector<ImportedGraph> readProposed(const Sandbox& box, const QStringList& files)
{
    QStringList paths;
    for (const QString& file : files)
        paths << box.path(file);
    const std::vector<Sheet> sheets = must(readSheets(paths, Extent::Whole, {}));
    return must(readImportFiles(paths, sheets, must(proposeMappings(sheets))));
}

ImportReport importFiles(const Sandbox& box, Store& store, const QStringList& files, const ImportChoices& choices)
{
    ImportPlan plan = must(ImportPlan::of(*store.snapshot(), readProposed(box, files), choices));
    if (const Commit commit = save(store, std::move(plan.changes)); !commit.written.isEmpty())
        must(UndoLog(store).record({"Import", commit.stamp}));
    return plan.report;
}

QString edgeList(const Snapshot& graph, const char* key)
{
    QStringList edges;
    graph.forEachLive(Kind::Edge, [&](const Version& edge) {
        const auto value = edge.content().find(Name(key));
        edges << toQString(graph.id({Kind::Node, edge.from}) + '>' + graph.id({Kind::Node, edge.to})) +
                     (value ? u':' + displayValue(*value) : QString());
    });
    edges.sort();
    return edges.join(u' ');
}

} // namespace skein::test
