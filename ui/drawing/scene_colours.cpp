#include "ui/drawing/scene_colours.h"

#include "model/display/display_text.h"
#include "model/views/style_rules.h"
#include "storage/exchange/story/passage.h"
#include "storage/wording.h"
#include "ui/drawing/measure_looks.h"
#include "ui/drawing/node_icons.h"

namespace skein {

namespace {

using LabelCounts = absl::flat_hash_map<uint32_t, size_t>;

/// `labelOf` gives a node's label, or whatever stands for it.
void colourByLabel(Scene& scene, const LabelCounts& counts, const std::function<Name(Index)>& labelOf)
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
        scene.legend.push_back({uint8_t(scene.legend.size()), onOneLine(toQString(label.text())), count, Mark::None,
                                scene.style.showIcons ? iconForLabel(label) : uint8_t(0)});
        rest -= count;
    }
    if (rest > 0)
        scene.legend.push_back(
            {CanvasColours::neutral, hasOthers ? QObject::tr("Others") : QObject::tr("No label"), rest});
    for (const Index node : scene.byImportance) {
        const Name label = labelOf(node);
        const auto found =
            std::find_if(labels.begin(), labels.end(), [&](const auto& one) { return one.first == label; });
        scene.nodes[node].colour = found == labels.end() ? CanvasColours::neutral : uint8_t(found - labels.begin());
    }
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
    const bool isRounded = numbers.size() > 255 - CanvasColours::neutral - StyleRule::most;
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

} // namespace

void colourScene(Scene& scene)
{
    if (scene.diff) {
        colourByMark(scene);
        return;
    }
    if (colourByMeasure(scene))
        return;
    using enum ViewStyle::Colouring;
    ViewStyle::Colouring& colouring = scene.colouring = scene.style.colouring;
    const bool isByTag = scene.isStory() && colouring == Automatic;
    const auto labelOf = [&](Index node) {
        const Version& version = scene.graph->version({Kind::Node, node});
        if (!isByTag || !scene.nodes[node].isCard)
            return version.type();
        const std::vector<std::string_view> tags = passageTags(version.content());
        return tags.empty() ? Name() : Name(tags[0]);
    };
    LabelCounts labelCounts;
    for (const Index node : scene.byImportance)
        ++labelCounts[labelOf(node).number()];
    if (colouring == Automatic || colouring == Imported) {
        const Looks looks(*scene.graph);
        colourEdgesAsImported(scene, looks);
        colouring = colourAsImported(scene, looks, colouring == Imported ? 0 : scene.byImportance.size() / 5 + 1)
                        ? Imported
                    : labelCounts.size() > 1 || isByTag ? Label
                                                        : Community;
    }
    if (colouring == Imported)
        listImportedColours(scene);
    else if (colouring == Label)
        colourByLabel(scene, labelCounts, labelOf);
    else
        colourByCommunity(scene);
    if (isByTag && colouring == Label) {
        scene.legendTitle = QObject::tr("Tags");
        std::erase_if(scene.legend, [](const LegendEntry& entry) { return entry.colour == CanvasColours::neutral; });
    }
}

void relistColours(Scene& scene)
{
    using enum ViewStyle::Colouring;
    if (scene.colouring == Label || scene.colouring == Automatic) {
        recountLegend(scene);
        return;
    }
    scene.legend.clear();
    scene.legendNote.clear();
    scene.colouring == Imported ? listImportedColours(scene) : colourByCommunity(scene);
}

void recountLegend(Scene& scene)
{
    std::vector<size_t> counts(scene.colourCount());
    for (const Index node : scene.byImportance)
        ++counts[scene.nodes[node].colour];
    for (LegendEntry& entry : scene.legend) {
        entry.count = counts[entry.colour];
        if (scene.diff)
            entry.count += size_t(std::count_if(scene.edges.begin(), scene.edges.end(), [&](const SceneEdge& edge) {
                return scene.markOf(edge) == entry.mark;
            }));
    }
    std::erase_if(scene.legend, [](const LegendEntry& entry) { return entry.count == 0; });
}

} // namespace skein
