// Drives the real window over one store and logs its timings.
// Usage: skein-window-bench STORE [canvas] [tables] [history] [monitor] [views] [cards]

#include "bench_window.h"
#include "model/analysis/measures.h"
#include "model/display/display_text.h"
#include "model/editing/graph_edits.h"
#include "model/find/traversal.h"
#include "model/views/exploring.h"
#include "ui/canvas/canvas_view.h"
#include "ui/history/timeline_page.h"
#include "ui/main_window.h"
#include "ui/search/search_panel.h"
#include "ui/tables/element_table_view.h"
#include "ui/timing.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QFile>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>

#include <QLabel>
#include <QSlider>
#include <QWheelEvent>

namespace {

using namespace skein;

void pause(int milliseconds)
{
    const QDeadlineTimer deadline(milliseconds);
    runUntil([&] { return deadline.hasExpired(); });
}

void measure(const char* name, const std::function<void()>& act, const std::function<bool()>& isDone)
{
    pause(150);
    QElapsedTimer timer;
    timer.start();
    act();
    runUntil(isDone);
    timing::log(name, timer);
}

void panAndZoom(CanvasView& canvas)
{
    const auto settle = [&] {
        runUntil([&] { return canvas.isSettled(); });
        pause(60);
    };
    for (int level = 0; level < 9; ++level) {
        for (int step = 0; step < 12; ++step) {
            Camera camera = canvas.camera();
            camera.centre += QPointF(level % 2 ? -8 : 8, 2) / camera.scale;
            canvas.setCamera(camera);
            pause(16);
        }
        settle();
        for (int notch = 0; notch < 3; ++notch) {
            QWheelEvent wheel(canvas.camera().middle(), {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
            QApplication::sendEvent(&canvas, &wheel);
            pause(16);
        }
        settle();
    }
    canvas.fitAll();
    settle();
}

/// Each figure is from the move to the picture that has it, arrows and all.
void panAndDragCards(Document& document, CanvasView& canvas)
{
    const auto isSettled = [&] { return canvas.isSettled(); };
    const Index card = document.graph()->indexLimit(Kind::Node) / 2;
    const Point at = (*document.views().placement())[card].position();
    for (const auto& [scale, panning, dragging] : {std::tuple(1.0, "pan-near", "drag-near"),
                                                   {0.35, "pan-middle", "drag-middle"},
                                                   {0.06, "pan-far", "drag-far"}}) {
        canvas.setCamera({{at.x, at.y}, scale, {}});
        document.select(ElementRef{Kind::Node, card});
        runUntil(isSettled);
        for (int step = 1; step <= 20; ++step)
            measure(
                panning, [&, scale = scale] { canvas.setCamera({{at.x + 8 * step / scale, at.y}, scale, {}}); },
                isSettled);
        for (int step = 1; step <= 20; ++step)
            measure(
                dragging,
                [&] {
                    canvas.setDrag({document.selection(), document.views().placement(), Point{7, 5} * float(step)});
                },
                isSettled);
        canvas.setDrag({});
    }
}

/// The first nodes, since the odd shapes have their hub or their million versions there.
void selectNodes(MainWindow& window, const CanvasView& canvas)
{
    const QLabel& title = *window.findChild<QLabel*>("inspectorTitle");
    for (Index node = 0; node < 4; ++node) {
        const QString name = displayName(*window.document().graph(), {Kind::Node, node});
        measure(
            "select-shown", [&] { window.document().select(ElementRef{Kind::Node, node}); },
            [&] { return title.text() == name && canvas.isSettled(); });
    }
    window.document().select({});
}

void findPaths(const Snapshot& graph)
{
    for (uint64_t pair = 1; pair <= 30; ++pair) {
        pause(5);
        QElapsedTimer timer;
        timer.start();
        const Index count = graph.indexLimit(Kind::Node);
        if (shortestPaths(graph, Index(pair * 7919 % count), Index(pair * 1'299'709 % count), {}, 1000))
            timing::log("shortest-paths", timer);
    }
}

void searchAndSort(MainWindow& window)
{
    const auto& panel = *window.findChild<SearchPanel*>();
    for (const char* text : {"p", "person 4", "person 4711", "knows", "no such text", ""})
        measure(
            "search-shown", [&] { window.findChild<QLineEdit*>("searchField")->setText(text); },
            [&] { return !panel.isSearching(); });
    for (const auto& [action, name] : {std::pair("show.nodes", "nodeTable"), {"show.edges", "edgeTable"}}) {
        window.commands()[action]->trigger();
        pause(600);
        auto& table = *window.findChild<ElementTableView*>(name);
        bool isSorted = false;
        const QObject context;
        QObject::connect(&table.elements(), &ElementTableModel::upToDate, &context, [&] { isSorted = true; });
        for (int column = 0; column < std::min(table.elements().columnCount(), 10); ++column)
            measure(
                "sort-shown",
                [&] {
                    isSorted = false;
                    table.horizontalHeader()->setSortIndicator(column, Qt::AscendingOrder);
                },
                [&] { return isSorted; });
        table.horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    }
}

class PaintWatch : public QObject {
public:
    PaintWatch(QWidget& widget, const Document& document) : m_document(document) { widget.installEventFilter(this); }
    SnapshotPtr painted; // the graph at the last paint

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::Paint)
            painted = m_document.graph();
        return false;
    }

private:
    const Document& m_document;
};

void editAndUndo(Document& document, CanvasView& canvas)
{
    PaintWatch watch(canvas, document);
    for (Index edit = 0; edit < 24; ++edit) {
        const SnapshotPtr before = document.graph();

        const auto act = [&] {
            if (edit % 4 == 0)
                addNode(document, "New", canvas.camera().pointAt({300.0 + 20 * edit, 200}));
            else if (edit % 4 == 1)
                setField(document, {ElementRef{Kind::Node, edit}, keys::name(), Value::text("Renamed"), before});
            else if (edit % 4 == 2)
                deleteElements(document, ElementRef{Kind::Node, edit});
            else
                connectNodes(document, edit, edit + 100);
        };
        measure("edit-shown", act, [&] { return watch.painted != before && watch.painted == document.graph(); });
        runUntil([&] { return canvas.isSettled(); });
    }
    for (int step = 0; step < 4; ++step)
        measure(
            "undo", [&] { document.editor().take(UndoLog::Direction::Undo); },
            [&] { return document.edits().isEmpty(); });
}

void travel(MainWindow& window, CanvasView& canvas)
{
    Document& document = window.document();
    const auto& page = *window.findChild<TimelinePage*>();
    measure("history-listed", [&] { window.commands()["show.history"]->trigger(); }, [&] { return !page.isWorking(); });
    auto& list = *page.findChild<LazyList*>();
    auto& scrubber = *page.findChild<QSlider*>();
    for (const int percent : {90, 10, 50, 99, 30, 70}) {
        measure(
            "history-scrolled",
            [&] {
                list.verticalScrollBar()->setValue(list.verticalScrollBar()->maximum() / 100 * percent);
                list.viewport()->repaint();
            },
            [] { return true; });
        QElapsedTimer whole;
        measure(
            "jump",
            [&] {
                whole.start();
                scrubber.setValue(scrubber.maximum() / 100 * percent);
            },
            [&] { return !document.isTravelling(); });
        runUntil([&] { return canvas.isSettled(); });
        timing::log("jump-drawn", whole);
        measure(
            "diff",
            [&] {
                whole.start();
                document.show({{}, document.showing().moment});
            },
            [&] { return !document.isTravelling(); });
        runUntil([&] { return canvas.isSettled(); });
        timing::log("diff-drawn", whole);
        document.show({});
        runUntil([&] { return canvas.isSettled(); });
    }
}

void receiveFiles(Document& document)
{
    for (int number = 1; number <= 8; ++number) {
        pause(137 * number % 400);
        const size_t before = document.graph()->count(Kind::Node);
        const auto deliver = [&] {
            QFile file(document.info().path + QStringLiteral("/nodes/w4444444444444444.00000%1.jsonl").arg(number));
            if (file.open(QIODevice::WriteOnly))
                file.write(
                    (R"({"id":")" + Uuid::random().toString() + R"(","updated_at":"2026-04-01T00:00:00Z"})" + '\n')
                        .c_str());
        };
        measure("arrival", deliver, [&] { return document.graph()->count(Kind::Node) > before; });
    }
}

void idle()
{
    constexpr int idleMs = 20'000;
    pause(3000);
    timing::stopWatchingForStalls();
    const std::clock_t start = std::clock();
    QTimer::singleShot(idleMs, [] {});
    pause(idleMs);
    std::fprintf(stderr, "skein.timing: idle-cpu-per-second %.2f\n",
                 double(std::clock() - start) / CLOCKS_PER_SEC * 1e6 / idleMs);
}

void explore(Document& document, const CanvasView& canvas)
{
    ViewKeeper& views = document.views();
    const auto time = [&](const char* ready, const char* drawn, const std::function<void()>& act) {
        QElapsedTimer timer;
        measure(
            ready,
            [&] {
                timer.start();
                act();
            },
            [&] { return document.edits().isEmpty() && !views.isWorking(); });
        runUntil([&] { return canvas.isSettled(); });
        timing::log(drawn, timer);
    };
    const Name weight("weight");
    time("new-filter", "new-filter-drawn", [&] { views.addFacet({Kind::Edge, weight}); });
    for (int step = 0; step < 10; ++step)
        time("filter-step", "filter-step-drawn",
             [&] { views.setFilters({{{Kind::Edge, weight, {}, {step * 9.0, step * 9.0 + 20}}}}); });
    views.setFilters({{}, TimeFilter{{weight}}});
    runUntil([&] { return canvas.isSettled(); });
    for (int step = 0; step < 10; ++step)
        time("slider-step", "slider-step-drawn",
             [&] { views.setFilters({{}, TimeFilter{{weight}, {step * 9.0, step * 9.0 + 20}}}); });
    views.setFilters({});
    createView(document, "Bench", ElementRef{Kind::Node, 0});
    runUntil([&] { return views.isNamed() && canvas.isSettled(); });
    for (Index node = 1; node <= 10; ++node) {
        time("widen", "widen-drawn", [&] {
            Selection added;
            for (const Widening& way :
                 Widening::allFrom(*document.graph(), *views.members(),
                                   ElementRef{Kind::Node, node * 997 % document.graph()->indexLimit(Kind::Node)}))
                added = added.joined({way.nodes, {}});
            addToView(document, added);
        });
    }
    for (const MeasureKind& kind : measureKinds()) {
        Job job;
        measure(
            kind.name,
            [&] {
                job.run([graph = document.graph(),
                         kind](ProgressSpan) { return bool(skein::measure(*graph, kind.measure)); },
                        [](bool) {});
            },
            [&] { return !job.isRunning(); });
    }
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const auto shown = showBenchWindow();
    MainWindow& window = *shown;

    pause(0);
    timing::watchForStalls();

    auto& canvas = *window.findChild<CanvasView*>();
    LayoutKeeper& layout = window.document().layout();
    measure(
        "opened", [&] { window.openPaths(QApplication::arguments().mid(1, 1)); },
        [&] { return window.document().isOpen(); });
    const auto wants = [](const char* part) { return QApplication::arguments().contains(part); };
    if (layout.isHeldBack())
        measure("drawn-on-request", [&] { layout.resume(); }, [&] { return canvas.isSettled(); });
    runUntil([&] { return canvas.isSettled(); });
    pause(3000);
    if (wants("canvas")) {
        selectNodes(window, canvas);
        panAndZoom(canvas);
    }
    if (wants("tables")) {
        searchAndSort(window);
        findPaths(*window.document().graph());
    }
    if (wants("cards"))
        panAndDragCards(window.document(), canvas);
    if (wants("history")) {
        editAndUndo(window.document(), canvas);
        travel(window, canvas);
    }
    // After the history, since it ends in a small view.
    if (wants("views"))
        explore(window.document(), canvas);
    if (wants("monitor")) {
        receiveFiles(window.document());
        idle();
    }
    std::_Exit(0);
}
