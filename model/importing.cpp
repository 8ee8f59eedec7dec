#include "model/importing.h"

#include "storage/wording.h"

namespace skein {

Result<std::vector<EdgeList>> readImportFiles(const QStringList& paths, const EdgeListOptions& options,
                                              ProgressSpan progress)
{
    std::vector<EdgeList> lists;
    for (const QString& path : paths) {
        if (!EdgeList::suits(path) && fileNameOf(path).contains(u'.')) {
            return Error{ErrorCode::Unsupported,
                         QObject::tr("Skein imports edge lists saved as .csv, .tsv or .txt, and this is none of them."),
                         path};
        }
        const double share = 1.0 / double(paths.size());
        const double start = share * double(lists.size());
        SKEIN_LET(list, EdgeList::read(path, options, progress.part(start, start + share)));
        lists.push_back(std::move(list));
    }
    return lists;
}

Edit importEdit(const std::vector<EdgeList>& lists, ImportReport& report)
{
    return [&](const Snapshot& graph) -> Result<ChangeSet> { return EdgeList::additionsTo(graph, lists, report); };
}

QString describeImport(const ImportReport& report)
{
    QString text = QObject::tr("Imported %1 and %2 from %3.")
                       .arg(countedEdges(report.edgesAdded),
                            counted(report.nodesAdded, QObject::tr("%1 new node"), QObject::tr("%1 new nodes")),
                            counted(report.rows, QObject::tr("%1 row"), QObject::tr("%1 rows")));
    if (!report.rejected.empty()) {
        text += u' ' + counted(report.rejected.size(), QObject::tr("%1 row was rejected."),
                               QObject::tr("%1 rows were rejected."));
    }
    if (report.blankRows > 0) {
        text += u' ' + counted(report.blankRows, QObject::tr("%1 blank row was passed over."),
                               QObject::tr("%1 blank rows were passed over."));
    }
    return text;
}

QStringList importDetails(const ImportReport& report)
{
    QStringList lines = report.warnings;
    for (const auto& [file, row] : report.rejected)
        lines << Error{ErrorCode::BadInput, row.reason, file, row.line}.text();
    return lines;
}

} // namespace skein
