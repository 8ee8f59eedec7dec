// Types into the real window over a story and logs its timings.
// Usage: skein-writing-bench STORE

#include "bench_window.h"
#include "model/story/writing/renaming.h"
#include "model/story/writing/text_search.h"
#include "storage/wording.h"
#include "ui/canvas/canvas_view.h"
#include "ui/main_window.h"
#include "ui/story/checks_panel.h"
#include "ui/story/passage_panel.h"
#include "ui/timing.h"

#include <QApplication>

#include <QTest>

namespace {

using namespace skein;

template <class Work>
void timed(const char* name, const Work& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    timing::log(name, timer);
}

/// From the key to the painted text.
void typeInto(PassageTextEdit& pane, const QString& text)
{
    for (const QChar c : text) {
        timed("keystroke", [&] {
            QTest::keyClicks(&pane, QString(c));
            pane.viewport()->repaint();
        });
        QTest::qWait(40);
    }
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const auto shown = showBenchWindow();
    MainWindow& window = *shown;

    Document& document = window.document();
    const StoryWatch& watch = StoryWatch::of(document);
    auto& panel = *window.findChild<PassagePanel*>();
    auto& pane = *panel.findChild<PassageTextEdit*>();
    SnapshotPtr checked;
    QObject::connect(window.findChild<ChecksPanel*>(), &ChecksPanel::presented,
                     [&](const StoryChecks& checks) { checked = checks.story->graph(); });
    const auto isChecked = [&] { return document.isOpen() && checked == document.graph(); };
    timed("opened-and-checked", [&] {
        window.openPaths(QApplication::arguments().mid(1, 1));
        runUntil(isChecked);
    });
    runUntil([&] { return window.findChild<CanvasView*>()->isSettled(); });
    QTest::qWait(2000);
    timing::watchForStalls();

    const StoryPtr story = watch.story();
    for (size_t round = 1; round <= 10; ++round) {
        const auto passage = [&](size_t step) { return story->passages()[round * step % story->passages().size()]; };
        timed("passage-opened", [&] {
            document.select(ElementRef{Kind::Node, passage(7919).node});
            panel.repaint();
        });
        pane.setFocus();
        pane.moveCursor(QTextCursor::End);
        typeInto(pane, " The door gives way. [[" + toQString(passage(104'729).name) + "]");
        // From the last bracket, through the durable commit with its edges, to the new findings on show.
        timed("links-and-checks", [&] {
            QTest::keyClicks(&pane, "]");
            runUntil([&] { return !panel.draft().isPending() && isChecked(); });
        });
        QTest::qWait(300);
    }
    timed("whole-story-read", [&] { Story::of(story->graph()); });
    timed("story-read-again", [&] { Story::of(document.graph(), story.get()); });
    timed("checks-alone", [&] { StoryChecks::of(story); });
    timed("rename-planned", [&] { std::ignore = Renaming::plan(*story, {story->passages()[1].node, "A new name"}); });
    timed("found-everywhere", [&] { TextSearch{"the"}.in(*story); });
    std::_Exit(0);
}
