#include "model/layout/placement.h"

#include "model/layout/arrangement.h"
#include "model/layout/clustering.h"
#include "model/layout/shapes.h"
#include "model/selection.h"
#include "storage/exchange/story/passage.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace skein {
namespace {

/// Finds room near a point, on a grid whose cells each hold one node.
class FreeSpots {
public:
    FreeSpots(const Snapshot& graph, const Placement& placement)
        : m_cellSize(holdsStory(graph) ? 2.3F * cardRadius : 2 * largestNodeRadius)
    {
        graph.forEachLive(Kind::Node, [&](const Version& node) {
            if (const NodePlace place = placement[node.element]; place.isPlaced)
                take(place.position());
        });
    }

    Point takeNear(Point wish)
    {
        // Searches that start in one cell go on from where the last stopped.
        for (size_t& rank = m_searched[cellOf(wish)];; ++rank) {
            const Point spot = wish + sunflowerSeed(rank) * m_cellSize;
            if (isClear(spot)) {
                take(spot);
                return spot;
            }
        }
    }

private:
    using Cell = std::pair<int64_t, int64_t>;

    Cell cellOf(Point point) const { return {std::llround(point.x / m_cellSize), std::llround(point.y / m_cellSize)}; }
    void take(Point point) { m_taken.insert(cellOf(point)); }
    bool isClear(Point point) const
    {
        const auto [column, row] = cellOf(point);
        for (int64_t offset = 0; offset < 9; ++offset) {
            if (m_taken.contains({column + offset % 3 - 1, row + offset / 3 - 1}))
                return false;
        }
        return true;
    }

    float m_cellSize;
    absl::flat_hash_set<Cell> m_taken;
    absl::flat_hash_map<Cell, size_t> m_searched;
};

/// Puts nodes beside their placed neighbours, working outwards, and leaves in `nodes` those that are better
/// laid out apart: large groups, and groups that touch nothing placed.
void placeBesideNeighbours(const Snapshot& graph, Placement& placement, std::vector<Index>& nodes, size_t largestGroup)
{
    const Grouping groups = WeightedGraph::among(graph, nodes).components();
    const GroupMembers members(groups);
    FreeSpots spots(graph, placement);
    const auto tryToPlace = [&](Index node) {
        Point sum;
        float count = 0;
        Index community = noIndex;
        graph.forEachEdgeOf(node, [&](const Version& edge) {
            if (const NodePlace other = placement[edge.otherEnd(node)]; other.isPlaced) {
                sum += other.position();
                ++count;
                community = std::min(community, other.community);
            }
        });
        if (count > 0)
            placement.set(node, {spots.takeNear(sum * (1 / count)), community, true});
        return count > 0;
    };
    for (Index group = 0; group < groups.count; ++group) {
        for (bool advanced = members[group].size() <= largestGroup; advanced;) {
            advanced = false;
            for (const Index member : members[group])
                advanced |= !placement[nodes[member]].isPlaced && tryToPlace(nodes[member]);
        }
    }
    std::erase_if(nodes, [&](Index node) { return placement[node].isPlaced; });
}

/// A few nodes go under the picture and many beside it, so that it stays compact.
Point cornerBeside(const Box& existing, const std::vector<Point>& points)
{
    constexpr float gap = 160;
    if (existing.isEmpty())
        return {};
    Box added;
    for (const Point point : points)
        added.include(point);
    const bool below = existing.size().x + added.size().x > 1.7F * (existing.size().y + added.size().y);
    return below ? Point{existing.low.x, existing.high.y + gap} : Point{existing.high.x + gap, existing.low.y};
}

/// The shift that brings a fresh layout closest to the nodes that the user has pinned.
Point shiftTowardsPins(const Placement& before, const std::vector<Index>& nodes, const std::vector<Point>& points)
{
    Point sum;
    float count = 0;
    for (size_t position = 0; position < nodes.size(); ++position) {
        if (const NodePlace place = before[nodes[position]]; place.pin) {
            sum += place.position() - points[position];
            ++count;
        }
    }
    return sum * (1 / std::max(count, 1.0F));
}

} // namespace

Box Placement::boundsOf(const Snapshot& graph) const
{
    Box bounds;
    graph.forEachLive(Kind::Node, [&](const Version& node) {
        if (const NodePlace place = (*this)[node.element]; place.isPlaced)
            bounds.include(place.position());
    });
    return bounds;
}

void sortById(const Snapshot& graph, std::vector<Index>& nodes)
{
    std::vector<std::pair<Uuid, Index>> order;
    order.reserve(nodes.size());
    for (const Index node : nodes)
        order.emplace_back(graph.uuid({Kind::Node, node}), node);
    std::sort(order.begin(), order.end());
    std::transform(order.begin(), order.end(), nodes.begin(), [](const auto& entry) { return entry.second; });
}

std::vector<Index> unplacedNodes(const Snapshot& graph, const Placement& placement)
{
    std::vector<Index> nodes;
    graph.forEachLive(Kind::Node, [&](const Version& node) {
        if (!placement[node.element].isPlaced)
            nodes.push_back(node.element);
    });
    return nodes;
}

bool addMissingCommunities(const Snapshot& graph, Placement& placement)
{
    if (graph.count(Kind::Edge) == 0)
        return false;
    for (Index node = 0; node < placement.size(); ++node) {
        if (placement[node].community != noIndex)
            return false;
    }
    std::vector<Index> nodes = liveIndices(graph, Kind::Node);
    sortById(graph, nodes);
    const WeightedGraph weighted = WeightedGraph::among(graph, nodes);
    const Grouping communities = findCommunities(weighted);
    for (Index position = 0; position < nodes.size(); ++position) {
        NodePlace place = placement[nodes[position]];
        place.community = weighted.degree(position) > 0 ? communities.groupOf[position] : noIndex;
        placement.set(nodes[position], place);
    }
    return true;
}

Result<Placement> layOut(const Snapshot& graph, const Placement& before, LayoutOptions options, ProgressSpan progress)
{
    const bool isStory = holdsStory(graph);
    bool hasLayout = false;
    graph.forEachLive(Kind::Node, [&](const Version& node) {
        hasLayout |= options.keepPlaced && before[node.element].isPlaced && (isStory || !before[node.element].pin);
    });
    Placement placement = before;
    std::vector<Index> nodes = unplacedNodes(graph, before);
    if (nodes.empty() && options.keepPlaced)
        return placement;
    if (!hasLayout)
        nodes = liveIndices(graph, Kind::Node);
    sortById(graph, nodes);
    if (hasLayout)
        placeBesideNeighbours(graph, placement, nodes, options.largestGroupAmongPlaced);

    const WeightedGraph weighted = WeightedGraph::among(graph, nodes);
    Grouping communities;
    std::thread communityFinder;
    if (options.withCommunities)
        communityFinder = std::thread([&] { communities = findCommunities(weighted); });
    const std::vector<Point> points = isStory ? inStoryRows(graph, nodes) : arrange(weighted, progress);
    if (options.withCommunities)
        communityFinder.join();
    SKEIN_TRY(progress.check());

    Index firstCommunity = 0;
    for (Index node = 0; hasLayout && node < placement.size(); ++node)
        firstCommunity = std::max(firstCommunity, placement[node].community + 1);
    const Point shift =
        hasLayout ? cornerBeside(placement.boundsOf(graph), points) : shiftTowardsPins(before, nodes, points);
    for (Index position = 0; position < nodes.size(); ++position) {
        const NodePlace old = before[nodes[position]];
        const bool hasCommunity = options.withCommunities && weighted.degree(position) > 0;
        placement.set(nodes[position],
                      {points[position] + shift,
                       hasCommunity ? firstCommunity + communities.groupOf[position] : noIndex, true, old.pin});
    }
    return placement;
}

} // namespace skein
