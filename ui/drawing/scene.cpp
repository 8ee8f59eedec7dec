#include "ui/drawing/scene.h"

#include "storage/exchange/story/passage.h"

#include "storage/graph/buckets.h"
#include "storage/parallel.h"
#include "ui/drawing/measure_looks.h"
#include "ui/drawing/node_icons.h"
#include "ui/drawing/scene_colours.h"
#include "ui/drawing/scene_groups.h"
#include "ui/drawing/scene_rules.h"

#include <numeric>

namespace skein {
namespace {

/// With room for the groups' boxes and names.
void measure(Scene& scene)
{
    scene.bounds = {};
    const auto include = [&](Box& box, Index node) {
        const SceneNode& shown = scene.nodes[node];
        for (const float side : {-1.0F, 1.0F}) {
            if (shown.radius > 0)
                box.include(shown.at + Point{side, side} * (shown.isCard ? cardRadius : 0));
        }
    };
    for (const Index node : scene.byImportance)
        include(scene.bounds, node);
    std::vector<float> depths;
    for (const SceneGroup& group : scene.groups) {
        const float depth = depths.emplace_back(group.parent ? depths[*group.parent] + 1 : 1);
        Box box = group.emptyBox;
        for (const Index node : group.nodes)
            include(box, node);
        if (!box.isEmpty()) {
            scene.bounds.include(box.low - Point{12, 28} * depth);
            scene.bounds.include(box.high + Point{12, 12} * depth);
        }
    }
}

void markCardsAndIcons(Scene& scene)
{
    absl::flat_hash_map<Name, uint8_t> icons;
    for (const Index node : scene.byImportance) {
        const Version& version = scene.graph->version({Kind::Node, node});
        SceneNode& shown = scene.nodes[node];
        if (scene.isStory() && isPassage(version.content())) {
            shown.isCard = true;
            shown.radius = cardRadius;
        } else if (scene.style.showIcons) {
            const auto [icon, isNew] = icons.try_emplace(version.type());
            if (isNew)
                icon->second = iconForLabel(version.type());
            giveIcon(shown, icon->second);
        }
    }
}

void keepOnly(Scene& scene, const Selection& part)
{
    std::erase_if(scene.byImportance, [&](Index node) {
        const bool isLeftOut = !part.contains({Kind::Node, node});
        scene.nodes[node].radius = isLeftOut ? 0 : scene.nodes[node].radius;
        return isLeftOut;
    });
    std::erase_if(scene.edges,
                  [&](const SceneEdge& edge) { return !part.contains({Kind::Edge, scene.versionOf(edge).element}); });
}

std::vector<SceneEdge> liveEdgesOf(const Snapshot& graph)
{
    constexpr size_t sliceSize = 65536;
    const ElementTable& table = graph.table(Kind::Edge);
    std::vector<size_t> starts(sliceCount(table.live.size(), sliceSize) + 1);
    parallelSlices(table.live.size(), sliceSize, [&](size_t begin, size_t end) {
        size_t count = 0;
        for (size_t element = begin; element < end; ++element)
            count += table.live[element] != noIndex;
        starts[begin / sliceSize + 1] = count;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<SceneEdge> edges(starts.back());
    parallelSlices(table.live.size(), sliceSize, [&](size_t begin, size_t end) {
        size_t next = starts[begin / sliceSize];
        for (size_t element = begin; element < end; ++element) {
            if (const Index version = table.live[element]; version != noIndex)
                edges[next++] = {table.versions[version].from, table.versions[version].to, version};
        }
    });
    return edges;
}

/// A counting sort, since it runs after every edit.
std::vector<Index> byFallingDegree(const std::vector<Index>& nodes, const std::vector<uint32_t>& degrees,
                                   uint32_t highest)
{
    const auto forEach = [&](const auto& put) {
        for (const Index node : nodes)
            put(highest - degrees[node], node);
    };
    return Buckets<Index>(size_t(highest) + 1, forEach).all();
}

} // namespace

ScenePtr Scene::of(SnapshotPtr graph, PlacementPtr placement, DiffPtr diff, const std::optional<Selection>& part,
                   const Scene* earlier)
{
    auto scene = std::make_shared<Scene>();
    scene->style = ViewStyle::of(*graph);
    scene->nodes.resize(graph->indexLimit(Kind::Node));
    std::vector<Index> shown;
    std::vector<bool> isShown(scene->nodes.size());

    graph->forEachLive(Kind::Node, [&](const Version& node) {
        if (const NodePlace place = (*placement)[node.element]; place.isPlaced) {
            scene->nodes[node.element] = {place.position(), 0, CanvasColours::neutral, place.pin.has_value()};

            shown.push_back(node.element);
            isShown[node.element] = true;
        }
    });

    std::vector<uint32_t> degrees(scene->nodes.size());
    scene->edges = liveEdgesOf(*graph);
    if (shown.size() < graph->count(Kind::Node))
        std::erase_if(scene->edges, [&](const SceneEdge& edge) { return !isShown[edge.from] || !isShown[edge.to]; });
    for (const SceneEdge& edge : scene->edges) {
        ++degrees[edge.from];
        ++degrees[edge.to];
    }
    const uint32_t highest = degrees.empty() ? 0 : *std::max_element(degrees.begin(), degrees.end());
    scene->byImportance = byFallingDegree(shown, degrees, highest);
    // Where every node has many edges, none is special for it.
    const uint32_t usual = shown.empty() ? 0 : degrees[scene->byImportance[shown.size() / 2]];
    const uint32_t fullScale = std::max(highest, usual * 12);
    for (const Index node : shown) {
        const uint32_t excess = degrees[node] - std::min(degrees[node], usual / 2);
        scene->nodes[node].radius =
            scene->style.sizeByDegree ? nodeRadius(excess, fullScale) : 1.3F * smallestNodeRadius;
    }

    scene->graph = std::move(graph);
    scene->placement = std::move(placement);
    scene->diff = std::move(diff);
    sizeByMeasure(*scene);
    if (holdsStory(*scene->graph))
        scene->story = Story::of(scene->graph, earlier ? earlier->story.get() : nullptr);
    markCardsAndIcons(*scene);
    colourScene(*scene);
    if (part) {
        keepOnly(*scene, *part);
        relistColours(*scene);
    }
    if (!scene->diff)
        applyStyleRules(*scene);
    addGroups(*scene, !part);
    measure(*scene);
    return scene;
}

} // namespace skein
