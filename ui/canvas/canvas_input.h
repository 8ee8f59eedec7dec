#pragma once

#include "ui/canvas/canvas_view.h"

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace skein {

/// Turns the mouse, touchpad and keys on a canvas into moves of the camera, selections and edits.
class CanvasInput : public QObject {
    Q_OBJECT

public:
    enum class Tool { Move, Select, Connect };

    CanvasInput(Document& document, CanvasView& canvas);
    Tool tool() const { return m_tool; }
    void setTool(Tool tool);

signals:
    void menuRequested(QPoint globalPosition);
    void addRequested(QPointF at, skein::Index connectedFrom);
    void renameRequested(QPointF at);
    void bundleRequested();
    void cardOpened();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Gesture { None, Undecided, Pan, Band, Nodes, Minimap, Connect };

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void wheel(const QWheelEvent& event);
    bool key(const QKeyEvent& event);
    Gesture gestureFor(Qt::KeyboardModifiers modifiers);
    void cancelGesture();
    void zoomAt(QPointF point, double factor);
    void selectInBand(const QRectF& band, bool adds);
    void dropNodes();
    void toggleFold(const SceneGroup& group);
    void doubleClick(const QMouseEvent& event);
    void finishConnecting(QPointF at);
    bool isOnHandle(QPointF at) const;
    void hover(QPointF point);

    Document& m_document;
    CanvasView& m_canvas;
    Tool m_tool = Tool::Move;
    Gesture m_gesture = Gesture::None;
    QPointF m_pressedAt;
    Point m_pressedPoint;
    QPointF m_lastAt;
    ElementRef m_pressed;
    Selection m_pressedNodes; // that node, or the members of a group
    NodeDrag m_drag;
};

} // namespace skein
