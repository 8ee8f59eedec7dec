#include "model/editing/graph_edits.h"
#include "tests/gui/workbench.h"
#include "tests/support/foreign_lines.h"
#include "ui/theme.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>

namespace skein::test {

class OpeningTest : public QObject {
    Q_OBJECT

private slots:
    void aSharedFolderIsBrowsedWithoutATrace()
    {
        SKEIN_NEED_SHARED_DATA();
        Workbench bench;
        bench.box.copy(sharedPath("stores/folder-miserables"), "case");
        bench.open();
        QTRY_COMPARE(bench.rows("nodeTable").size(), 76);
        QTest::keyClicks(&bench.find("searchField"), "MADELEINE\r");
        QTRY_COMPARE(bench.find<QLabel>("inspectorTitle").text(), "Valjean");
        QVERIFY(bench.find<QLabel>("provenance").text().contains("tomas"));
        bench.restart();
        QCOMPARE(bench.box.files("case"), bench.box.files(sharedPath("stores/folder-miserables")));
    }

    void aDroppedEdgeListBecomesAStore()
    {
        Workbench bench;
        bench.box.write("calls.csv", "Caller;Called;Minutes\nAda;Bo;3\nBo;;4\nBo;Cy;5\n");
        bench.drop("calls.csv");
        bench.press("Next");
        bench.press("Import");
        QTRY_VERIFY(bench.banner("import").contains("1 row was rejected"));
        bench.settle();
        QCOMPARE(ids(bench.graph()), "Ada Bo Cy");
        QTRY_COMPARE(bench.box.open("calls", "other")->snapshot()->count(Kind::Edge), 2U);
    }

    void theWelcomePageOpensTheSampleAndRemembersIt()
    {
        Workbench bench;
        bench.clickRow("welcomeActions", int(bench.rows("welcomeActions").indexOf("Explore the sample")));
        QTRY_VERIFY(bench.graph().count(Kind::Edge) > 20);
        bench.restart();
        QCOMPARE(bench.rows("recentStores"), {"The Harbour Contract"});
        bench.clickRow("recentStores", 0);
        QTRY_VERIFY(bench.graph().count(Kind::Edge) > 20);
    }

    void aNewGraphCanUseTheOlderFormat()
    {
        Workbench bench;
        bench.trigger("file.new");
        bench.find<QComboBox>("storeFormat").setCurrentIndex(1);
        bench.press("Create");
        QTRY_COMPARE(bench.document().info().formatVersion, 2);
    }

    void aForeignFolderIsRefusedAndTheOpenGraphStays()
    {
        Workbench bench("a>b");
        bench.box.write("photos/cat.png", "");
        bench.drop("photos");
        QVERIFY(bench.find("message").findChildren<QLabel*>().last()->text().contains("no graph.json"));
        QCOMPARE(ids(bench.graph()), "a b");
    }

    void aTornFileRaisesABannerUntilItIsWhole()
    {
        Workbench bench("a>b");
        bench.box.write("case/nodes/00.jsonl", nodeLine(1, 10, "Ada").chopped(4));
        QTRY_VERIFY(bench.banner("notices").contains("incomplete"));
        bench.box.write("case/nodes/00.jsonl", nodeLine(1, 10, "Ada"));
        QTRY_COMPARE(bench.banner("notices"), "");
        QCOMPARE(bench.graph().count(Kind::Node), 3U);
    }

    void thePaletteRunsCommandsAndChoicesOutliveTheWindow()
    {
        Workbench bench("a>b");
        bench.trigger("help.palette");
        QTest::keyClicks(&bench.find("paletteField"), "dark\r");
        QTRY_VERIFY(theme::isDark());
        bench.find("dock.search").close();
        bench.restart();
        bench.open();
        QVERIFY(!bench.isShowing("searchField"));
        QVERIFY(bench.canvas().frame()->image.pixelColor(2, 2).lightness() < 60);
    }

    void aPanelBehindATabRestsUntilItComesForward()
    {
        Workbench bench("a>b");
        bench.trigger("show.edges");
        QTRY_COMPARE(bench.rows("edgeTable").size(), 1);
        const QSize canvasSize = bench.canvas().size();
        bench.trigger("show.nodes");
        QVERIFY(!bench.isShowing("edgeTable"));
        connectNodes(bench.document(), 1, 0);
        bench.settle();
        bench.trigger("show.edges");
        QTRY_COMPARE(bench.rows("edgeTable").size(), 2);
        QVERIFY(bench.find("edgeTable").hasFocus());
        QCOMPARE(bench.canvas().size(), canvasSize);
    }

    void noTwoCommandsShareAnIdOrAKey()
    {
        const Workbench bench;
        QStringList taken;
        for (const QAction* action : bench.window->commands().all()) {
            taken << action->objectName();
            for (const QKeySequence& key : action->shortcuts())
                taken << key.toString();
        }
        QCOMPARE(taken.removeDuplicates(), 0);
    }
};

SKEIN_TEST(OpeningTest)

} // namespace skein::test

#include "opening_test.moc"
