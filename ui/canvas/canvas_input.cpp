#include "ui/canvas/canvas_input.h"

#include "model/editing/graph_edits.h"
#include "model/views/grouping.h"
#include "model/views/view_edits.h"
#include "storage/wording.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QNativeGestureEvent>
#include <QWheelEvent>

namespace skein {
namespace {

bool addsToSelection(Qt::KeyboardModifiers modifiers)
{
    return modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
}

} // namespace

CanvasInput::CanvasInput(Document& document, CanvasView& canvas)
    : QObject(&canvas), m_document(document), m_canvas(canvas)
{
    canvas.installEventFilter(this);
    connect(&document, &Document::storeChanged, this, [this] { m_gesture = Gesture::None; });
    connect(&document.editor(), &Editor::refused, &canvas, &CanvasView::releaseDrag);
}

void CanvasInput::setTool(Tool tool)
{
    m_tool = tool;
    m_canvas.setCursor(tool == Tool::Move ? Qt::ArrowCursor : Qt::CrossCursor);
}

bool CanvasInput::eventFilter(QObject*, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonDblClick:
        doubleClick(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonPress:
        press(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::Wheel:
        wheel(*static_cast<QWheelEvent*>(event));
        return true;
    case QEvent::NativeGesture:
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event); pinch->gestureType() == Qt::ZoomNativeGesture)
            zoomAt(pinch->position(), 1 + pinch->value());
        return true;
    case QEvent::KeyPress:
        return key(*static_cast<QKeyEvent*>(event));
    case QEvent::ContextMenu:
        emit menuRequested(static_cast<QContextMenuEvent*>(event)->globalPos());
        return true;
    case QEvent::Leave:
        m_canvas.setHover({}, {});
        return false;
    default:
        return false;
    }
}

void CanvasInput::press(const QMouseEvent& event)
{
    m_canvas.setFocus();
    if (m_gesture != Gesture::None) {
        cancelGesture();
        return;
    }
    m_pressedAt = m_lastAt = event.position();
    m_pressedPoint = m_canvas.camera().pointAt(m_pressedAt);
    m_pressed = m_canvas.elementAt(m_pressedAt);
    const SceneGroup* group = m_canvas.groupAt(m_pressedAt);
    m_pressedNodes = group ? m_canvas.frame()->scene->membersOf(*group) : m_pressed;
    if (group)
        m_pressed = m_pressedNodes.isEmpty() ? ElementRef() : ElementRef{Kind::Node, m_pressedNodes.nodes()[0]};
    if (event.button() == Qt::RightButton) {
        if (group || !m_document.selection().contains(m_pressed))
            m_document.select(m_pressedNodes);
    } else if (group && m_canvas.frame()->isOnFoldSign(m_canvas.inFrame(m_pressedAt))) {
        toggleFold(*group);
    } else if (m_canvas.minimap().area(m_canvas.camera()).contains(m_pressedAt)) {
        m_gesture = Gesture::Minimap;
        move(event);
    } else if (event.button() == Qt::LeftButton && isOnHandle(m_pressedAt)) {
        m_pressed = m_document.selection().single();
        m_gesture = Gesture::Connect;
    } else {
        m_gesture = event.button() == Qt::LeftButton ? Gesture::Undecided : Gesture::Pan;
    }
}

bool CanvasInput::isOnHandle(QPointF at) const
{
    const auto handle = m_canvas.connectHandle();
    return handle && QLineF(*handle, at).length() < 10;
}

void CanvasInput::doubleClick(const QMouseEvent& event)
{
    const QPointF at = event.position();
    if (event.button() != Qt::LeftButton || addsToSelection(event.modifiers()) || !m_document.isEditable() ||
        m_canvas.minimap().area(m_canvas.camera()).contains(at)) {
        press(event);
    } else if (const SceneGroup* group = m_canvas.groupAt(at)) {
        toggleFold(*group);
    } else if (const ElementRef element = m_canvas.elementAt(at)) {
        const EdgeShape* shape = element.kind == Kind::Edge ? m_canvas.frame()->edgeAt(m_canvas.inFrame(at)) : nullptr;
        m_document.select(element);
        if (shape && shape->count > 1)
            emit bundleRequested();
        else if (element.kind == Kind::Node && m_canvas.isCard(element.index))
            emit cardOpened();
        else
            emit renameRequested(at);
    } else {
        emit addRequested(at, noIndex);
    }
}

void CanvasInput::toggleFold(const SceneGroup& group)
{
    if (m_document.isEditable())
        foldGroups(m_document, (group.isFolded ? tr("Unfold %1") : tr("Fold %1")).arg(inQuotes(group.name)), {group.id},
                   !group.isFolded);
}

void CanvasInput::finishConnecting(QPointF at)
{
    m_canvas.setConnector({});
    const ElementRef target = m_canvas.elementAt(at);
    if (m_canvas.groupAt(at))
        return;
    if (target && target.kind == Kind::Node)
        connectNodes(m_document, m_pressed.index, target.index);
    else if (QLineF(m_pressedAt, at).length() > 20)
        emit addRequested(at, m_pressed.index);
}

CanvasInput::Gesture CanvasInput::gestureFor(Qt::KeyboardModifiers modifiers)
{
    if (addsToSelection(modifiers))
        return Gesture::Band;
    const bool isOnNode = m_pressed && m_pressed.kind == Kind::Node && m_document.isEditable();
    if (isOnNode && m_tool == Tool::Connect && !m_canvas.groupAt(m_pressedAt))
        return Gesture::Connect;
    // From afar nodes are everywhere, and a pan must not move one by accident.
    const bool isSelected = m_document.selection().contains(m_pressed);
    if (isOnNode && (isSelected || !m_canvas.frame()->isOverview)) {
        m_document.select(isSelected ? m_document.selection().joined(m_pressedNodes) : m_pressedNodes);
        m_drag = {m_document.selection(), m_document.views().placement(), {}};
        return Gesture::Nodes;
    }
    return m_tool == Tool::Select ? Gesture::Band : Gesture::Pan;
}

void CanvasInput::move(const QMouseEvent& event)
{
    const QPointF at = event.position();
    if (m_gesture == Gesture::Undecided &&
        (at - m_pressedAt).manhattanLength() >= QApplication::startDragDistance() / 2.0)
        m_gesture = gestureFor(event.modifiers());
    Camera camera = m_canvas.camera();
    switch (m_gesture) {
    case Gesture::None:
        hover(at);
        break;
    case Gesture::Undecided:
        return;
    case Gesture::Pan:
        camera.centre -= (at - m_lastAt) / camera.scale;
        m_canvas.setCursor(Qt::ClosedHandCursor);
        m_canvas.setCamera(camera);
        break;
    case Gesture::Minimap:
        camera.centre = m_canvas.minimap().toCanvas(at, camera);
        m_canvas.setCamera(camera);
        break;
    case Gesture::Connect:
        m_canvas.setConnector({m_canvas.screenPosition(m_pressed.index).value_or(m_pressedAt), at});
        hover(at);
        break;
    case Gesture::Band:
        m_canvas.setRubberBand(QRectF(camera.toScreen(m_pressedPoint), at).normalized());
        break;
    case Gesture::Nodes:
        m_drag.offset = camera.pointAt(at) - m_pressedPoint;
        m_canvas.setDrag(m_drag);
        break;
    }
    m_lastAt = at;
}

void CanvasInput::release(const QMouseEvent& event)
{
    const bool adds = addsToSelection(event.modifiers());
    switch (std::exchange(m_gesture, Gesture::None)) {
    case Gesture::Undecided:
        m_document.select(!adds                       ? m_pressedNodes
                          : m_pressedNodes.size() > 1 ? m_document.selection().joined(m_pressedNodes)
                                                      : m_document.selection().toggled(m_pressed));
        break;
    case Gesture::Band:
        m_canvas.setRubberBand({});
        selectInBand(QRectF(m_canvas.camera().toScreen(m_pressedPoint), event.position()), adds);
        break;
    case Gesture::Nodes:
        dropNodes();
        break;
    case Gesture::Connect:
        finishConnecting(event.position());
        break;
    default:
        break;
    }
    setTool(m_tool);
}

void CanvasInput::cancelGesture()
{
    if (std::exchange(m_gesture, Gesture::None) == Gesture::Nodes)
        m_canvas.setDrag({});
    m_canvas.setRubberBand({});
    m_canvas.setConnector({});
    setTool(m_tool);
}

void CanvasInput::dropNodes()
{
    moveNodes(m_document, m_drag.nodes, m_drag.offset, [this](const Commit&) {
        if (m_gesture != Gesture::Nodes)
            m_canvas.releaseDrag();
    });
}

void CanvasInput::selectInBand(const QRectF& band, bool adds)
{
    const PlacementPtr placement = m_document.views().placement();
    if (!placement)
        return;
    Box box;
    box.include(m_canvas.camera().pointAt(band.topLeft()));
    box.include(m_canvas.camera().pointAt(band.bottomRight()));
    m_document.selectInBackground([placement, box,
                                   kept = adds ? m_document.selection() : Selection()](const Snapshot& graph) {
        std::vector<Index> inside;
        graph.forEachLive(Kind::Node, [&](const Version& node) {
            if (const NodePlace place = (*placement)[node.element]; place.isPlaced && box.contains(place.position()))
                inside.push_back(node.element);
        });
        return kept.joined({std::move(inside), {}});
    });
}

void CanvasInput::hover(QPointF point)
{
    const bool isOnMinimap = m_canvas.minimap().area(m_canvas.camera()).contains(point);
    m_canvas.setHover(isOnMinimap ? ElementRef() : m_canvas.elementAt(point), point);
    m_canvas.setToolTip(
        isOnHandle(point) ? tr("Drag to another node to connect them, or to an empty spot for a new one") : QString());
}

void CanvasInput::zoomAt(QPointF point, double factor)
{
    Camera camera = m_canvas.camera();
    camera.zoomAt(point, factor);
    m_canvas.setCamera(camera);
}

void CanvasInput::wheel(const QWheelEvent& event)
{
    constexpr double notch = 120;
    zoomAt(event.position(), std::pow(1.25, event.angleDelta().y() / notch));
}

bool CanvasInput::key(const QKeyEvent& event)
{
    const int pressed = event.key();
    if (pressed == Qt::Key_Escape && m_gesture != Gesture::None) {
        cancelGesture();
    } else if (pressed == Qt::Key_Escape) {
        m_document.select({});
    } else if (pressed == Qt::Key_Plus || pressed == Qt::Key_Equal || pressed == Qt::Key_Minus) {
        m_canvas.zoomBy(pressed == Qt::Key_Minus ? 1 / 1.5 : 1.5);
    } else if (pressed >= Qt::Key_Left && pressed <= Qt::Key_Down) {
        Camera camera = m_canvas.camera();
        const QPointF step = QPointF((pressed == Qt::Key_Right) - (pressed == Qt::Key_Left),
                                     (pressed == Qt::Key_Down) - (pressed == Qt::Key_Up)) /
                             camera.scale;
        if (!event.modifiers().testFlag(Qt::ShiftModifier)) {
            camera.centre += step * 80;
            m_canvas.setCamera(camera);
        } else if (m_document.edits().isEmpty() && !m_document.layout().isWorking()) {
            m_canvas.holdCamera();
            moveNodes(m_document, m_document.selection(), Point{float(step.x()), float(step.y())} * 12);
        }
    } else {
        return false;
    }
    return true;
}

} // namespace skein
