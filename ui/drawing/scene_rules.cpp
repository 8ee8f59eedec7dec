#include "ui/drawing/scene_rules.h"

#include "model/views/style_rules.h"
#include "ui/drawing/node_icons.h"
#include "ui/drawing/scene_colours.h"

namespace skein {

void applyStyleRules(Scene& scene)
{
    std::vector<LegendEntry> entries;
    for (const StyleRule& rule : StyleRule::allOf(*scene.graph)) {
        const std::vector<char> passes = rule.filter.marks(*scene.graph);
        const bool isOfEdges = rule.filter.kind == Kind::Edge;
        LegendEntry entry{CanvasColours::neutral, rule.describe(), 0, Mark::None, iconNamed(rule.icon), isOfEdges};
        if (rule.colour) {
            entry.colour = uint8_t(scene.colourCount());
            scene.ownColours.push_back(*rule.colour | 0xff000000);
        }
        for (const SceneEdge& edge : isOfEdges&& rule.colour ? std::span(scene.edges) : std::span<SceneEdge>()) {
            if (const Index index = scene.versionOf(edge).element; passes[index]) {
                scene.edgeColours[index] = scene.ownColours.back();
                ++entry.count;
            }
        }
        for (const Index index : isOfEdges ? std::span<Index>() : std::span(scene.byImportance)) {
            if (!passes[index])
                continue;
            SceneNode& node = scene.nodes[index];
            node.colour = rule.colour ? entry.colour : node.colour;
            giveIcon(node, entry.icon);
            if (!node.isCard)
                node.radius = std::clamp(node.radius * float(rule.scale), 4.0F, 1.2F * largestNodeRadius);
            ++entry.count;
        }

        if (entry.count > 0)
            entries.push_back(entry);
    }
    if (entries.empty())
        return;
    recountLegend(scene);
    scene.legend.insert(scene.legend.end(), entries.begin(), entries.end());
}

} // namespace skein
