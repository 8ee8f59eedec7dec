#include "model/find/findings.h"

#include "model/display/display_text.h"
#include "storage/wording.h"

namespace skein {

namespace {

QString countedSteps(size_t steps)
{
    return counted(steps, QObject::tr("%1 step"), QObject::tr("%1 steps"));
}

Result<Findings> filtered(const SnapshotPtr& graph, const ElementFilter& filter, ProgressSpan progress)
{
    SKEIN_LET(passed, filter.apply(*graph, progress));
    const auto elements = std::make_shared<const std::vector<Index>>(std::move(passed));
    const Kind kind = filter.kind;
    const TableColumn shown =
        filter.order ? filter.order->column
        : !filter.conditions.empty()
            ? TableColumn{TableColumn::Source::Property, filter.conditions.front().key}
            : TableColumn{kind == Kind::Node ? TableColumn::Source::Labels : TableColumn::Source::Type};
    return Findings{kind == Kind::Node ? countedNodes(elements->size()) : countedEdges(elements->size()),
                    elements->size(),
                    [=](size_t row) {
                        const ElementRef element{kind, (*elements)[row]};
                        return std::pair(displayName(*graph, element), shown.text(*graph, element));
                    },
                    [=](size_t begin, size_t end) {
                        std::vector<ElementRef> chosen;
                        for (size_t row = begin; row < end; ++row)
                            chosen.push_back({kind, (*elements)[row]});
                        return Selection::of(chosen);
                    }};
}

Result<Findings> around(const SnapshotPtr& graph, Index start, FindMode mode, const Walk& walk, ProgressSpan progress)
{
    SKEIN_LET(found, (mode == FindMode::Nearest ? breadthFirst : depthFirst)(*graph, start, walk, progress));
    const auto reached = std::make_shared<const std::vector<Reached>>(std::move(found));
    return Findings{QObject::tr("%1 around %2")
                        .arg(countedNodes(reached->size()), inQuotes(displayName(*graph, {Kind::Node, start}))),
                    reached->size(),
                    [=](size_t row) {
                        const Reached& step = (*reached)[row];
                        const Version& edge = graph->version({Kind::Edge, step.edge});
                        return std::pair(
                            displayName(*graph, {Kind::Node, step.node}),
                            QObject::tr("%1, from %2")
                                .arg(countedSteps(step.depth),
                                     displayName(*graph, {Kind::Node, edge.to == step.node ? edge.from : edge.to})));
                    },
                    [=](size_t begin, size_t end) {
                        std::vector<ElementRef> chosen(end - begin > 1 ? 1 : 0, {Kind::Node, start});
                        for (size_t row = begin; row < end; ++row)
                            chosen.push_back({Kind::Node, (*reached)[row].node});
                        return Selection::of(chosen);
                    }};
}

struct FoundPath {
    WeightedPath path; // with edges only if it was weighed
    QString detail;
};

/// Between every two of the ends, from the earlier to the later.
Result<Findings> between(const SnapshotPtr& graph, const FindRequest& request, ProgressSpan progress)
{
    constexpr size_t mostPaths = 1000;
    const auto found = std::make_shared<std::vector<FoundPath>>();
    const std::vector<Index>& ends = request.ends;
    bool isCapped = false;
    const auto connect = [&](Index from, Index to) -> Status {
        if (request.mode == FindMode::LightestPath) {
            SKEIN_LET(path, lightestPath(*graph, from, to, request.walk, request.weight, progress));
            if (!path.nodes.empty())
                found->push_back({path, QObject::tr(", together %1").arg(QString::number(path.total, 'g', 12))});
            return {};
        }
        SKEIN_LET(paths,
                  (request.mode == FindMode::ShortestPaths ? shortestPaths : allPaths)(
                      *graph, from, to, request.walk, mostPaths * 2 / (ends.size() * (ends.size() - 1)), progress));
        isCapped |= paths.isCapped;
        for (std::vector<Index>& nodes : paths.found)
            found->push_back({{std::move(nodes), {}}, {}});
        return {};
    };
    for (size_t from = 0; from < ends.size(); ++from) {
        for (size_t to = 0; to < ends.size(); ++to) {
            // With arrows, and no first of two, the way back is another question.
            if (from < to || (from > to && ends.size() > 2 && request.walk.direction != Walk::Direction::Both))
                SKEIN_TRY(connect(ends[from], ends[to]));
        }
    }
    const bool isPair = ends.size() == 2;
    const QString count = counted(found->size(), QObject::tr("%1 path"),
                                  isCapped ? QObject::tr("The first %1 paths") : QObject::tr("%1 paths"));
    return Findings{isPair ? QObject::tr("%1 from %2 to %3")
                                 .arg(count, inQuotes(displayName(*graph, {Kind::Node, ends[0]})),
                                      inQuotes(displayName(*graph, {Kind::Node, ends[1]})))
                           : QObject::tr("%1 among %2").arg(count, countedNodes(ends.size())),
                    found->size(),
                    [=](size_t row) {
                        const std::span<const Index> path = (*found)[row].path.nodes;
                        return std::pair(!isPair            ? displayPath(*graph, path)
                                         : path.size() == 2 ? QObject::tr("Directly")
                                                            : displayPath(*graph, path.subspan(1, path.size() - 2)),
                                         countedSteps(path.size() - 1) + (*found)[row].detail);
                    },
                    [=, walk = request.walk](size_t begin, size_t end) {
                        std::vector<std::vector<Index>> unweighed;
                        Selection weighed;
                        for (const FoundPath& one : std::span(*found).subspan(begin, end - begin)) {
                            if (one.path.edges.empty())
                                unweighed.push_back(one.path.nodes);
                            else
                                weighed = weighed.joined({one.path.nodes, one.path.edges});
                        }
                        return weighed.joined(elementsAlong(*graph, unweighed, walk));
                    }};
}

Findings inCommon(const SnapshotPtr& graph, const FindRequest& request)
{
    const auto shared =
        std::make_shared<const std::vector<SharedNeighbour>>(sharedNeighbours(*graph, request.ends, request.walk));
    return {QObject::tr("%1 in common").arg(countedNodes(shared->size())), shared->size(),
            [=, all = request.ends.size()](size_t row) {
                const SharedNeighbour& one = (*shared)[row];
                return std::pair(
                    displayName(*graph, {Kind::Node, one.node}),
                    QObject::tr("Shared by %1 of %2").arg(groupedNumber(one.sharedBy.size()), groupedNumber(all)));
            },
            [=, walk = request.walk](size_t begin, size_t end) {
                std::vector<std::vector<Index>> steps;
                for (const SharedNeighbour& one : std::span(*shared).subspan(begin, end - begin)) {
                    for (const Index sharer : one.sharedBy)
                        steps.push_back({sharer, one.node});
                }
                return elementsAlong(*graph, steps, walk);
            }};
}

} // namespace

Result<Findings> FindRequest::answer(const SnapshotPtr& graph, ProgressSpan progress) const
{
    if (mode <= FindMode::Edges)
        return filtered(graph, filter, progress);
    if (mode == FindMode::SharedNeighbours)
        return inCommon(graph, *this);
    return mode <= FindMode::Branches ? around(graph, ends[0], mode, walk, progress) : between(graph, *this, progress);
}

} // namespace skein
