#include "ui/drawing/scene_groups.h"

#include "model/display/display_text.h"
#include "model/views/grouping.h"
#include "storage/wording.h"
#include "ui/drawing/node_icons.h"
#include <numeric>

namespace skein {

namespace {

/// The outermost folded group that a group is or lies in.
Index foldAround(const Scene& scene, Index group)
{
    Index fold = noIndex;
    for (std::optional<size_t> at = group; group != noIndex && at; at = scene.groups[*at].parent)
        fold = scene.groups[*at].isFolded ? Index(*at) : fold;
    return fold;
}

void fold(Scene& scene)
{
    std::vector<Index> folds;
    folds.reserve(scene.groups.size());
    for (Index group = 0; group < scene.groups.size(); ++group)
        folds.push_back(foldAround(scene, group));
    scene.standIns.resize(scene.nodes.size());
    std::iota(scene.standIns.begin(), scene.standIns.end(), 0);
    std::vector<Box> boxes(scene.groups.size());
    std::erase_if(scene.byImportance, [&](Index node) {
        const Index at = scene.groupOf[node] == noIndex ? noIndex : folds[scene.groupOf[node]];
        if (at == noIndex)
            return false;
        SceneGroup& group = scene.groups[at];
        group.standIn = group.foldedCount++ == 0 ? node : group.standIn;
        boxes[at].include(scene.nodes[node].at);
        scene.standIns[node] = group.standIn;
        scene.nodes[node].radius = 0;
        return true;
    });
    std::vector<Index> standIns;
    for (size_t at = 0; at < scene.groups.size(); ++at) {
        SceneGroup& group = scene.groups[at];
        group.emptyBox = folds[at] == noIndex ? group.emptyBox : Box();
        if (group.standIn == noIndex)
            continue;
        scene.nodes[standIns.emplace_back(group.standIn)] = {boxes[at].centre(),
                                                             scene.isStory() ? cardRadius : largestNodeRadius,
                                                             CanvasColours::neutral,
                                                             false,
                                                             Mark::None,
                                                             iconNamed("group"),
                                                             scene.isStory()};
    }
    scene.byImportance.insert(scene.byImportance.begin(), standIns.begin(), standIns.end());
    for (SceneEdge& edge : scene.edges)
        edge = {scene.standIns[edge.from], scene.standIns[edge.to], edge.version};
    std::erase_if(scene.edges, [&](const SceneEdge& edge) {
        return edge.from == edge.to && scene.groupOf[edge.from] != noIndex &&
               folds[scene.groupOf[edge.from]] != noIndex;
    });
}

} // namespace

void addGroups(Scene& scene, bool withEmptyOnes)
{
    std::map<Uuid, size_t> positions;
    for (const NodeGroup& saved : NodeGroup::allOf(*scene.graph)) {
        const size_t position = positions[saved.id] = scene.groups.size();
        SceneGroup& group = scene.groups.emplace_back(
            SceneGroup{saved.id,
                       onOneLine(toQString(saved.name)),
                       {},
                       saved.parent ? std::optional(positions.at(*saved.parent)) : std::nullopt,
                       saved.look.colour});
        // A comparison would hide its differences inside.
        group.isFolded = !scene.diff && isFolded(*scene.graph, saved.id);
        scene.groupOf.resize(scene.nodes.size(), noIndex);
        for (const Uuid& member : saved.members) {
            if (const ElementRef node = scene.graph->find(Kind::Node, member);
                node && scene.nodes[node.index].radius > 0) {
                group.nodes.push_back(node.index);
                scene.groupOf[node.index] = Index(position);
            }
        }
        if (group.parent)
            scene.groups[*group.parent].emptyBox = {};
        if (const Look& look = saved.look;
            withEmptyOnes && saved.members.empty() && look.centre && look.size && !scene.byImportance.empty()) {
            for (const double side : {-0.5, 0.5})
                group.emptyBox.include(
                    {float(look.centre->x + side * look.size->x), float(look.centre->y + side * look.size->y)});
        }
    }
    if (std::any_of(scene.groups.begin(), scene.groups.end(), [](const SceneGroup& group) { return group.isFolded; }))
        fold(scene);
}

const SceneGroup* Scene::foldAt(Index node) const
{
    const Index fold = node < standIns.size() ? foldAround(*this, groupOf[node]) : noIndex;
    return fold != noIndex && groups[fold].standIn == node ? &groups[fold] : nullptr;
}

Selection Scene::membersOf(const SceneGroup& group) const
{
    std::vector<bool> isInside;
    std::vector<Index> members;
    for (const SceneGroup& one : groups) {
        isInside.push_back(one.id == group.id || (one.parent && isInside[*one.parent]));
        if (isInside.back())
            members.insert(members.end(), one.nodes.begin(), one.nodes.end());
    }
    return {std::move(members), {}};
}

QString Scene::captionOf(Index node) const
{
    const SceneGroup* group = foldAt(node);
    return group ? group->name + " (" + groupedNumber(group->foldedCount) + u')'
                 : displayName(*graph, {Kind::Node, node});
}

} // namespace skein
