#pragma once

#include "ui/canvas/frame_source.h"

#include <QElapsedTimer>
#include <QVariantAnimation>
#include <QWidget>

namespace skein {

class EmptyState;

/// Shows the graph. While a new frame is being made it shows the last one, moved and scaled to suit.
class CanvasView : public QWidget {
    Q_OBJECT

public:
    explicit CanvasView(Document& document, QWidget* parent = nullptr);

    const Camera& camera() const { return m_camera; }
    void setCamera(const Camera& camera);
    void zoomBy(double factor);
    void fitAll();
    /// Moves only as far as it must, unless `always`.
    void showSelection(bool always);
    /// Keeps the view still from now on, even if the graph grows.
    void holdCamera() { m_followsGraph = false; }
    /// For an edit that moves everything.
    void fitAfterNextChange() { m_fitsNextChange = true; }

    const FramePtr& frame() const { return m_frames.frame(); }
    const Minimap& minimap() const { return m_frames.minimap(); }
    View view() const;
    /// The picture is the finished one for the present graph and camera.
    bool isSettled() const;
    /// A point of this widget in the shown frame's coordinates.
    QPointF inFrame(QPointF point) const { return frame()->view.camera.toScreen(m_camera.pointAt(point)); }
    ElementRef elementAt(QPointF point) const;
    /// Where a node is now, even if the frame has yet to show it there.
    std::optional<QPointF> screenPosition(Index node) const;

    double radiusOf(Index node) const;
    bool isCard(Index node) const { return drawnAs(node).isCard; }
    const SceneGroup* groupAt(QPointF point) const { return frame() ? frame()->groupAt(inFrame(point)) : nullptr; }
    /// Where to drag from, to connect the one selected node.
    std::optional<QPointF> connectHandle() const;

    void setDrag(const NodeDrag& drag);
    /// Ends the drag once the layout has the new places.
    void releaseDrag();
    void setHover(ElementRef element, QPointF at);
    void setRubberBand(const QRectF& band);
    void setConnector(const QLineF& line);
    /// Lights elements up for a moment.
    void highlight(const Selection& elements);

signals:
    void addRequested();
    void sceneChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    SceneNode drawnAs(Index node) const;
    void glideTo(const Camera& target);
    bool isPlacing() const;
    void redraw();
    void takeFrame(bool wasFitted);
    void updateEmptyState();
    void paintMarks(QPainter& painter, const View& now) const;
    void paintHover(QPainter& painter, const View& now) const;

    Document& m_document;
    Camera m_camera;
    bool m_followsGraph = true;
    bool m_fitsNextChange = false;
    QRectF m_placeInWindow;
    QSize m_windowSize;
    std::weak_ptr<const Scene> m_scene;
    NodeDrag m_drag;
    bool m_dragIsReleased = false;
    ElementRef m_hover;
    QPointF m_hoverAt;
    QRectF m_band;
    QLineF m_connector;
    Selection m_highlighted;
    QVariantAnimation m_highlightFade;
    FrameSource m_frames;
    Job m_revealJob;
    QVariantAnimation m_glide;
    std::pair<Camera, Camera> m_glideEnds;
    QElapsedTimer m_sinceInput;
    EmptyState* m_emptyState;
};

} // namespace skein
