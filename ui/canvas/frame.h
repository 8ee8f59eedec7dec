#pragma once

#include "ui/canvas/labels.h"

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
    };
    std::optional<Disc> discAt(QPointF point) const;

private:
    static constexpr int cell = 32; // more than any radius plus the slack of a click
    size_t cellAt(int column, int row) const;

    int m_columns = 0;
    int m_rows = 0;
    std::vector<Index> m_starts;
    std::vector<Disc> m_discs;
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

    const EdgeShape* edgeAt(QPointF point) const;
    /// A node, else a label's element, else an edge.
    ElementRef elementAt(QPointF point) const;
};
using FramePtr = std::shared_ptr<const Frame>;

} // namespace skein
