#include "ui/drawing/frame.h"

namespace skein {

NodePicker::NodePicker(const Projection& projection)
    : m_columns(int(projection.view.camera.size.width()) / cell + 1),
      m_rows(int(projection.view.camera.size.height()) / cell + 1)
{
    const auto discOf = [&](Index node) {
        return Disc{projection.nodes[node].at, float(projection.radius(node)), node,
                    projection.scene.nodes[node].isCard};
    };
    m_discs = Buckets<Disc>(size_t(m_columns) * size_t(m_rows), [&](const auto& put) {
        for (const Index node : projection.visible) {
            const Disc disc = discOf(node);
            put(cellAt(int(disc.at.x) / cell, int(disc.at.y) / cell), disc);
        }
    });
    for (const Index node : projection.visible) {
        if (projection.scene.nodes[node].isCard && discOf(node).radius > 4)
            m_cards.push_back(discOf(node));
    }
}

size_t NodePicker::cellAt(int column, int row) const
{
    return size_t(std::clamp(row, 0, m_rows - 1)) * size_t(m_columns) + size_t(std::clamp(column, 0, m_columns - 1));
}

std::optional<NodePicker::Disc> NodePicker::discAt(QPointF point) const
{
    constexpr size_t mostInCell = 2000;
    for (const Disc& card : m_cards) {
        if (std::abs(point.x() - card.at.x) <= card.radius && std::abs(point.y() - card.at.y) <= card.radius)
            return card;
    }
    std::optional<Disc> best;
    float bestGap = 4;
    for (int offset = 0; offset < 9 && !m_discs.all().empty(); ++offset) {
        const std::span inCell =
            m_discs[cellAt(int(point.x()) / cell + offset % 3 - 1, int(point.y()) / cell + offset / 3 - 1)];
        for (const Disc& disc : inCell.first(std::min(inCell.size(), mostInCell))) {
            const float gap = (disc.at - Point{float(point.x()), float(point.y())}).length() - disc.radius;
            if (gap < bestGap) {
                bestGap = gap;
                best = disc;
            }
        }
    }
    return best;
}

const SceneGroup* Frame::groupAt(QPointF point) const
{

    for (const GroupBox& box : groups) {
        if (box.title.contains(point))
            return &scene->groups[box.group];
    }
    const ElementRef labelled = elementAt(point);
    return labelled && labelled.kind == Kind::Node ? scene->foldAt(labelled.index) : nullptr;
}

bool Frame::isOnFoldSign(QPointF point) const
{
    return std::any_of(groups.begin(), groups.end(), [&](const GroupBox& box) {
        return box.title.contains(point) && point.x() < box.title.left() + GroupBox::signWidth;
    });
}

const EdgeShape* Frame::edgeAt(QPointF point) const
{
    const EdgeShape* best = nullptr;
    double bestDistance = 5;
    for (const EdgeShape& shape : edges) {
        if (const double distance = shape.distanceTo(point); distance <= bestDistance) {
            bestDistance = distance;
            best = &shape;
        }
    }
    return best;
}

ElementRef Frame::elementAt(QPointF point) const
{
    if (const auto disc = picker.discAt(point))
        return {Kind::Node, disc->node};
    for (const Label& label : labels) {
        if (label.box.contains(point))
            return label.element;
    }
    const EdgeShape* shape = edgeAt(point);
    return shape ? ElementRef{Kind::Edge, scene->versionOf(shape->edge).element} : ElementRef();
}

} // namespace skein
