#include "storage/folder/gap_notices.h"

#include "storage/dangling_edges.h"
#include "storage/folder/manifest.h"
#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/wording.h"
#include "sync/file_names.h"

namespace skein {

std::vector<Notice> danglingEdgeNotices(const Snapshot& graph)
{
    std::vector<Notice> notices;
    if (graph.danglingCount() == 0)
        return notices;
    const size_t waiting = graph.danglingCount() - graph.edgesOfDeletedNodes().size();
    if (waiting > 0) {
        notices.push_back(
            {NoticeCode::Arriving,
             counted(waiting, QObject::tr("%1 edge is not shown, because one of its nodes has not arrived."),
                     QObject::tr("%1 edges are not shown, because their nodes have not arrived."))});
    }
    if (const size_t orphaned = graph.danglingCount() - waiting)
        notices.push_back(danglingEdgesNotice(orphaned));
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

std::vector<Notice> siblingNotices(FileSystem& files, const QString& root, const QString& storeId)
{
    std::vector<Notice> notices;
    const auto beside = files.list(parentOf(root));
    for (const auto& entry : beside ? *beside : std::vector<sync::DirectoryEntry>()) {
        if (!entry.isDirectory || entry.isCloudOnly || !sync::hasConflictMark(entry.name, fileNameOf(root)))
            continue;
        if (const auto other = Manifest::read(files, parentOf(root) + u'/' + entry.name);
            other && other->id == storeId) {
            notices.push_back(
                {NoticeCode::ConflictCopy,
                 QObject::tr(
                     "A copy of the whole graph lies beside it, and is not read. Compare the two to see what it adds."),
                 "../" + entry.name});
        }
    }
    return notices;
}

} // namespace skein
