#pragma once

#include "storage/graph/buckets.h"
#include "ui/drawing/labels.h"

#include <QImage>

namespace skein {

/// Finds the node at a point without looking at the others.
class NodePicker {
public:
    NodePicker() = default;
    explicit NodePicker(const Projection& projection);

    struct Disc {
        Point at;
        float radius;
        Index node;
        bool isCard = false;
    };
    std::optional<Disc> discAt(QPointF point) const;

private:
    static constexpr int cell = 32; // more than any radius plus the slack of a click
    size_t cellAt(int column, int row) const;

    int m_columns = 0;
    int m_rows = 0;
    Buckets<Disc> m_discs;     // by cell
    std::vector<Disc> m_cards; // too large for the cells, and seldom many
};

/// One finished picture, and where things are in it.
struct Frame {
    ScenePtr scene;
    View view;
    QImage image;
    NodePicker picker;
    std::vector<EdgeShape> edges; // those drawn one by one
    std::vector<Label> labels;
    bool isOverview = false;
    std::vector<GroupBox> groups = {};

    /// A folded group, or the one whose title is there.
    const SceneGroup* groupAt(QPointF point) const;
    bool isOnFoldSign(QPointF point) const;
    const EdgeShape* edgeAt(QPointF point) const;
    /// A node, else a label's element, else an edge.
    ElementRef elementAt(QPointF point) const;
};
using FramePtr = std::shared_ptr<const Frame>;

} // namespace skein
