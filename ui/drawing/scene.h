#pragma once

#include "model/history/diff.h"
#include "model/layout/placement.h"
#include "model/selection.h"
#include "model/story/story.h"
#include "model/views/view_style.h"
#include "ui/drawing/canvas_colours.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

struct SceneNode {
    Point at;
    float radius = 0; // 0 if the node is not shown
    uint8_t colour = CanvasColours::neutral;
    bool isPinned = false;
    Mark mark = Mark::None;
    uint8_t icon = 0; // a position in nodeIcons()
    bool isCard = false;
};

struct SceneEdge {
    Index from;
    Index to;
    Index version;
};

struct LegendEntry {
    uint8_t colour;
    QString name;
    size_t count;
    Mark mark = Mark::None;
    uint8_t icon = 0;
    bool isLine = false;
};

struct SceneGroup {
    Uuid id;
    QString name;
    std::vector<Index> nodes; // without those of the groups inside it
    std::optional<size_t> parent;
    std::optional<QRgb> colour;
    Box emptyBox = {}; // where a group that never had members lies
    bool isFolded = false;
    Index standIn = noIndex; // the one node that is drawn for it, if it is folded and no group around it is
    size_t foldedCount = 0;
};

/// Everything that a picture of the graph is made from, packed for drawing, whatever the zoom or the medium.
/// Immutable, so any thread may read it.
struct Scene {
    SnapshotPtr graph;
    PlacementPtr placement;
    ViewStyle style;
    DiffPtr diff; // if the graph is two joined

    std::vector<SceneNode> nodes;    // by node index
    std::vector<Index> byImportance; // the shown nodes, best connected first
    std::vector<SceneEdge> edges;
    std::vector<SceneGroup> groups; // outer ones first
    std::vector<Index> groupOf;     // by node index; empty if there are no groups
    std::vector<Index> standIns;    // the same for what is drawn in a node's place; empty if nothing is folded
    std::vector<QRgb> ownColours;   // from files; their numbers follow CanvasColours::neutral
    absl::flat_hash_map<Index, QRgb> edgeColours; // by edge index
    Box bounds;

    StoryPtr story; // null unless it is one
    QString legendTitle;
    ViewStyle::Colouring colouring = ViewStyle::Colouring::Automatic; // as it was settled
    std::vector<LegendEntry> legend;
    QString legendNote;

    /// With a `part`, which must have the ends of its edges, that alone, in the colours and sizes that it has in the
    /// whole.
    static std::shared_ptr<const Scene> of(SnapshotPtr graph, PlacementPtr placement, DiffPtr diff = {},
                                           const std::optional<Selection>& part = {}, const Scene* earlier = nullptr);

    bool isStory() const { return story != nullptr; }
    Index drawnFor(Index node) const { return node < standIns.size() ? standIns[node] : node; }
    /// The group that the node is drawn for, if any.
    const SceneGroup* foldAt(Index node) const;
    /// Also those of the groups inside it.
    Selection membersOf(const SceneGroup& group) const;
    /// A node's name, or that of the group that it is drawn for.
    QString captionOf(Index node) const;
    size_t colourCount() const { return CanvasColours::neutral + 1 + ownColours.size(); }
    QColor colour(size_t number, const CanvasColours& theme) const
    {
        return number <= CanvasColours::neutral ? theme.groups[number]
                                                : theme.legible(ownColours[number - CanvasColours::neutral - 1]);
    }
    Mark markOf(const SceneEdge& edge) const
    {
        return diff ? diff->markOf({Kind::Edge, versionOf(edge).element}) : Mark::None;
    }
    const Version& versionOf(const SceneEdge& edge) const { return graph->table(Kind::Edge).versions[edge.version]; }
};
using ScenePtr = std::shared_ptr<const Scene>;

/// The hue of a difference: green, vermilion or orange.
inline uint8_t colourOfMark(Mark mark)
{
    return std::array<uint8_t, 4>{CanvasColours::neutral, 2, 4, 1}[size_t(mark)];
}

} // namespace skein
