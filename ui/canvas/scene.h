#pragma once

#include "model/history/diff.h"
#include "model/layout/placement.h"
#include "model/view_style.h"
#include "ui/canvas/canvas_colours.h"

namespace skein {

struct SceneNode {
    Point at;
    float radius = 0; // 0 if the node is not shown
    uint8_t colour = CanvasColours::neutral;
    bool isPinned = false;
    Mark mark = Mark::None;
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
    Box bounds;
    QString legendTitle;
    std::vector<LegendEntry> legend;
    QString legendNote;

    static std::shared_ptr<const Scene> of(SnapshotPtr graph, PlacementPtr placement, DiffPtr diff = {});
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
