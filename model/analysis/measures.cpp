#include "model/analysis/measures.h"

#include "model/analysis/centrality.h"
#include "model/layout/clustering.h"
#include "model/layout/placement.h"
#include "model/ordering.h"
#include "model/selection.h"
#include "model/table/table_column.h"

#include <list>
#include <mutex>

namespace skein {

namespace {

constexpr std::array<MeasureKind, 5> measureTable = {{
    {Measure::Degree, "degree", QT_TRANSLATE_NOOP("QObject", "Degree"),
     QT_TRANSLATE_NOOP("QObject", "How many edges a node has.")},
    {Measure::PageRank, "pagerank", QT_TRANSLATE_NOOP("QObject", "PageRank"),
     QT_TRANSLATE_NOOP("QObject", "High for a node that is pointed to by nodes which are themselves much pointed to.")},
    {Measure::Betweenness, "betweenness", QT_TRANSLATE_NOOP("QObject", "Betweenness"),
     QT_TRANSLATE_NOOP(
         "QObject", "The share of the shortest paths between others that pass through a node: high for go-betweens.")},
    {Measure::Component, "component", QT_TRANSLATE_NOOP("QObject", "Component"),
     QT_TRANSLATE_NOOP("QObject", "Nodes with the same number are joined by some path; others are not.")},
    {Measure::Community, "community", QT_TRANSLATE_NOOP("QObject", "Community"),
     QT_TRANSLATE_NOOP("QObject",
                       "Nodes with the same number have more edges among themselves than chance would give.")},
}};

/// Which versions of the nodes and edges are live.
struct Topology {
    std::array<Column<Index>, 2> live;

    bool isOf(const Snapshot& graph) const
    {
        for (const Kind kind : {Kind::Node, Kind::Edge}) {
            const Column<Index>& then = live.at(size_t(kind));
            if (then.size() != graph.indexLimit(kind))
                return false;
            for (size_t row = 0; row < then.size(); row += Column<Index>::blockSize) {
                if (!then.sharesBlock(graph.table(kind).live, row))
                    return false;
            }
        }
        return true;
    }
};

std::vector<double> numberedBySize(const Grouping& grouping)
{
    const GroupMembers members(grouping);
    const auto sizeOf = [&](Index group) { return members[group].size(); };
    const std::vector<Index> order = positionsBy(grouping.count, sizeOf, std::greater());
    std::vector<double> numbers(grouping.groupOf.size());
    for (size_t rank = 0; rank < order.size(); ++rank) {
        for (const Index member : members[order[rank]])
            numbers[member] = double(rank + 1);
    }
    return numbers;
}

Result<Measured> affordableBetweenness(const WeightedGraph& graph, ProgressSpan progress)
{
    constexpr size_t affordableSteps = 200'000'000;
    constexpr size_t fewestSources = 32;
    const size_t sources = std::max(fewestSources, affordableSteps / (graph.neighbours.size() + graph.size() + 1));
    SKEIN_LET(found, betweenness(graph, sources, progress));
    return Measured{std::move(found.shares), found.sampledSources};
}

Result<Measured> work(const Snapshot& graph, Measure which, ProgressSpan progress)
{
    if (which == Measure::Degree) {
        const std::vector<uint32_t> degrees = nodeDegrees(graph);
        return Measured{{degrees.begin(), degrees.end()}};
    }
    if (which == Measure::PageRank) {
        SKEIN_LET(ranks, pageRank(graph, progress));
        return Measured{std::move(ranks)};
    }
    // In the order of their ids, which is the same on every device and as good as random.
    std::vector<Index> nodes = liveIndices(graph, Kind::Node);
    sortById(graph, nodes);
    const WeightedGraph simple = WeightedGraph::among(graph, nodes);
    SKEIN_LET(found, which == Measure::Betweenness
                         ? affordableBetweenness(simple, progress)
                         : Measured{numberedBySize(which == Measure::Component ? simple.components()
                                                                               : findCommunities(simple))});
    Measured measured{std::vector<double>(graph.indexLimit(Kind::Node)), found.sampledSources};
    for (size_t position = 0; position < nodes.size(); ++position)
        measured.values[nodes[position]] = found.values[position];
    return measured;
}

} // namespace

std::span<const MeasureKind> measureKinds()
{
    return measureTable;
}

const MeasureKind* measureWithKey(Name key)
{
    const auto* found = std::find_if(measureTable.begin(), measureTable.end(), [&](const MeasureKind& kind) {
        return key.text().starts_with('$') && kind.key() == key;
    });
    return found == measureTable.end() ? nullptr : found;
}

Value Measured::valueOf(Index node, const MeasureKind& kind) const
{
    return kind.measure == Measure::Degree || kind.isGrouping() ? Value::integer(int64_t(values[node]))
                                                                : Value::number(values[node]);
}

Result<MeasuredPtr> measure(const Snapshot& graph, Measure which, ProgressSpan progress)
{
    constexpr size_t mostRemembered = 8;
    static std::mutex mutex;
    static std::list<std::tuple<Measure, Topology, MeasuredPtr>> remembered;
    {
        const std::lock_guard lock(mutex);
        for (const auto& [kind, topology, measured] : remembered) {
            if (kind == which && topology.isOf(graph))
                return measured;
        }
    }
    SKEIN_LET(fresh, work(graph, which, progress));
    MeasuredPtr measured = std::make_shared<const Measured>(std::move(fresh));
    const std::lock_guard lock(mutex);
    remembered.emplace_front(which, Topology{{graph.table(Kind::Node).live, graph.table(Kind::Edge).live}}, measured);
    if (remembered.size() > mostRemembered)
        remembered.pop_back();
    return measured;
}

Result<ChangeSet> writeMeasure(const Snapshot& graph, const Snapshot& measured, const MeasureKind& kind)
{
    SKEIN_LET(result, measure(measured, kind.measure));
    const Name key(kind.name);
    ChangeSet changes;
    measured.forEachLive(Kind::Node, [&, &result = result](const Version& version) {
        if (const ElementRef node{Kind::Node, version.element}; graph.isLive(node))
            changes.add(graph.change(node), Content(graph.content(node)).set(key, result->valueOf(node.index, kind)));
    });
    return changes;
}

} // namespace skein
