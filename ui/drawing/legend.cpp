#include "ui/drawing/legend.h"

#include "storage/wording.h"
#include "ui/drawing/node_icons.h"
#include "ui/drawing/renderer.h"

namespace skein {
namespace {

constexpr double legendRow = 17;
constexpr double legendPadding = 9;

QFont legendFont(const View& view, QFont::Weight weight = QFont::Normal)
{
    QFont font = view.font;
    font.setPixelSize(11);
    font.setWeight(weight);
    return font;
}

} // namespace

QRectF legendArea(const Scene& scene, const View& view)
{
    const QFontMetricsF metrics(legendFont(view));
    double width =
        std::max({metrics.horizontalAdvance(scene.legendNote),
                  QFontMetricsF(legendFont(view, QFont::DemiBold)).horizontalAdvance(scene.legendTitle), 90.0});
    for (const LegendEntry& entry : scene.legend)
        width = std::max(width, metrics.horizontalAdvance(entry.name + groupedNumber(entry.count)) + 36);
    const double rows = double(scene.legend.size()) + (scene.legendNote.isEmpty() ? 1 : 2);
    const QSizeF size(std::ceil(std::min(width, 260.0)) + 2 * legendPadding, rows * legendRow + 2 * legendPadding - 4);
    if (scene.legend.empty() || size.height() > view.camera.size.height() * 0.7 ||
        size.width() > view.camera.size.width() / 2)
        return {};
    return {QPointF(10, view.camera.size.height() - size.height() - 10), size};
}

void paintLegend(QPainter& painter, const Scene& scene, const View& view)
{
    const QRectF area = legendArea(scene, view);
    if (area.isEmpty())
        return;
    paintCard(painter, view.colours, area);
    QRectF row(area.left() + legendPadding, area.top() + legendPadding - 2, area.width() - 2 * legendPadding,
               legendRow);
    const auto write = [&](const QString& text, const QColor& colour, Qt::Alignment side, double indent) {
        painter.setPen(colour);
        painter.drawText(row.adjusted(indent, 0, 0, 0), int(Qt::AlignVCenter | side) | Qt::TextSingleLine, text);
    };
    painter.setFont(legendFont(view, QFont::DemiBold));
    write(scene.legendTitle, view.colours.text, Qt::AlignLeft, 0);
    painter.setFont(legendFont(view));
    const QFontMetricsF metrics(painter.font());
    for (const LegendEntry& entry : scene.legend) {
        row.translate(0, legendRow);
        painter.setPen(Qt::NoPen);
        painter.setBrush(scene.colour(entry.colour, view.colours));
        const QPointF swatch(row.left() + 6, row.center().y());
        const double radius = entry.icon > 0 ? 7.5 : 4.5;
        if (entry.mark != Mark::None)
            paintMark(painter, view.colours, swatch, 5, entry.mark);
        else if (entry.isLine)
            painter.drawRect(QRectF(swatch - QPointF(6, 1), QSizeF(12, 2)));
        else
            painter.drawEllipse(swatch, radius, radius);
        paintNodeIcon(painter, entry.icon, swatch, radius, painter.brush().color());
        const QString count = groupedNumber(entry.count);
        write(metrics.elidedText(entry.name, Qt::ElideRight, row.width() - metrics.horizontalAdvance(count) - 26),
              view.colours.text, Qt::AlignLeft, 19);
        write(count, view.colours.faintText, Qt::AlignRight, 0);
    }
    row.translate(0, legendRow);
    write(scene.legendNote, view.colours.faintText, Qt::AlignLeft, 0);
}

Camera fittedCamera(const Scene& scene, const View& view)
{
    Camera whole = view.camera;
    whole.fit(scene.bounds);
    const QRectF legend = legendArea(scene, view).adjusted(0, -20, 30, 0);
    constexpr size_t mostChecked = 3000;
    const auto checked = std::span(scene.byImportance).first(std::min(scene.byImportance.size(), mostChecked));
    if (legend.left() == 0 || std::none_of(checked.begin(), checked.end(), [&](Index node) {
            return legend.contains(whole.toScreen(scene.nodes[node].at));
        }))
        return whole;
    Camera beside = view.camera;
    beside.size.rwidth() -= legend.width();
    beside.fit(scene.bounds);
    beside.size = whole.size;
    beside.centre.rx() -= legend.width() / 2 / beside.scale;
    return beside.scale > 0.7 * whole.scale ? beside : whole;
}

void paintCard(QPainter& painter, const CanvasColours& colours, const QRectF& area)
{
    painter.setPen(QPen(colours.border, 1));
    painter.setBrush(withAlpha(colours.background, 0.93));
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

} // namespace skein
