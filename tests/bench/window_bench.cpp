// Drives the real window over one store and prints its timings as "name milliseconds" lines.

#include "ui/canvas/canvas_view.h"
#include "ui/main_window.h"
#include "ui/search/search_panel.h"
#include "ui/tables/element_table_view.h"
#include "ui/theme.h"
#include "ui/timing.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QHeaderView>
#include <QLineEdit>
#include <QWheelEvent>

namespace {

using namespace skein;

void runUntil(const std::function<bool()>& isDone)
{
    while (!isDone())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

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
        for (int column = 0; column < table.elements().columnCount(); ++column)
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

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("skein");
    theme::install();
    MainWindow window;
    window.resize(1600, 1000);
    window.show();
    pause(0);
    timing::watchForStalls();

    auto& canvas = *window.findChild<CanvasView*>();
    const LayoutKeeper& layout = window.document().layout();
    measure(
        "opened", [&] { window.openPaths(QApplication::arguments().mid(1)); },
        [&] { return window.document().isOpen(); });
    if (!layout.isHeldBack()) {
        runUntil([&] { return canvas.isSettled(); });
        panAndZoom(canvas);
    }
    searchAndSort(window);
    std::_Exit(0);
}
