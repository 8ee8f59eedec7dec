#include "ui/drawing/frame.h"

#include <numeric>

namespace skein {

NodePicker::NodePicker(const Projection& projection)
    : m_columns(int(projection.view.camera.size.width()) / cell + 1),
      m_rows(int(projection.view.camera.size.height()) / cell + 1), m_starts(size_t(m_columns) * size_t(m_rows) + 2),
      m_discs(projection.visible.size())
{
    const auto cellOf = [&](Index node) {
        return cellAt(int(projection.nodes[node].at.x) / cell, int(projection.nodes[node].at.y) / cell);
    };
    for (const Index node : projection.visible)
        ++m_starts[cellOf(node) + 2];
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    for (const Index node : projection.visible) {
        const Disc disc{projection.nodes[node].at, float(projection.radius(node)), node,
                        projection.scene.nodes[node].isCard};
        m_discs[m_starts[cellOf(node) + 1]++] = disc;
        if (disc.isCard && disc.radius > 4)
            m_cards.push_back(disc);
    }
}

size_t NodePicker::cellAt(int column, int row) const
{
    return size_t(std::clamp(row, 0, m_rows - 1)) * size_t(m_columns) + size_t(std::clamp(column, 0, m_columns - 1));
}

std::optional<NodePicker::Disc> NodePicker::discAt(QPointF point) const
{
    constexpr Index mostInCell = 2000;
    for (const Disc& card : m_cards) {
        if (std::abs(point.x() - card.at.x) <= card.radius && std::abs(point.y() - card.at.y) <= card.radius)
            return card;
    }
    std::optional<Disc> best;
    float bestGap = 4;
    for (int offset = 0; offset < 9 && !m_discs.empty(); ++offset) {
        const size_t at = cellAt(int(point.x()) / cell + offset % 3 - 1, int(point.y()) / cell + offset / 3 - 1);
        for (Index disc = m_starts[at]; disc < std::min(m_starts[at + 1], m_starts[at] + mostInCell); ++disc) {
            const float gap =
                (m_discs[disc].at - Point{float(point.x()), float(point.y())}).length() - m_discs[disc].radius;
            if (gap < bestGap) {
                bestGap = gap;
                best = m_discs[disc];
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
