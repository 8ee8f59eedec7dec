#include "ui/canvas/scene.h"

#include "model/display_text.h"
#include "storage/saved_view.h"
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

/// False if fewer than `least` nodes have a colour of their own.
bool colourAsImported(Scene& scene, const Looks& looks, size_t least)
{
    std::vector<std::pair<Index, Rgb>> coloured;
    absl::flat_hash_map<Rgb, uint8_t> numbers;
    for (const Index node : looks.hasAny(Kind::Node) ? std::span(scene.byImportance) : std::span<Index>()) {
        if (const auto colour = colourIn(looks[{Kind::Node, node}])) {
            coloured.emplace_back(node, *colour);
            numbers.emplace(*colour, 0);
        }
    }
    if (coloured.size() < least)
        return false;
    // A node's colour has one byte, so a long gradient is rounded to six levels a channel.
    const bool isRounded = numbers.size() > size_t(255 - CanvasColours::neutral);
    const auto level = [](int channel) { return (channel + 25) / 51 * 51; };
    numbers.clear();
    for (const auto& [node, exact] : coloured) {
        const QRgb colour =
            isRounded ? qRgb(level(qRed(exact)), level(qGreen(exact)), level(qBlue(exact))) : exact | 0xff000000;
        const auto [entry, isNew] = numbers.emplace(colour, uint8_t(scene.colourCount()));
        if (isNew)
            scene.ownColours.push_back(colour);
        scene.nodes[node].colour = entry->second;
    }
    return true;
}

/// The file does not say what its colours mean, so each is named after its best connected node.
void listImportedColours(Scene& scene)
{
    std::vector<LegendEntry> entries(scene.colourCount(), {0, {}, 0});
    for (const Index node : scene.byImportance) {
        const uint8_t colour = scene.nodes[node].colour;
        if (entries[colour].count++ == 0)
            entries[colour] = {colour,
                               colour == CanvasColours::neutral
                                   ? QObject::tr("No colour")
                                   : QObject::tr("Like %1").arg(displayName(*scene.graph, {Kind::Node, node})),
                               1};
    }
    std::erase_if(entries, [](const LegendEntry& entry) { return entry.count == 0; });
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.count > b.count; });
    scene.legendTitle = QObject::tr("Imported colours");
    if (constexpr size_t mostListed = 10; entries.size() > mostListed) {
        scene.legendNote = QObject::tr("And %1 more").arg(groupedNumber(entries.size() - mostListed));
        entries.resize(mostListed);
    }
    scene.legend = std::move(entries);
}

void colourEdgesAsImported(Scene& scene, const Looks& looks)
{
    for (Index edge = 0; looks.hasAny(Kind::Edge) && edge < scene.graph->indexLimit(Kind::Edge); ++edge) {
        if (const auto colour = colourIn(looks[{Kind::Edge, edge}]))
            scene.edgeColours[edge] = *colour | 0xff000000;
    }
}

void addGroups(Scene& scene)
{
    std::map<Uuid, size_t> positions;
    for (const NodeGroup& saved : NodeGroup::allOf(*scene.graph)) {
        positions[saved.id] = scene.groups.size();
        SceneGroup& group = scene.groups.emplace_back(
            SceneGroup{onOneLine(toQString(saved.name)),
                       {},
                       saved.parent ? std::optional(positions.at(*saved.parent)) : std::nullopt,
                       saved.look.colour});
        for (const Uuid& member : saved.members) {
            if (const ElementRef node = scene.graph->find(Kind::Node, member);
                node && scene.nodes[node.index].radius > 0)
                group.nodes.push_back(node.index);
        }
        if (group.parent)
            scene.groups[*group.parent].emptyBox = {};
        if (const Look& look = saved.look;
            saved.members.empty() && look.centre && look.size && !scene.byImportance.empty()) {
            for (const double side : {-0.5, 0.5})
                group.emptyBox.include(
                    {float(look.centre->x + side * look.size->x), float(look.centre->y + side * look.size->y)});
        }
    }
}

/// With room for the groups' boxes and names.
void measure(Scene& scene)
{
    scene.bounds = {};
    for (const Index node : scene.byImportance)
        scene.bounds.include(scene.nodes[node].at);
    std::vector<float> depths;
    for (const SceneGroup& group : scene.groups) {
        const float depth = depths.emplace_back(group.parent ? depths[*group.parent] + 1 : 1);
        Box box = group.emptyBox;
        for (const Index node : group.nodes)
            box.include(scene.nodes[node].at);
        if (!box.isEmpty()) {
            scene.bounds.include(box.low - Point{12, 28} * depth);
            scene.bounds.include(box.high + Point{12, 12} * depth);
        }
    }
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
    scene->diff = std::move(diff);
    addGroups(*scene);
    measure(*scene);
    if (scene->diff) {
        colourByMark(*scene);
        return scene;
    }
    using enum ViewStyle::Colouring;
    ViewStyle::Colouring& colouring = scene->colouring = scene->style.colouring;
    if (colouring == Automatic || colouring == Imported) {
        const Looks looks(*scene->graph);
        colourEdgesAsImported(*scene, looks);
        colouring = colourAsImported(*scene, looks, colouring == Imported ? 0 : shown.size() / 5 + 1) ? Imported
                    : labelCounts.size() > 1                                                          ? Label
                                                                                                      : Community;
    }
    if (colouring == Imported)
        listImportedColours(*scene);
    else if (colouring == Label)
        colourByLabel(*scene, labelCounts);
    else
        colourByCommunity(*scene);
    return scene;
}

ScenePtr Scene::restrictedTo(const Selection& part) const
{
    auto scene = std::make_shared<Scene>(*this);
    const auto isLeftOut = [&](Index node) { return !part.contains({Kind::Node, node}); };
    for (const Index node : byImportance) {
        if (isLeftOut(node))
            scene->nodes[node].radius = 0;
    }
    std::erase_if(scene->byImportance, isLeftOut);
    std::erase_if(scene->edges, [&](const SceneEdge& edge) {
        return !part.contains({Kind::Edge, versionOf(edge).element});
    });
    for (SceneGroup& group : scene->groups) {
        std::erase_if(group.nodes, isLeftOut);
        group.emptyBox = {};
    }
    measure(*scene);

    // The legend must neither count nor name what is left out.
    if (!diff && colouring != ViewStyle::Colouring::Label) {
        scene->legend.clear();
        scene->legendNote.clear();
        colouring == ViewStyle::Colouring::Imported ? listImportedColours(*scene) : colourByCommunity(*scene);
        return scene;
    }
    for (LegendEntry& entry : scene->legend) {
        entry.count = size_t(std::count_if(scene->byImportance.begin(), scene->byImportance.end(),
                                           [&](Index node) { return nodes[node].colour == entry.colour; }));
        if (diff)
            entry.count += size_t(std::count_if(scene->edges.begin(), scene->edges.end(),
                                                [&](const SceneEdge& edge) { return markOf(edge) == entry.mark; }));
    }
    std::erase_if(scene->legend, [](const LegendEntry& entry) { return entry.count == 0; });
    return scene;
}

} // namespace skein
