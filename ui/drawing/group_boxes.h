#pragma once

#include "ui/drawing/projection.h"

#include <QPainter>

namespace skein {

/// A group as one view sees it.
struct GroupBox {
    static constexpr double signWidth = 16; // at the start of the title, for folding

    size_t group;
    QRectF area;
    QRectF title; // empty if there is no room for the name
    QString name;
    QColor colour;
};

/// Those in view, outer ones first. A box follows its members wherever they go.
std::vector<GroupBox> placeGroups(const Projection& projection);
void paintGroups(QPainter& painter, const std::vector<GroupBox>& boxes);
void paintGroupTitles(QPainter& painter, const View& view, const std::vector<GroupBox>& boxes);

} // namespace skein
