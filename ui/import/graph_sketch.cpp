#include "ui/import/graph_sketch.h"

#include "ui/drawing/renderer.h"
#include "ui/theme.h"

#include <QPainter>

namespace skein {

GraphSketch::GraphSketch(const char* name)
{
    setObjectName(name);
    setAccessibleName(tr("Preview of the graph"));
    setMinimumSize(240, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void GraphSketch::present(const DiffPtr& change, bool marksChanges)
{
    m_change = change;
    m_marksChanges = marksChanges;
    setAccessibleDescription(change ? change->tally.text() : QString());
    draw();
}

void GraphSketch::draw()
{
    View view{{{}, 1, size()}, devicePixelRatioF(), CanvasColours::of(theme::isDark()), font()};
    const auto render = [change = m_change, marksChanges = m_marksChanges, view](ProgressSpan progress) mutable {
        if (!change || change->joined->count(Kind::Node) == 0)
            return QImage();
        auto placement = layOut(*change->joined, {}, {}, progress);
        if (!placement)
            return QImage();
        const ScenePtr scene = Scene::of(change->joined, std::make_shared<const Placement>(std::move(*placement)),
                                         marksChanges ? change : nullptr);
        // Leaves room for the names beside the outermost nodes.
        const QSizeF whole = std::exchange(view.camera.size, view.camera.size - QSizeF(60, 30));
        view.camera.fit(scene->bounds);
        view.camera.size = whole;
        return Renderer().render(scene, view).image;
    };
    m_job.run(render, [this](QImage image) {
        m_image = std::move(image);
        update();
    });
}

void GraphSketch::paintEvent(QPaintEvent*)
{
    const CanvasColours colours = CanvasColours::of(theme::isDark());
    QPainter painter(this);
    painter.fillRect(rect(), colours.background);
    painter.drawImage(QPoint(), m_image);
    painter.setPen(colours.border);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void GraphSketch::resizeEvent(QResizeEvent*)
{
    draw();
}

} // namespace skein
