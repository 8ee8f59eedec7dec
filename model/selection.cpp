#include "model/selection.h"

namespace skein {

std::vector<Index> liveIndices(const Snapshot& graph, Kind kind)
{
    const Column<Index>& live = graph.table(kind).live;
    std::vector<Index> indices(graph.count(kind) + 1);
    size_t count = 0;
    for (Index index = 0; index < live.size(); ++index) {
        indices[count] = index;
        count += live[index] != noIndex;
    }
    indices.resize(count);
    return indices;
}

Selection::Selection(ElementRef element) : Selection(of({element})) {}

Selection::Selection(std::vector<Index> nodes, std::vector<Index> edges)
{
    std::array<std::vector<Index>, 2> both{std::move(nodes), std::move(edges)};
    for (auto& indices : both) {
        if (!std::is_sorted(indices.begin(), indices.end()))
            std::sort(indices.begin(), indices.end());
        indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    }
    if (!both[0].empty() || !both[1].empty())
        m_indices = std::make_shared<const std::array<std::vector<Index>, 2>>(std::move(both));
}

Selection Selection::of(const std::vector<ElementRef>& elements)
{
    PerKind<std::vector<Index>> indices;
    for (const ElementRef element : elements) {
        if (element)
            indices[element.kind].push_back(element.index);
    }
    return {std::move(indices[Kind::Node]), std::move(indices[Kind::Edge])};
}

Selection Selection::allOf(const Snapshot& graph)
{
    return {liveIndices(graph, Kind::Node), liveIndices(graph, Kind::Edge)};
}

std::span<const Index> Selection::indices(Kind kind) const
{
    return m_indices && kind <= Kind::Edge ? (*m_indices)[size_t(kind)] : std::span<const Index>();
}

bool Selection::contains(ElementRef element) const
{
    const auto all = indices(element.kind);
    return std::binary_search(all.begin(), all.end(), element.index);
}

ElementRef Selection::single() const
{
    if (size() != 1)
        return {};
    return nodes().empty() ? ElementRef{Kind::Edge, edges()[0]} : ElementRef{Kind::Node, nodes()[0]};
}

Selection Selection::toggled(ElementRef element) const
{
    if (!contains(element))
        return joined(element);
    std::vector<ElementRef> kept;
    forEach([&](ElementRef other) {
        if (other != element)
            kept.push_back(other);
    });
    return of(kept);
}

Selection Selection::joined(const Selection& other) const
{
    const auto merged = [&](Kind kind) {
        std::vector<Index> all;
        std::merge(indices(kind).begin(), indices(kind).end(), other.indices(kind).begin(), other.indices(kind).end(),
                   std::back_inserter(all));
        return all;
    };
    return {merged(Kind::Node), merged(Kind::Edge)};
}

Selection Selection::withNeighbours(const Snapshot& graph) const
{
    std::vector<Index> found;
    liveIn(graph).forEach([&](ElementRef element) {
        if (element.kind == Kind::Node)
            graph.forEachEdgeOf(element.index,
                                [&](const Version& edge) { found.push_back(edge.otherEnd(element.index)); });
        else
            found.insert(found.end(), {graph.version(element).from, graph.version(element).to});
    });
    return joined({std::move(found), {}});
}

Selection Selection::liveIn(const Snapshot& graph) const
{
    std::vector<ElementRef> live;
    forEach([&](ElementRef element) {
        if (graph.isLive(element))
            live.push_back(element);
    });
    return live.size() == size() ? *this : of(live);
}

} // namespace skein
