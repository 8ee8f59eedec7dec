#include "ui/canvas/scene.h"

#include "model/display_text.h"
#include "storage/wording.h"

#include <numeric>
#include <unordered_map>

namespace skein {
namespace {

void colourByLabel(Scene& scene, const std::unordered_map<uint32_t, size_t>& counts)
{
    std::vector<std::pair<Name, size_t>> labels;
    for (const auto& [number, count] : counts) {
        if (number != 0)
            labels.emplace_back(Name::fromNumber(number), count);
    }
    // The commonest get colours, in the order of their names, so that adding a node seldom changes any.
    std::sort(labels.begin(), labels.end(), [](const auto& a, const auto& b) {
        return std::pair(b.second, a.first.text()) < std::pair(a.second, b.first.text());
    });
    const bool hasOthers = labels.size() > CanvasColours::hueCount;
    labels.resize(std::min<size_t>(labels.size(), CanvasColours::hueCount));
    std::sort(labels.begin(), labels.end(),
              [](const auto& a, const auto& b) { return a.first.text() < b.first.text(); });

    scene.legendTitle = QObject::tr("Labels");
    size_t rest = scene.byImportance.size();
    for (const auto& [label, count] : labels) {
        scene.legend.push_back({uint8_t(scene.legend.size()), onOneLine(toQString(label.text())), count});
        rest -= count;
    }
    if (rest > 0)
        scene.legend.push_back(
            {CanvasColours::neutral, hasOthers ? QObject::tr("Others") : QObject::tr("No label"), rest});
    scene.graph->forEachLive(Kind::Node, [&](const Version& node) {
        const auto found =
            std::find_if(labels.begin(), labels.end(), [&](const auto& one) { return one.first == node.type(); });
        scene.nodes[node.element].colour =
            found == labels.end() ? CanvasColours::neutral : uint8_t(found - labels.begin());
    });
}

void colourByCommunity(Scene& scene)
{
    struct Community {
        size_t count = 0;
        Index hub = noIndex;
    };
    std::vector<Community> communities;
    size_t alone = 0;
    for (const Index node : scene.byImportance) {
        const Index number = (*scene.placement)[node].community;
        if (number >= scene.nodes.size() * 2) {
            ++alone;
            continue;
        }
        scene.nodes[node].colour = uint8_t(number % CanvasColours::hueCount);
        communities.resize(std::max<size_t>(communities.size(), number + 1));
        if (communities[number].count++ == 0)
            communities[number].hub = node;
    }
    scene.legendTitle = QObject::tr("Communities");
    size_t unlisted = 0;
    for (size_t number = 0; number < communities.size(); ++number) {
        const auto [count, hub] = communities[number];
        if (count > 0 && number < CanvasColours::hueCount) {
            scene.legend.push_back(
                {uint8_t(number), QObject::tr("Around %1").arg(displayName(*scene.graph, {Kind::Node, hub})), count});
        }
        unlisted += count > 0 && number >= CanvasColours::hueCount;
    }
    if (alone > 0)
        scene.legend.push_back({CanvasColours::neutral, QObject::tr("In none"), alone});
    if (unlisted > 0)
        scene.legendNote = QObject::tr("Colours repeat for %1 more").arg(groupedNumber(unlisted));
}

void colourByMark(Scene& scene)
{
    for (const Index node : scene.byImportance) {
        SceneNode& shown = scene.nodes[node];
        shown.mark = scene.diff->markOf({Kind::Node, node});
        shown.colour = colourOfMark(shown.mark);
    }
    std::stable_partition(scene.byImportance.begin(), scene.byImportance.end(),
                          [&](Index node) { return scene.nodes[node].mark != Mark::None; });
    scene.legendTitle = QObject::tr("Differences");
    for (const Mark mark : allMarks)
        scene.legend.push_back({colourOfMark(mark), displayMark(mark), scene.diff->tally.of(mark), mark});
}

/// A counting sort, since it runs after every edit.
std::vector<Index> byFallingDegree(const std::vector<Index>& nodes, const std::vector<uint32_t>& degrees,
                                   uint32_t highest)
{
    std::vector<Index> starts(size_t(highest) + 2);
    for (const Index node : nodes)
        ++starts[highest - degrees[node] + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Index> sorted(nodes.size());
    for (const Index node : nodes)
        sorted[starts[highest - degrees[node]]++] = node;
    return sorted;
}

} // namespace

ScenePtr Scene::of(SnapshotPtr graph, PlacementPtr placement, DiffPtr diff)
{
    auto scene = std::make_shared<Scene>();
    scene->style = ViewStyle::of(*graph);
    scene->nodes.resize(graph->indexLimit(Kind::Node));
    std::vector<Index> shown;
    std::vector<bool> isShown(scene->nodes.size());
    std::unordered_map<uint32_t, size_t> labelCounts;
    graph->forEachLive(Kind::Node, [&](const Version& node) {
        if (const NodePlace place = (*placement)[node.element]; place.isPlaced) {
            scene->nodes[node.element] = {place.position(), 0, CanvasColours::neutral, place.pin.has_value()};
            scene->bounds.include(place.position());
            shown.push_back(node.element);
            isShown[node.element] = true;
            ++labelCounts[node.type().number()];
        }
    });

    std::vector<uint32_t> degrees(scene->nodes.size());
    const ElementTable& edges = graph->table(Kind::Edge);
    scene->edges.reserve(edges.liveCount);
    for (Index element = 0; element < edges.live.size(); ++element) {
        const Index version = edges.live[element];
        if (version == noIndex)
            continue;
        if (const Version& edge = edges.versions[version]; isShown[edge.from] && isShown[edge.to]) {
            scene->edges.push_back({edge.from, edge.to, version});
            ++degrees[edge.from];
            ++degrees[edge.to];
        }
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
    const auto colouring = scene->style.colouring;
    scene->diff = std::move(diff);
    if (scene->diff)
        colourByMark(*scene);
    else if (colouring == ViewStyle::Colouring::Label ||
             (colouring == ViewStyle::Colouring::Automatic && labelCounts.size() > 1))
        colourByLabel(*scene, labelCounts);
    else
        colourByCommunity(*scene);
    return scene;
}

} // namespace skein
