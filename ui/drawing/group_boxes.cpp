#include "ui/drawing/group_boxes.h"

namespace skein {

namespace {

QFont groupFont(const View& view)
{
    QFont font = view.font;
    font.setPixelSize(12);
    font.setWeight(QFont::DemiBold);
    return font;
}

} // namespace

std::vector<GroupBox> placeGroups(const Projection& projection)
{
    const std::vector<SceneGroup>& groups = projection.scene.groups;
    if (groups.empty())
        return {};
    const View& view = projection.view;
    const QFontMetricsF metrics(groupFont(view));
    // From afar the margins shrink, or the boxes would swallow one another.
    const double room = std::clamp(view.camera.scale * 4, 0.15, 1.0);
    const double titleHeight = metrics.height() + 6;
    const double sign = view.isForExport ? 0 : GroupBox::signWidth;
    constexpr size_t mostBoxes = 2000;
    std::vector<QRectF> areas(groups.size());
    std::vector<GroupBox> boxes;
    for (size_t at = groups.size(); at-- > 0;) {
        const SceneGroup& group = groups[at];
        QRectF& area = areas[at];
        for (const Index node : group.nodes) {
            if (projection.scene.nodes[node].radius == 0 || projection.scene.foldAt(node))
                continue;
            const double nameRoom = projection.scene.nodes[node].isCard ? 0 : room;
            const QPointF reach(projection.radius(node), projection.radius(node));
            const QPointF centre = projection.nodes[node].position();
            area |= QRectF(centre - reach, centre + reach).adjusted(-28 * nameRoom, 0, 28 * nameRoom, 14 * nameRoom);
        }
        if (!group.emptyBox.isEmpty())
            area = {view.camera.toScreen(group.emptyBox.low), view.camera.toScreen(group.emptyBox.high)};
        if (const Index node = group.standIn; node != noIndex && group.parent) {
            const QPointF reach(projection.radius(node) + 16 * room, projection.radius(node) + 16 * room);
            areas[*group.parent] |=
                QRectF(projection.nodes[node].position() - reach, projection.nodes[node].position() + reach);
        }
        if (area.isEmpty())
            continue;
        const bool isNamed = !group.name.isEmpty() && area.width() > 44;
        const double missing =
            isNamed ? std::clamp(metrics.horizontalAdvance(group.name) + 4 + sign - area.width(), 0.0, 90 * room) : 0;
        area.adjust(-8 * room - missing / 2, isNamed ? -titleHeight - 4 * room : -8 * room, 8 * room + missing / 2,
                    8 * room);
        if (group.parent)
            areas[*group.parent] |= area;
        // Painting a box far larger than the view is slow.
        const QRectF shown = area & view.camera.viewport().adjusted(-12, -12, 12, 12);
        if (!area.intersects(view.camera.viewport()) || boxes.size() >= mostBoxes)
            continue;
        const bool hasHue = group.colour && QColor(*group.colour).hsvSaturation() > 24;
        GroupBox& box = boxes.emplace_back(
            GroupBox{at, shown, {}, {}, hasHue ? view.colours.legible(*group.colour) : view.colours.edge});
        if (const QRectF strip = QRectF(area.topLeft(), QSizeF(area.width(), titleHeight + 2)) & view.camera.viewport();
            isNamed && strip.height() > titleHeight) {
            box.name = metrics.elidedText(group.name, Qt::ElideRight, strip.width() - 16 * room - sign);
            box.title = {strip.left() + 8 * room, strip.top() + 4, metrics.horizontalAdvance(box.name) + sign,
                         metrics.height()};
        }
    }
    std::reverse(boxes.begin(), boxes.end());
    return boxes;
}

void paintGroups(QPainter& painter, const std::vector<GroupBox>& boxes)
{
    for (const GroupBox& box : boxes) {
        painter.setPen(QPen(withAlpha(box.colour, 0.45), 1));
        painter.setBrush(withAlpha(box.colour, 0.07));
        painter.drawRoundedRect(box.area, 8, 8);
    }
}

void paintGroupTitles(QPainter& painter, const View& view, const std::vector<GroupBox>& boxes)
{
    for (const GroupBox& box : boxes) {
        if (box.title.isEmpty())
            continue;
        // Hides whatever crosses the name.
        painter.fillRect(box.title, withAlpha(mixed(view.colours.background, box.colour, 0.07), 0.85));
        painter.setFont(groupFont(view));
        painter.setPen(mixed(box.colour, view.colours.text, 0.55));
        painter.drawText(box.title, Qt::AlignVCenter | Qt::AlignRight | Qt::TextSingleLine | Qt::TextDontClip,
                         box.name);
        if (view.isForExport)
            continue;
        painter.setPen(QPen(painter.pen().color(), 1.5));
        painter.drawPolyline(
            QPolygonF({{2, -2}, {6, 2}, {10, -2}}).translated(box.title.left(), box.title.center().y()));
    }
}

} // namespace skein
