#include "storage/dangling_edges.h"

#include "storage/graph/snapshot.h"
#include "storage/wording.h"

namespace skein {

Notice danglingEdgesNotice(size_t count)
{
    return {NoticeCode::DanglingEdges,
            counted(count, QObject::tr("%1 edge is not shown, because one of its nodes was deleted."),
                    QObject::tr("%1 edges are not shown, because their nodes were deleted."))};
}

void listDanglingEdges(const Snapshot& graph, std::vector<Notice>& findings)
{
    constexpr size_t mostListedEdges = 200;
    const std::vector<Index> edges = graph.edgesOfDeletedNodes();
    // A tombstone is for ever and for everybody, and what is still to come may bring the node back.
    const bool mayDelete = isComplete(findings);
    const QString refusal =
        mayDelete ? QString() : u' ' + QObject::tr("Repair leaves this alone while anything may still be arriving.");
    std::erase_if(findings, [](const Notice& notice) { return notice.code == NoticeCode::DanglingEdges; });
    for (const Index edge : std::span(edges).first(std::min(edges.size(), mostListedEdges))) {
        const ElementRef element{Kind::Edge, edge};
        const QString id = toQString(graph.id(element));
        findings.push_back({NoticeCode::DanglingEdges,
                            QObject::tr("The edge %1 leads to a deleted node.").arg(inQuotes(id)) + refusal,
                            {},
                            0,
                            element,
                            mayDelete ? QObject::tr("Delete the edge %1.").arg(inQuotes(id)) : QString()});
    }
    if (edges.size() > mostListedEdges) {
        const QString rest = countedEdges(edges.size() - mostListedEdges);
        findings.push_back({NoticeCode::DanglingEdges,
                            QObject::tr("Another %1 lead to deleted nodes.").arg(rest) + refusal,
                            {},
                            0,
                            {},
                            mayDelete ? QObject::tr("Delete the other %1 of deleted nodes.").arg(rest) : QString()});
    }
}

Result<ChangeSet> deleteDanglingEdges(const Snapshot& graph)
{
    ChangeSet changes;
    for (const Index edge : graph.edgesOfDeletedNodes())
        changes.add(graph.stateOf({Kind::Edge, edge}));
    return changes;
}

} // namespace skein
