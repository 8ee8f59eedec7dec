#include "ui/canvas/frame_source.h"

#include "ui/drawing/legend.h"

namespace skein {

FrameSource::FrameSource(const Document& document, std::function<std::pair<View, bool>()> describe)
    : m_document(document), m_describe(std::move(describe))
{
}

void FrameSource::request()
{
    // Deferred, so that everything that one event changes goes into one frame.
    if (!std::exchange(m_wanted, true) && !m_job.isRunning())
        QMetaObject::invokeMethod(this, &FrameSource::start, Qt::QueuedConnection);
}

void FrameSource::clear()
{
    m_job.cancel();
    m_wanted = false;
    releaseInBackground(std::pair(std::move(m_frame), std::exchange(m_renderer, std::make_shared<Renderer>())));
    m_minimap = {};
}

void FrameSource::start()
{
    if (m_job.isRunning() || !std::exchange(m_wanted, false))
        return;
    const auto wish = m_describe();
    const ViewKeeper& views = m_document.views();
    if (!views.placement() || wish.first.camera.size.isEmpty())
        return;
    // Another moment is on its way, and will ask for its own frame.
    if (m_frame && m_frame->scene->graph == views.drawnGraph() && !m_document.showing().isPresent() &&
        (m_document.isTravelling() || views.drawnSource() != m_document.graph()))
        return;
    const DiffPtr& diff = m_document.diff();
    const auto render = [graph = views.drawnGraph(),
                         diff = diff && diff->joined == views.drawnSource() ? diff : nullptr,
                         placement = views.placement(), last = m_frame, minimap = m_minimap, renderer = m_renderer,
                         wish](ProgressSpan) {
        auto [view, fit] = wish;
        const bool isSameScene =
            last && last->scene->graph == graph && last->scene->placement == placement && last->scene->diff == diff;
        const ScenePtr scene =
            isSameScene ? last->scene : Scene::of(graph, placement, diff, {}, last ? last->scene.get() : nullptr);
        const bool isSameLook =
            isSameScene && last->view.colours.isDark == view.colours.isDark && last->view.pixelRatio == view.pixelRatio;
        const Minimap map = isSameLook ? minimap : Minimap(*scene, view);
        if (fit)
            view.camera = fittedCamera(*scene, view);
        view.coveredAreas = {legendArea(*scene, view), map.area(view.camera)};
        return std::pair(std::make_shared<const Frame>(renderer->render(scene, view)), map);
    };
    m_job.run(render, [this, fit = wish.second](std::pair<FramePtr, Minimap> made) {
        releaseInBackground(std::exchange(m_frame, std::move(made.first)));
        m_minimap = std::move(made.second);
        emit frameReady(fit);
        start();
    });
}

} // namespace skein
