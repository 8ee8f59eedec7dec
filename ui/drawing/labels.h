#pragma once

#include "ui/drawing/edge_shapes.h"
#include "ui/drawing/group_boxes.h"

namespace skein {

struct Label {
    QRectF box;
    QString text;
    ElementRef element;
    Emphasis emphasis = Emphasis::Normal;
};

/// Names and edge types, most important first, each only where it covers no other.
std::vector<Label> placeLabels(const Projection& projection, const std::vector<EdgeShape>& edges,
                               const std::vector<GroupBox>& groups, bool isOverview);
void paintLabels(QPainter& painter, const View& view, const std::vector<Label>& labels);

} // namespace skein
