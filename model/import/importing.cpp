#include "model/import/importing.h"

#include "storage/exchange/graphs/graph_files.h"
#include "storage/exchange/story/story_files.h"
#include "storage/exchange/tables/table_graph.h"

namespace skein {

bool isImportable(const QString& path)
{
    return isTableFile(path) || isGraphFile(path) || isStoryFile(path);
}

QString importFileFilter()
{
    return QObject::tr(
               "Spreadsheets, graph files and stories (%1 %2 %3);;Spreadsheets (%1);;Graph files (%2);;Stories (%3)")
        .arg(tableFileFilter(), graphFileFilter(), storyFileFilter());
}

Result<std::vector<Sheet>> readSheets(const QStringList& paths, Extent extent, const QString& encoding,
                                      ProgressSpan progress)
{
    QStringList tables = paths;
    tables.removeIf(isGraphFile);
    std::vector<Sheet> sheets;
    for (qsizetype at = 0; at < tables.size(); ++at) {
        if (!isTableFile(tables[at]) && fileNameOf(tables[at]).contains(u'.')) {
            return Error{
                ErrorCode::Unsupported,
                QObject::tr("Skein imports files that end in one of these: %1.")
                    .arg(QString(tableFileFilter() + u' ' + graphFileFilter() + u' ' + storyFileFilter()).remove(u'*')),
                tables[at]};
        }
        SKEIN_LET(found, readTableFile(tables[at], extent, encoding,
                                       progressOfStep(progress, size_t(at), size_t(tables.size()))));
        std::move(found.begin(), found.end(), std::back_inserter(sheets));
    }
    return sheets;
}

Result<std::vector<ImportedGraph>> readImportFiles(const QStringList& paths, std::span<const Sheet> sheets,
                                                   std::span<const TableMapping> mappings, ProgressSpan progress)
{
    QStringList graphFiles = paths;
    graphFiles.removeIf(std::not_fn(isGraphFile));
    const size_t steps = size_t(graphFiles.size()) + (sheets.empty() ? 0 : 1);
    SKEIN_LET(graphs, graphsOfTables(sheets, mappings, progressOfStep(progress, 0, steps)));
    for (qsizetype at = 0; at < graphFiles.size(); ++at) {
        SKEIN_LET(graph, readGraphFile(graphFiles[at],
                                       progressOfStep(progress, steps - size_t(graphFiles.size() - at), steps)));
        graphs.push_back(std::move(graph));
    }
    return std::move(graphs);
}

} // namespace skein
