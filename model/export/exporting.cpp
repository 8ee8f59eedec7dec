#include "model/export/exporting.h"

#include "model/display/display_text.h"
#include "model/new_store.h"
#include "model/story/files/story_export.h"
#include "storage/exchange/graphs/writers.h"
#include "storage/exchange/tables/table_export.h"

#include <QDir>

namespace skein {

namespace {

template <void (*Write)(GraphOutput&)>
Status writtenBy(GraphOutput& out)
{
    Write(out);
    return out.finish();
}

using enum ExportFormat::Positions;

constexpr auto exportFormats = std::to_array<ExportFormat>({
    {"xlsx", "xlsx", QT_TRANSLATE_NOOP("QObject", "Excel workbook"),
     QT_TRANSLATE_NOOP("QObject", "One sheet of nodes and one of edges."), None,
     [](GraphOutput& out) { return writeXlsx(out.graph, out.sink(), out.progress()); }, true},
    {"csv", "csv", QT_TRANSLATE_NOOP("QObject", "CSV table of edges"),
     QT_TRANSLATE_NOOP("QObject", "One row for each edge, for any spreadsheet."), None,
     [](GraphOutput& out) { return writeCsv(out.graph, Kind::Edge, out.sink(), out.progress()); }, true},
    {"nodes-csv", "csv", QT_TRANSLATE_NOOP("QObject", "CSV table of nodes"),
     QT_TRANSLATE_NOOP("QObject", "One row for each node, for any spreadsheet."), None,
     [](GraphOutput& out) { return writeCsv(out.graph, Kind::Node, out.sink(), out.progress()); }, true},
    {"graphml", "graphml", QT_TRANSLATE_NOOP("QObject", "GraphML"),
     QT_TRANSLATE_NOOP("QObject", "For yEd and most graph tools, with positions, colours and groups."), IfKnown,
     writtenBy<writeGraphMl>},
    {"gexf", "gexf", QT_TRANSLATE_NOOP("QObject", "GEXF"),
     QT_TRANSLATE_NOOP("QObject", "For Gephi, with positions, colours and times."), IfKnown, writtenBy<writeGexf>},
    {"canvas", "canvas", QT_TRANSLATE_NOOP("QObject", "JSON Canvas"),
     QT_TRANSLATE_NOOP("QObject", "For Obsidian, with a card for each node."), Needed, writtenBy<writeJsonCanvas>},
    {"ftm", "ijson", QT_TRANSLATE_NOOP("QObject", "FollowTheMoney"),
     QT_TRANSLATE_NOOP("QObject", "For Aleph and OpenSanctions, one entity to a line."), None,
     writtenBy<writeFollowTheMoney>},
    {"graph-ted-db", "jsonl", QT_TRANSLATE_NOOP("QObject", "graph-ted-db export"),
     QT_TRANSLATE_NOOP("QObject", "For the graph-ted-db library, with every value and vector."), None,
     writtenBy<writeTedExport>},
    {"dot", "dot", QT_TRANSLATE_NOOP("QObject", "DOT"), QT_TRANSLATE_NOOP("QObject", "For Graphviz."), IfKnown,
     writtenBy<writeDot>},
});

constexpr std::array<std::pair<const char*, std::string_view>, 3> otherExtensions = {
    {{".gv", "dot"}, {".ftm", "ftm"}, {".ftm.json", "ftm"}}};

/// A folder store would take a file of JSON for its own.
bool wouldHarm(const StoreInfo& store, const QString& path)
{
    const QString root = QFileInfo(store.path).canonicalFilePath();
    const QFileInfo target(path);
    const QString directory = target.dir().canonicalPath() + u'/';
    return !root.isEmpty() && (target.canonicalFilePath() == root ||
                               (directory.startsWith(root + u'/') && target.suffix().toLower().startsWith(u"json")));
}

} // namespace

std::span<const ExportFormat> ExportFormat::all()
{
    return exportFormats;
}

Result<const ExportFormat*> ExportFormat::of(const QString& path, std::string_view id)
{
    for (const auto& [extension, meant] : otherExtensions) {
        if (id.empty() && path.endsWith(QLatin1String(extension), Qt::CaseInsensitive))
            id = meant;
    }
    QStringList extensions;
    for (const ExportFormat& format : exportFormats) {
        extensions << u'.' + QString::fromLatin1(format.extension);
        if (id.empty() ? path.endsWith(extensions.last(), Qt::CaseInsensitive) : id == format.id)
            return &format;
    }
    for (const StoryFormat& format : StoryFormat::all())
        extensions << u'.' + QString::fromLatin1(format.extension);
    extensions.removeDuplicates();
    return Error{ErrorCode::Unsupported,
                 QObject::tr("The name must end in one of %1. Pictures are made by “skein STORE --export FILE”.")
                     .arg(extensions.join(u", ")),
                 path};
}

Status checkExportPlace(const StoreInfo& store, const QString& path)
{
    if (wouldHarm(store, path))
        return Error{ErrorCode::Unsupported,
                     QObject::tr("That would write among the graph’s own files. Choose another place."), path};
    return {};
}

Result<ExportReport> exportGraph(Excerpt excerpt, const ExportFormat& format, const StoreInfo& store,
                                 const QString& path, ProgressSpan progress)
{
    SKEIN_TRY(checkExportPlace(store, path));
    if (format.positions == Needed) {
        SKEIN_LET(placement, layOut(*excerpt.graph, excerpt.placement ? *excerpt.placement : Placement(),
                                    {.withCommunities = false}, progress.part(0, 0.1)));
        excerpt.placement = std::make_shared<const Placement>(std::move(placement));
    } else if (format.positions == None) {
        excerpt.placement = nullptr;
    }
    SKEIN_LET(graph, outgoingGraph(excerpt, progress.part(0.1, 0.35)));
    ExportReport report{graph->count(Kind::Node), graph->count(Kind::Edge), {}};
    SKEIN_TRY(saveFile(path, [&](const ByteSink& sink) {
        GraphOutput out(*graph, store.name.toStdString(), nodeName, sink, progress.part(0.35, 1));
        Status written = format.write(out);
        report.warnings = out.warnings;
        return written;
    }));
    return report;
}

Status saveCleanCopy(const Snapshot& outgoing, const QString& path, const CreateOptions& options, ProgressSpan progress)
{
    ChangeSet changes;
    for (const Kind kind : allKinds)
        outgoing.forEachLive(kind,
                             [&](const Version& version) { changes.add(outgoing.change({kind, version.element})); });
    SKEIN_TRY(createStoreWith(std::move(changes), path, options, {}, progress));
    return {};
}

} // namespace skein
