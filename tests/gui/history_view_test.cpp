#include "tests/gui/workbench.h"
#include "ui/diff/diff_panel.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QSlider>
#include <QTextBrowser>

namespace skein::test {

class HistoryViewTest : public QObject {
    Q_OBJECT

    static void makeHistory(Workbench& bench)
    {
        const auto theirs = bench.colleague();
        setValue(*theirs, "a", "note", "'She paid <b>him</b>.'", "Cy");
        setValue(*theirs, "a", "note", "'She never paid <b>him</b>.'", "Ben");
        removeNode(*theirs, "c", "Cy");
        save(*theirs, sketch("d"), "Ben");
        QTRY_COMPARE(ids(bench.graph()), "a b d");
        bench.trigger("show.history");
        QTRY_COMPARE(bench.rows("timeline").size(), 5);
    }

private slots:
    void scrubbingShowsThePastReadOnlyWithSteadyPositions()
    {
        Workbench bench("a>b b>c");
        makeHistory(bench);
        bench.settle();
        const auto placeInWindow = [&] { return bench.canvas().mapTo(bench.window.get(), bench.positionOf("a")); };
        const QPoint a = placeInWindow();
        bench.find<QSlider>("scrubber").setValue(0);
        QTRY_COMPARE(ids(bench.graph()), "a b c");
        QTRY_VERIFY(bench.rows("nodeTable").join(u' ').contains("c|"));
        bench.settle();
        QVERIFY((placeInWindow() - a).manhattanLength() <= 1);
        QVERIFY(bench.banner("time").startsWith("Read-only"));
        QVERIFY(!bench.window->commands()["edit.add"]->isEnabled());

        bench.press("Restore All…");
        QVERIFY(bench.dialogText().contains("Ben: 2 changes") && bench.dialogText().contains("Cy: 3 changes"));
        bench.press("Go Ahead");
        QTRY_COMPARE(ids(*bench.document().present(), Kind::Edge), "a>b b>c");
        QCOMPARE(bench.banner("time"), "");
        QTRY_COMPARE(bench.rows("timeline").size(), 6);
    }

    void theTimelineIsFilteredAndOneFieldRestored()
    {
        Workbench bench("a>b b>c");
        makeHistory(bench);
        bench.find<QComboBox>("historyAuthor").setCurrentText("Cy");
        QTRY_COMPARE(bench.rows("timeline"), QStringList({"Deleted “c” and 1 edge", "Changed note of “a”"}));
        bench.clickNode("a");
        bench.find<QAbstractButton>("onlySelection").click();
        QTRY_COMPARE(bench.rows("timeline").size(), 1);

        bench.showTab("inspectorTabs", 1);
        bench.clickRow("elementHistory", 1);
        bench.press("Restore Value");
        QVERIFY(bench.dialogText().contains("Ben: a change"));
        bench.press("Go Ahead");
        QTRY_COMPARE(valueOf(bench.graph(), "a", "note"), R"("She paid <b>him</b>.")");
    }

    void aNamedVersionIsComparedRevertedAndReported()
    {
        Workbench bench("a>b b>c");
        makeHistory(bench);
        bench.clickRow("timeline", 3);
        bench.trigger("history.name");
        QTest::keyClicks(&bench.find("answer"), "Draft\r");
        bench.showTab("historyTabs", 1);
        bench.clickRow("versions", 0);
        bench.press("Compare with Now");
        QTRY_COMPARE(bench.rows("differences"), QStringList({"a", "c", "d", "b → c"}));
        QTRY_VERIFY(bench.find<QTextBrowser>("differenceDetail").toPlainText().contains("She never paid <b>him</b>."));
        bench.settle();
        const Scene& scene = *bench.canvas().frame()->scene;
        QVERIFY(scene.nodes[bench.graph().find(Kind::Node, "c").index].mark == Mark::Removed);

        bench.press("Save Report…");
        bench.find<QLineEdit>("fileNameEdit").setText(bench.box.path("report"));
        bench.press("Save");
        QTRY_VERIFY(bench.box.read("report.html").contains("never </span>paid &lt;b&gt;him"));
        bench.clickRow("differences", 1);
        bench.press("Revert This…");
        bench.press("Go Ahead");
        QTRY_COMPARE(bench.rows("differences"), QStringList({"a", "d"}));
    }

    void anotherStoreIsComparedAndLeavesNoTrace()
    {
        Workbench bench("a>b");
        save(*bench.box.create("other"), sketch("a>b b>x"));
        bench.trigger("show.diff");
        bench.window->findChild<DiffPanel*>()->compareWithStore(bench.box.path("other"));
        QTRY_COMPARE(bench.rows("differences"), QStringList({"x", "b → x"}));
        bench.clickRow("differences", 1);
        bench.settle();
        bench.press("Back to Now");
        bench.settle();
        QCOMPARE(ids(bench.graph()), "a b");
        QCOMPARE(bench.document().layout().placement()->size(), 2U);
    }

    void onReturnWhatChangedIsOffered()
    {
        Workbench bench("a>b");
        bench.restart();
        save(*bench.colleague(), sketch("c"), "Ben");
        bench.open();
        QTRY_COMPARE(bench.banner("since"), "Since you last looked: added 1 node.");
        bench.press("Show the Changes");
        QTRY_COMPARE(bench.rows("differences"), QStringList("c"));
    }

    void overwrittenEditsAreWrittenAgainOrMergedByHand()
    {
        Workbench bench("a b");
        const auto theirs = bench.colleague();
        setValue(*bench.document().store(), "a", "x", "1", "Ana");
        setValue(*bench.document().store(), "b", "name", "'Bo'", "Ana");
        setValue(*theirs, "a", "y", "2", "Ben");
        setValue(*theirs, "b", "name", "'Bob'", "Ben");
        QTRY_VERIFY(bench.banner("rewrote").contains("“a”"));
        QCOMPARE(valueOf(bench.graph(), "a", "x") + valueOf(bench.graph(), "a", "y"), "12");

        QTRY_VERIFY(bench.banner("conflicts").startsWith("1 change"));
        bench.press("Show Conflicts");
        bench.press("Edit a Merge…");
        QTest::keyClicks(&bench.find("mergedValue"), "Sir ");
        bench.press("Use This Merge");
        QTRY_COMPARE(valueOf(bench.graph(), "b", "name"), R"("Sir Bob")");
        QTRY_COMPARE(bench.banner("conflicts"), "");
        bench.trigger("edit.undo");
        bench.press("Keep the Overwritten One");
        QTRY_COMPARE(valueOf(bench.graph(), "b", "name"), R"("Bo")");
    }
};

SKEIN_TEST(HistoryViewTest)

} // namespace skein::test

#include "history_view_test.moc"
