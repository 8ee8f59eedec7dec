#pragma once

#include "model/document.h"
#include "ui/canvas/minimap.h"
#include "ui/drawing/renderer.h"

namespace skein {

/// Makes the canvas's frames in the background, one at a time and always of the newest request.
class FrameSource : public QObject {
    Q_OBJECT

public:
    /// `describe` gives the view wanted, and whether to fit its camera to the graph, as a frame is started.
    FrameSource(const Document& document, std::function<std::pair<View, bool>()> describe);

    void request();
    void clear();
    /// Null until there is something to draw.
    const FramePtr& frame() const { return m_frame; }
    const Minimap& minimap() const { return m_minimap; }
    bool isSettled() const { return !m_job.isRunning() && !m_wanted; }

signals:
    void frameReady(bool wasFitted);

private:
    void start();

    const Document& m_document;
    std::function<std::pair<View, bool>()> m_describe;
    std::shared_ptr<Renderer> m_renderer = std::make_shared<Renderer>();
    FramePtr m_frame;
    Minimap m_minimap;
    bool m_wanted = false;
    Job m_job;
};

} // namespace skein
