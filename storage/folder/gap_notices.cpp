#include "storage/folder/gap_notices.h"

#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/wording.h"

namespace skein {

std::vector<Notice> danglingEdgeNotices(const Snapshot& graph)
{
    std::vector<Notice> notices;
    if (graph.danglingCount() == 0)
        return notices;
    const ElementTable& nodes = graph.table(Kind::Node);
    const ElementTable& edges = graph.table(Kind::Edge);
    size_t waiting = 0;
    for (Index edge = 0; edge < edges.live.size(); ++edge) {
        if (edges.live[edge] != noIndex)
            continue;
        const Version& version = edges.versions[edges.winner[edge]];
        waiting += !version.deleted && (nodes.winner[version.from] == noIndex || nodes.winner[version.to] == noIndex);
    }
    if (waiting > 0) {
        notices.push_back(
            {NoticeCode::Arriving,
             counted(waiting, QObject::tr("%1 edge is not shown, because one of its nodes has not arrived."),
                     QObject::tr("%1 edges are not shown, because their nodes have not arrived."))});
    }
    if (const size_t orphaned = graph.danglingCount() - waiting) {
        notices.push_back({NoticeCode::DanglingEdges,
                           counted(orphaned, QObject::tr("%1 edge is not shown, because one of its nodes was deleted."),
                                   QObject::tr("%1 edges are not shown, because their nodes were deleted."))});
    }
    return notices;
}

std::vector<Notice> partialTransactionNotices(const std::vector<std::pair<Origin, size_t>>& partial)
{
    std::map<std::string_view, size_t> missingByAuthor;
    for (const auto& [origin, missing] : partial)
        missingByAuthor[origin.author.text()] += missing;
    std::vector<Notice> notices;
    for (const auto& [author, missing] : missingByAuthor) {
        const QString who = author.empty() ? QObject::tr("A change is here only in part.")
                                           : QObject::tr("A change by %1 is here only in part.").arg(toQString(author));
        notices.push_back({NoticeCode::Arriving, who + u' ' +
                                                     counted(missing, QObject::tr("%1 record is still to come."),
                                                             QObject::tr("%1 records are still to come."))});
    }
    return notices;
}

std::vector<Notice> missingDirectoryNotices(FileSystem& files, const QString& root, const FolderScan& scan,
                                            const Snapshot& graph)
{
    std::vector<Notice> notices;
    for (const auto& [kind, hint] : {std::pair(Kind::Node, "node_labels"), {Kind::Edge, "relationship_types"}}) {
        const RecordPlace place{kind};
        if (graph.table(kind).versions.size() > 0 ||
            std::any_of(scan.files.begin(), scan.files.end(), [&](const auto& file) { return file.place == place; }))
            continue;
        const auto text = files.readAll(root + "/meta/labels.json", limits::documentBytes);
        if (text && !listField(parseDocument(*text), hint).empty()) {
            notices.push_back({NoticeCode::Missing,
                               QObject::tr("This folder is missing or empty, although the graph has used it. It may "
                                           "not have synced yet."),
                               toQString(place.directory())});
        }
    }
    return notices;
}

} // namespace skein
