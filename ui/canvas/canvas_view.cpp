#include "ui/canvas/canvas_view.h"

#include "model/display/display_text.h"
#include "model/layout/pins.h"
#include "storage/wording.h"
#include "ui/canvas/overlay.h"
#include "ui/drawing/legend.h"
#include "ui/theme.h"
#include "ui/timing.h"
#include "ui/widgets/empty_state.h"

#include <QBoxLayout>

namespace skein {
namespace {

/// The box around the selected nodes and the ends of the selected edges.
Box boundsOfSelection(const Snapshot& graph, const Placement& placement, const Selection& selection)
{
    Box box;
    selection.liveIn(graph).forEach([&](ElementRef element) {
        const Version& version = graph.version(element);
        for (const Index node : element.kind == Kind::Node ? std::array{element.index, element.index}
                                                           : std::array{version.from, version.to}) {
            if (placement[node].isPlaced)
                box.include(placement[node].position());
        }
    });
    return box;
}

} // namespace

CanvasView::CanvasView(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_frames(document, [this] { return std::pair(view(), m_followsGraph); }),
      m_emptyState(new EmptyState(this))
{
    setObjectName("canvas");
    setAccessibleName(tr("Graph canvas"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(260, 140);
    (new QVBoxLayout(this))->addWidget(m_emptyState, 0, Qt::AlignCenter);

    LayoutKeeper& layout = document.layout();
    connect(&m_frames, &FrameSource::frameReady, this, &CanvasView::takeFrame);
    connect(&document, &Document::storeChanged, this, [this] {
        m_frames.clear();
        m_revealJob.cancel();
        m_glide.stop();
        m_drag = {};
        m_hover = {};
        m_highlightFade.stop();
        m_followsGraph = true;
        updateEmptyState();
        update();
    });
    const auto takePlaces = [this] {
        if ((!m_document.views().isNamed() || !isPlacing()) && std::exchange(m_dragIsReleased, false))
            m_drag = {};
        redraw();
    };
    connect(&layout, &LayoutKeeper::placementChanged, this, takePlaces);
    connect(&document.views(), &ViewKeeper::shownChanged, this, [this, takePlaces] {
        updateEmptyState();
        if (m_document.views().filtered() || (frame() && frame()->scene->graph != m_document.layout().placedGraph()))
            takePlaces();
    });
    connect(&document.views(), &ViewKeeper::switched, this, [this] { m_followsGraph = true; });
    connect(&document.views(), &ViewKeeper::grew, this, &CanvasView::fitAll);
    connect(&layout, &LayoutKeeper::layoutDone, this,
            [this] { m_followsGraph |= m_document.graph()->count(Kind::Node) > 1; });
    connect(&layout, &LayoutKeeper::stateChanged, this, &CanvasView::updateEmptyState);
    connect(&document, &Document::graphChanged, this, [this] {
        // Once there is a picture, changes leave the view where it is.
        m_followsGraph = std::exchange(m_fitsNextChange, false) ||
                         (m_followsGraph && (!frame() || frame()->scene->byImportance.empty()));
        updateEmptyState();
        // Now, before the other views set every core to work.
        if (m_document.isEditable() && frame())
            repaint();
    });
    connect(&document, &Document::showingChanged, this, [this] {
        // Positions stay steady on screen while time moves.
        m_followsGraph &= m_document.showing().isPresent();
        redraw();
    });
    m_highlightFade.setStartValue(1.0);
    m_highlightFade.setKeyValueAt(0.6, 1.0);
    m_highlightFade.setEndValue(0.0);
    m_highlightFade.setDuration(2500);
    connect(&m_highlightFade, &QVariantAnimation::valueChanged, this, [this] { update(); });
    connect(&document, &Document::selectionChanged, this, &CanvasView::redraw);
    connect(&document, &Document::revealRequested, this, [this] { showSelection(false); });

    m_glide.setStartValue(0.0);
    m_glide.setEndValue(1.0);
    m_glide.setDuration(180);
    m_glide.setEasingCurve(QEasingCurve::OutCubic);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& value) {
        const auto& [from, to] = m_glideEnds;
        const double share = value.toDouble();
        m_camera.centre = share < 1 ? from.centre + (to.centre - from.centre) * share : to.centre;
        m_camera.scale = share < 1 ? 1 / (1 / from.scale + (1 / to.scale - 1 / from.scale) * share) : to.scale;
        redraw();
    });
}

View CanvasView::view() const
{
    return {m_camera, devicePixelRatioF(), CanvasColours::of(theme::isDark()), font(), m_document.selection(), m_drag};
}

bool CanvasView::isSettled() const
{
    return frame() && m_frames.isSettled() && m_glide.state() == QAbstractAnimation::Stopped &&
           !m_revealJob.isRunning() && frame()->scene->graph == m_document.views().graph() &&
           !m_document.views().isWorking() && frame()->scene->diff == m_document.diff() && !m_document.isTravelling() &&
           !m_document.layout().isWorking();
}

void CanvasView::setCamera(const Camera& camera)
{
    m_glide.stop();
    m_followsGraph = false;
    m_camera.centre = camera.centre;
    m_camera.scale = camera.scale;
    m_hover = {};
    redraw();
}

void CanvasView::glideTo(const Camera& target)
{
    m_glide.stop();
    m_followsGraph = false;
    m_hover = {};
    m_glideEnds = {m_camera, target};
    m_glide.start();
}

void CanvasView::zoomBy(double factor)
{
    Camera camera = m_camera;
    camera.zoomAt(camera.middle(), factor);
    setCamera(camera);
}

void CanvasView::fitAll()
{
    if (frame())
        setCamera(fittedCamera(*frame()->scene, view()));
    m_followsGraph = true;
}

void CanvasView::showSelection(bool always)
{
    const PlacementPtr& placement = m_document.views().placement();
    if (!placement || !frame())
        return;
    m_revealJob.run([graph = m_document.graph(), placement, selection = m_document.selection()](
                        ProgressSpan) { return boundsOfSelection(*graph, *placement, selection); },
                    [this, always](const Box& box) {
                        const double margin = frame()->scene->isStory() ? cardRadius * m_camera.scale : 30;
                        const QRectF inner = m_camera.viewport().adjusted(margin, margin, -margin, -margin);
                        const bool isInView =
                            inner.contains(m_camera.toScreen(box.low)) && inner.contains(m_camera.toScreen(box.high));
                        if (box.isEmpty() || (isInView && !always && !frame()->isOverview))
                            return;
                        constexpr double readable = 0.5;
                        Camera target = m_camera;
                        target.fit(box);
                        if (!always)
                            target.scale =
                                std::min(target.scale,
                                         frame()->isOverview ? std::max(m_camera.scale, readable) : m_camera.scale);
                        glideTo(target);
                    });
}

ElementRef CanvasView::elementAt(QPointF point) const
{
    const ElementRef element = frame() ? frame()->elementAt(inFrame(point)) : ElementRef();
    return m_document.graph()->isLive(element) ? element : ElementRef();
}

std::optional<QPointF> CanvasView::screenPosition(Index node) const
{
    const PlacementPtr& placement = m_document.views().placement();
    if (frame() && frame()->scene->foldAt(frame()->scene->drawnFor(node)))
        return m_camera.toScreen(drawnAs(node).at +
                                 (m_drag.nodes.contains({Kind::Node, node}) ? m_drag.offset : Point()));
    if (m_drag.nodes.contains({Kind::Node, node}))
        return m_camera.toScreen(m_drag.positionOf(node));
    if (placement && (*placement)[node].isPlaced)
        return m_camera.toScreen((*placement)[node].position());
    const auto pin = node < m_document.views().graph()->indexLimit(Kind::Node)
                         ? pinOf(*m_document.views().graph(), node)
                         : std::nullopt;
    return pin ? std::optional(m_camera.toScreen(*pin)) : std::nullopt;
}

SceneNode CanvasView::drawnAs(Index node) const
{
    SceneNode drawn = frame() && node < frame()->scene->nodes.size()
                          ? frame()->scene->nodes[frame()->scene->drawnFor(node)]
                          : SceneNode();
    drawn.radius = std::max(drawn.radius, smallestNodeRadius);
    return drawn;
}

double CanvasView::radiusOf(Index node) const
{
    return radiusOnScreen(drawnAs(node), m_camera);
}

std::optional<QPointF> CanvasView::connectHandle() const
{
    const ElementRef chosen = m_document.selection().single();
    const bool isOffered =
        chosen && chosen.kind == Kind::Node && m_document.isEditable() && frame() && !frame()->isOverview;
    const auto at = isOffered ? screenPosition(chosen.index) : std::nullopt;
    const QPointF towards = isCard(chosen.index) ? QPointF(1, 0) : QPointF(0.707, -0.707);
    return at ? std::optional(*at + towards * (radiusOf(chosen.index) + 15)) : std::nullopt;
}

void CanvasView::setConnector(const QLineF& line)
{
    m_connector = line;
    update();
}

void CanvasView::highlight(const Selection& elements)
{
    m_highlighted = elements;
    m_highlightFade.stop();
    m_highlightFade.start();
}

void CanvasView::setDrag(const NodeDrag& drag)
{
    m_drag = drag;
    m_dragIsReleased = false;
    m_followsGraph = false;
    m_hover = {};
    redraw();
}

bool CanvasView::isPlacing() const
{
    return m_document.views().isNamed() ? m_document.views().isWorking() : m_document.layout().isWorking();
}

void CanvasView::releaseDrag()
{
    if (isPlacing())
        m_dragIsReleased = true;
    else
        setDrag({});
}

void CanvasView::setHover(ElementRef element, QPointF at)
{
    if (std::exchange(m_hover, element) == element)
        return;
    m_hoverAt = at;
    update();
}

void CanvasView::setRubberBand(const QRectF& band)
{
    m_band = band;
    update();
}

void CanvasView::redraw()
{
    m_sinceInput.start();
    m_frames.request();
    update();
}

void CanvasView::takeFrame(bool wasFitted)
{
    if (std::exchange(m_scene, frame()->scene).lock() != frame()->scene)
        emit sceneChanged();
    if (wasFitted && m_followsGraph) {
        m_camera.centre = frame()->view.camera.centre;
        m_camera.scale = frame()->view.camera.scale;
    }
    updateEmptyState();
    update();
}

void CanvasView::updateEmptyState()
{
    const Snapshot& graph = *m_document.graph();
    LayoutKeeper& layout = m_document.layout();
    const ViewKeeper& views = m_document.views();
    const bool awaitsLayout = !views.isNamed() && (!frame() || frame()->scene->byImportance.empty());
    if (graph.count(Kind::Node) == 0 && !m_document.showsPresent()) {
        m_emptyState->present("history", tr("The graph was empty then"), tr("Choose a later moment in the history."));
    } else if (graph.count(Kind::Node) == 0 && !isComplete(m_document.notices())) {
        m_emptyState->present("cloud", tr("Nothing is here yet"),
                              tr("The graph's files are not all on this device. The Sync panel says why."));
    } else if (graph.count(Kind::Node) == 0 && !m_document.isEditable()) {
        m_emptyState->present("graph", tr("This graph is empty"), m_document.whyReadOnly());
    } else if (graph.count(Kind::Node) == 0) {
        m_emptyState->present("graph", tr("This graph is empty"),
                              tr("Double-click anywhere to add a node, or drop a spreadsheet here."), tr("Add a Node"),
                              [this] { emit addRequested(); });
    } else if (views.isNamed() && views.members()->count(Kind::Node) == 0) {
        m_emptyState->present("search", tr("This view is empty"),
                              tr("Search for a name and press Enter to add it. Then widen from there."));
    } else if (views.graph()->count(Kind::Node) == 0 && !views.isWorking()) {
        m_emptyState->present("bars", tr("Nothing passes the filters"),
                              tr("Nothing is deleted. Loosen a filter, or choose Show All."));

    } else if (layout.isHeldBack() && awaitsLayout) {
        m_emptyState->present("search", tr("Start from a search or the tables"),
                              tr("A picture of all %1 and %2 has not been made.")
                                  .arg(countedNodes(graph.count(Kind::Node)), countedEdges(graph.count(Kind::Edge))),
                              tr("Draw it"), [&layout] { layout.resume(); });
    } else if (awaitsLayout && graph.count(Kind::Node) > 2000) {
        m_emptyState->present("layout", tr("Laying out %1…").arg(countedNodes(graph.count(Kind::Node))),
                              tr("Search and the tables work meanwhile."));
    } else {
        m_emptyState->hide();
    }
}

void CanvasView::paintEvent(QPaintEvent*)
{
    QElapsedTimer timer;
    timer.start();
    QPainter painter(this);
    const View now = view();
    const Camera shown = frame() ? frame()->view.camera : Camera();
    if (shown != m_camera)
        painter.fillRect(rect(), now.colours.background);
    if (!frame())
        return;
    const double zoom = m_camera.scale / shown.scale;
    const QRectF target((shown.toCanvas({}) - m_camera.centre) * m_camera.scale + m_camera.middle(), shown.size * zoom);
    if (shown.scale == m_camera.scale)
        painter.drawImage(target.topLeft().toPoint(), frame()->image);
    else if (zoom < 200)
        painter.drawImage(target, frame()->image);

    painter.setRenderHint(QPainter::Antialiasing);
    paintMarks(painter, now);
    paintLegend(painter, *frame()->scene, now);
    minimap().paint(painter, m_camera, now.colours);
    paintHover(painter, now);
    painter.end();

    timing::log("frame", timer);
    if (isSettled() && m_sinceInput.isValid()) {
        timing::log("settled", m_sinceInput);
        m_sinceInput.invalidate();
        timing::logOnce("first-picture");
    }
}

// What the user has just done, drawn at once over a frame that does not have it yet.
void CanvasView::paintMarks(QPainter& painter, const View& now) const
{
    if (m_document.isEditable())
        paintRecentEdits(painter, *this, *m_document.graph());
    if (m_highlightFade.state() == QAbstractAnimation::Running)
        paintHighlights(painter, *this, *m_document.graph(), m_highlighted, m_highlightFade.currentValue().toDouble());
    constexpr size_t mostMarked = 60;
    const View& drawn = frame()->view;
    const bool isBehind = !drawn.selection.isCopyOf(now.selection) || drawn.drag.offset != now.drag.offset;
    const auto nodes = now.selection.nodes();
    for (const Index node : nodes.first(isBehind ? std::min(nodes.size(), mostMarked) : 0)) {

        if (const auto at = screenPosition(node))
            paintRing(painter, now.colours.accent, *at, radiusOf(node), isCard(node));
    }
    if (!m_connector.isNull()) {
        painter.setPen(QPen(now.colours.accent, 2, Qt::DashLine));
        painter.drawLine(m_connector);
    } else if (const auto handle = connectHandle()) {
        paintConnectHandle(painter, now.colours, *handle);
    }
    if (!m_band.isNull()) {
        painter.setPen(QPen(now.colours.accent, 1));
        painter.setBrush(withAlpha(now.colours.accent, 0.1));
        painter.drawRect(m_band);
    }
}

void CanvasView::paintHover(QPainter& painter, const View& now) const
{
    const Snapshot& graph = *m_document.graph();
    if (!graph.isLive(m_hover) || frame()->view.camera != m_camera)
        return;
    const bool isFold = m_hover.kind == Kind::Node && frame()->scene->foldAt(m_hover.index);
    QString detail = isFold                       ? tr("Double-click to unfold")
                     : m_hover.kind == Kind::Node ? displayLabels(graph.content(m_hover))
                                                  : onOneLine(toQString(graph.version(m_hover).type().text()));
    const QColor glow = withAlpha(now.colours.accent, 0.65);
    if (const auto disc = frame()->picker.discAt(m_hoverAt); disc && m_hover.kind == Kind::Node) {
        paintRing(painter, glow, {disc->at.x, disc->at.y}, disc->radius - 1, disc->isCard);
    } else if (const EdgeShape* shape = m_hover.kind == Kind::Edge ? frame()->edgeAt(m_hoverAt) : nullptr) {
        painter.setPen(QPen(glow, 2.5));
        painter.drawPolyline(shape->line);
        detail = shape->count > 1 ? countedEdges(shape->count) : detail;
    }

    const QFontMetricsF metrics(font());
    QString text = metrics.elidedText(isFold ? frame()->scene->captionOf(m_hover.index) : displayName(graph, m_hover),
                                      Qt::ElideRight, 320);
    const double nameWidth = metrics.horizontalAdvance(text);
    detail = metrics.elidedText(detail, Qt::ElideRight, 200);
    QRectF card(
        m_hoverAt + QPointF(14, 16),
        QSizeF(nameWidth + (detail.isEmpty() ? 0 : metrics.horizontalAdvance(detail) + 8) + 18, metrics.height() + 10));
    card.moveRight(std::min(card.right(), width() - 4.0));
    if (card.bottom() > height())
        card.moveBottom(m_hoverAt.y() - 10);
    paintCard(painter, now.colours, card);
    painter.setFont(font());
    painter.setPen(now.colours.text);
    painter.drawText(card.adjusted(9, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, text);
    painter.setPen(now.colours.faintText);
    painter.drawText(card.adjusted(17 + nameWidth, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, detail);
}

void CanvasView::resizeEvent(QResizeEvent*)
{
    // A banner or a panel that comes or goes must not push the graph about.
    const QRectF place(mapTo(window(), QPoint()), size());
    if (std::exchange(m_windowSize, window()->size()) == window()->size() && !m_followsGraph)
        m_camera.centre += (place.center() - m_placeInWindow.center()) / m_camera.scale;
    m_placeInWindow = place;
    m_camera.size = size();
    redraw();
}

void CanvasView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        redraw();
}

} // namespace skein
