#include "ui/canvas/minimap.h"

#include "ui/drawing/density_layer.h"
#include "ui/drawing/legend.h"
#include "ui/drawing/pixel_painting.h"

namespace skein {

Minimap::Minimap(const Scene& scene, const View& view) : m_bounds(scene.bounds)
{
    m_camera.size = {164, 108};
    m_camera.fit(scene.bounds);
    m_camera.scale = std::min(m_camera.scale, 0.15);
    const View whole{m_camera, view.pixelRatio, view.colours, view.font};
    const Projection projection(scene, whole);
    m_image = QImage((m_camera.size * view.pixelRatio).toSize(), QImage::Format_RGB32);
    m_image.fill(view.colours.background);
    std::vector<Index> sample;
    for (size_t at = 0; at < projection.visible.size(); at += projection.visible.size() / 3000 + 1)
        sample.push_back(projection.visible[at]);
    paintDots(m_image, projection, sample);
}

QRectF Minimap::area(const Camera& camera) const
{
    const QRectF graph(camera.toScreen(m_bounds.low), camera.toScreen(m_bounds.high));
    const bool seesAll = camera.viewport().contains(graph.topLeft()) && camera.viewport().contains(graph.bottomRight());
    if (m_bounds.isEmpty() || seesAll || camera.size.width() < 420 || camera.size.height() < 200)
        return {};
    return {camera.viewport().bottomRight() - QPointF(m_camera.size.width() + 10, m_camera.size.height() + 10),
            m_camera.size};
}

void Minimap::paint(QPainter& painter, const Camera& camera, const CanvasColours& colours) const
{
    const QRectF place = area(camera);
    if (place.isEmpty())
        return;
    paintCard(painter, colours, place);
    painter.save();
    painter.setClipRect(place.adjusted(3, 3, -3, -3));
    painter.drawImage(place, m_image);
    const auto corner = [&](QPointF screen) { return m_camera.toScreen(camera.pointAt(screen)) + place.topLeft(); };
    painter.setPen(QPen(colours.accent, 1.4));
    painter.setBrush(withAlpha(colours.accent, 0.12));
    painter.drawRect(QRectF(corner({}), corner(camera.viewport().bottomRight())).adjusted(-1.5, -1.5, 1.5, 1.5) &
                     place);
    painter.restore();
}

QPointF Minimap::toCanvas(QPointF screen, const Camera& camera) const
{
    const QPointF corner =
        camera.viewport().bottomRight() - QPointF(m_camera.size.width() + 10, m_camera.size.height() + 10);
    return m_camera.toCanvas(screen - corner);
}

} // namespace skein
