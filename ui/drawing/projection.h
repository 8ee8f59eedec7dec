#pragma once

#include "model/selection.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/scene.h"

#include <QFont>

namespace skein {

/// Nodes on their way somewhere. It stays right even once the scene has them there.
struct NodeDrag {
    Selection nodes;
    PlacementPtr from;
    Point offset;

    Point positionOf(Index node) const { return (*from)[node].position() + offset; }
};

/// What to draw of a scene, and how.
struct View {
    Camera camera;
    double pixelRatio = 1;
    CanvasColours colours;
    QFont font;
    Selection selection = {};
    NodeDrag drag = {};
    std::vector<QRectF> coveredAreas = {}; // where labels would be hidden
    bool isForExport = false;
};

enum class Emphasis : uint8_t { Dimmed, Normal, Neighbour, Selected };

struct ScreenNode {
    Point at;
    uint8_t colour = 0;
    Emphasis emphasis = Emphasis::Normal;
    uint8_t outside = 0; // a bit for each side of the viewport that it is beyond
    bool isVisible = false;

    QPointF position() const { return {at.x, at.y}; }
};

/// Of a card, half its side.
inline double radiusOnScreen(const SceneNode& node, const Camera& camera)
{
    return node.isCard ? std::max(cardRadius * camera.scale, 0.8) : camera.radiusOnScreen(node.radius);
}

/// A scene's nodes as one view sees them.
class Projection {
public:
    Projection(const Scene& scene, const View& view);

    double radius(Index node) const
    {
        return radiusOnScreen(scene.nodes[node], view.camera) * (scene.nodes[node].isCard ? 1 : m_crowding);
    }
    Emphasis emphasisOf(const SceneEdge& edge) const;
    QColor colourOf(const ScreenNode& node) const;
    /// In canvas units, with any drag.
    Point placeOf(Index node) const;
    bool hasFocus() const { return m_hasFocus; }

    const Scene& scene;
    const View& view;
    std::vector<ScreenNode> nodes; // by node index
    std::vector<Index> visible;    // most important first

private:
    void markSelection();
    void markDifferences();

    double m_crowding = 1;
    bool m_hasFocus = false;
    std::vector<bool> m_selectedVersions;
};

/// Cuts a line to a rectangle from the origin. False if none of it is inside.
bool clipToSize(Point& from, Point& to, Point size);

} // namespace skein
