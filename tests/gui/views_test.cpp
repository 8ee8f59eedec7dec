#include "model/editing/graph_edits.h"
#include "model/views/view_edits.h"
#include "tests/gui/workbench.h"
#include "tests/support/imports.h"
#include "ui/export/scope_chooser.h"
#include "ui/views/range_slider.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTableView>
#include <QToolButton>

namespace skein::test {

class ViewsTest : public QObject {
    Q_OBJECT

    static QString shown(const Workbench& bench, Kind kind = Kind::Node)
    {
        return ids(*bench.document().views().graph(), kind);
    }
    static Point placeOf(const Workbench& bench, const char* node)
    {
        return (*bench.document().views().placement())[bench.graph().find(Kind::Node, node).index].position();
    }
    static void addFilter(Workbench& bench, const QString& title)
    {
        bench.trigger("show.filters");
        QMenu* menu = bench.find<QPushButton>("addFilter").menu();
        emit menu->aboutToShow();
        for (QAction* choice : menu->actions()) {
            if (choice->text() == title)
                choice->trigger();
        }
        bench.settle();
    }

private slots:
    void aViewGrowsFromOneNameAndIsThereForColleagues()
    {
        Workbench bench("ada>bo ada>cy dee>ada cy>eve");
        bench.trigger("views.new");
        QTest::keyClicks(&bench.find("answer"), "Leads\r");
        QTRY_COMPARE(bench.find<QTabBar>("viewTabs").currentIndex(), 1);
        QTRY_COMPARE(shown(bench), "");
        QTest::keyClicks(&bench.find("searchField"), "ada\r");
        QTRY_COMPARE(shown(bench), "ada");
        const Point first = placeOf(bench, "ada");

        bench.trigger("views.widen");
        QTRY_COMPARE(bench.rows("widenings"), QStringList({"LINKS_TO|Outgoing|2|2", "LINKS_TO|Incoming|1|1"}));
        bench.find<QTreeWidget>("widenings").topLevelItem(1)->setCheckState(0, Qt::Unchecked);
        bench.press("Add 2 Nodes");
        QTRY_COMPARE(shown(bench), "ada bo cy");
        QVERIFY(placeOf(bench, "ada") == first);
        QTRY_COMPARE(bench.find<QTableView>("nodeTable").model()->rowCount(), 3);

        bench.trigger("views.back");
        QTRY_COMPARE(shown(bench), "ada");
        bench.settle();
        bench.trigger("views.forward");
        QTRY_COMPARE(shown(bench), "ada bo cy");
        bench.settle();
        bench.clickNode("bo");
        bench.trigger("views.hide");
        QTRY_COMPARE(shown(bench), "ada cy");
        QCOMPARE(bench.graph().count(Kind::Node), 5U);
        addNode(bench.document(), "new", Point{300, 0}, noIndex);
        QTRY_COMPARE(bench.document().views().graph()->count(Kind::Node), 3U);

        bench.trigger("show.notes");
        bench.find<QPlainTextEdit>("viewNotes").setPlainText("Ask about Cy");
        bench.trigger("file.close");
        QTRY_VERIFY(!bench.document().isOpen());
        QVERIFY(Job::waitForAll(std::chrono::seconds(60)));
        const SnapshotPtr theirs = bench.colleague()->snapshot();
        QCOMPARE(NamedView::allOf(*theirs).at(0).name, "Leads");
        QCOMPARE(notesOf(*seenThrough(theirs, NamedView::allOf(*theirs).at(0).id)), "Ask about Cy");
        QCOMPARE(notesOf(*theirs), "");
    }

    void aViewHasItsOwnPlacesAndCanBeDeletedAndBroughtBack()
    {
        Workbench bench("a>b b>c");
        const Point home = placeOf(bench, "a");
        bench.trigger("views.fromShown");
        bench.press("Create");
        QTRY_VERIFY(bench.document().views().isNamed());
        bench.settle();
        const Point start = placeOf(bench, "a");
        moveNodes(bench.document(), bench.graph().find(Kind::Node, "a"), {40, 0});
        QTRY_VERIFY(placeOf(bench, "a") == (start + Point{40, 0}));
        bench.trigger("views.delete");
        bench.press("Delete the View");
        QTRY_VERIFY(!bench.document().views().isNamed());
        QVERIFY(placeOf(bench, "a") == home);
        bench.settle();
        bench.trigger("edit.undo");
        QTRY_COMPARE(bench.find<QTabBar>("viewTabs").count(), 2);
    }

    void filtersActOnCanvasAndTablesAndOnlyANamedViewSavesThem()
    {
        Workbench bench("a>b b>c");
        const SnapshotPtr untouched = bench.document().present();
        addFilter(bench, "Nodes: name");
        QTRY_COMPARE(bench.rows("facetValues"), QStringList({"a|1", "b|1", "c|1"}));
        for (const int row : {0, 1})
            bench.clickRow("facetValues", row);
        bench.settle();
        QCOMPARE(bench.canvas().frame()->scene->byImportance.size(), 2U);
        QTRY_COMPARE(bench.find<QTableView>("nodeTable").model()->rowCount(), 2);
        bench.trigger("select.all");
        const Excerpt excerpt =
            Outlook::of(bench.document(), bench.canvas()).excerpt(Scope::View, Redaction(bench.graph(), {}, false));
        QCOMPARE(ids(*excerpt.graph, Kind::Edge), "a>b");
        QTRY_COMPARE(bench.document().selection().nodes().size(), 2U);
        bench.trigger("views.back");
        QTRY_COMPARE(shown(bench), "a");
        bench.press("Show All");
        QTRY_COMPARE(shown(bench), "a b c");
        QCOMPARE(bench.document().present(), untouched);

        bench.trigger("views.fromShown");
        bench.press("Create");
        QTRY_VERIFY(bench.document().views().isNamed());
        bench.settle();
        bench.clickRow("facetValues", 2);
        QTRY_COMPARE(shown(bench), "c");
        bench.trigger("file.close");
        QTRY_VERIFY(!bench.document().isOpen());
        bench.open();
        QTRY_COMPARE(bench.find<QTabBar>("viewTabs").count(), 2);
        bench.find<QTabBar>("viewTabs").setCurrentIndex(1);
        QTRY_COMPARE(shown(bench), "c");
    }

    void aMeasureIsListedShownFilteredAndWrittenOnlyOnRequest()
    {
        Workbench bench("a>hub b>hub hub>c c>d");
        bench.trigger("show.analysis");
        bench.find<QComboBox>("measure").setCurrentText("Betweenness");
        QTRY_COMPARE(bench.rows("measured").mid(0, 2), QStringList({"hub|0.833", "c|0.5"}));
        for (const char* box : {"colourByMeasure", "sizeByMeasure"}) {
            bench.find<QCheckBox>(box).click();
            bench.settle();
        }
        const ScenePtr scene = bench.canvas().frame()->scene;
        QCOMPARE(scene->legendTitle, "Betweenness");
        QCOMPARE(bench.graph().id({Kind::Node, scene->byImportance[1]}), "c");
        QCOMPARE(valueOf(bench.graph(), "c", "betweenness"), "");
        bench.press("Save as a Property…");
        bench.press("Save");
        QTRY_COMPARE(valueOf(bench.graph(), "c", "betweenness").left(3), "0.5");
        bench.press("Filter");
        QTRY_COMPARE(bench.rows("facetValues").size(), 3);
        bench.clickRow("facetValues", 0);
        QTRY_COMPARE(shown(bench), "a b d");
    }

    void paymentsAreTotalledBundledByDirectionAndListed()
    {
        Workbench bench;
        bench.box.write("paid.csv",
                        "Source,Target,amount\nAsh,Elm,0.10\nAsh,Elm,0.20\nAsh,Elm,1200.00\nElm,Ash,40.00\n");
        importFiles(bench.box, *bench.box.create(), {"paid.csv"});
        bench.open();
        bench.trigger("show.totals");
        QTRY_COMPARE(bench.find<QComboBox>("totalsSum").count(), 2);
        bench.find<QComboBox>("totalsSum").setCurrentText("amount");
        QTRY_COMPARE(bench.rows("totals"), QStringList({"Ash|3|1,200.30", "Elm|1|40.00"}));
        QCOMPARE(bench.find<QLabel>("grandTotal").text(), "4 edges, together 1,240.30");
        bench.find<QCheckBox>("sumOnCanvas").click();
        bench.settle();
        const std::vector<EdgeShape> shapes = bench.canvas().frame()->edges;
        QCOMPARE(shapes.size(), 2U);
        QCOMPARE(shapes[0].total + u' ' + shapes[1].total, "1,200.30 40.00");
        bench.doubleClick(shapes[0].middle().toPoint());
        QTRY_COMPARE(bench.rows("bundle").size(), 4);
        QVERIFY(bench.dialogText("bundleDialog").contains("From Ash to Elm: 3 edges, together 1,200.30"));
    }

    void evidenceDashesAnEdgeAndItsLinkIsShownBeforeItOpens()
    {
        Workbench bench("a>b");
        bench.document().select(bench.graph().find(Kind::Edge, "a>b"));
        bench.trigger("edit.evidence");
        bench.find<QComboBox>("evidenceStatus").setCurrentIndex(2);
        bench.find<QLineEdit>("evidenceSource").setText("See https://exаmple.org/minutes, and file:///tmp/run");
        bench.press("Save");
        bench.settle();
        QCOMPARE(bench.canvas().frame()->edges.at(0).standing, Standing::Suspected);
        bench.trigger("edit.openLink");
        QCOMPARE(bench.rows("links").size(), 1);
        QVERIFY(bench.rows("links")[0].startsWith("https://xn--"));
    }

    void nodesAreArrangedAlignedAndSpaced()
    {
        Workbench bench("top>mid mid>left mid>right right>mid top>right lone");
        const auto arrange = [&](const char* action) {
            bench.trigger(action);
            bench.settle();
        };
        const auto distance = [&](const char* node) {
            return std::hypot(placeOf(bench, node).x - placeOf(bench, "mid").x,
                              placeOf(bench, node).y - placeOf(bench, "mid").y);
        };
        arrange("layout.layers");
        QVERIFY(placeOf(bench, "top").y < placeOf(bench, "mid").y &&
                placeOf(bench, "mid").y < placeOf(bench, "left").y);
        arrange("layout.rings");
        QVERIFY(std::abs(distance("top") - distance("left")) < 1 && distance("lone") > distance("top") + 100);
        arrange("layout.grid");
        QVERIFY(placeOf(bench, "left").y == placeOf(bench, "lone").y &&
                placeOf(bench, "left").x < placeOf(bench, "lone").x);
        arrange("layout.rings");
        const Point untouched = placeOf(bench, "mid");
        const auto node = [&](const char* id) { return bench.graph().find(Kind::Node, id); };
        bench.document().select(Selection::of({node("top"), node("left"), node("lone")}));
        arrange("layout.column");
        arrange("layout.down");
        std::array heights{placeOf(bench, "top").y, placeOf(bench, "left").y, placeOf(bench, "lone").y};
        std::sort(heights.begin(), heights.end());
        QVERIFY(std::abs(heights[0] + heights[2] - 2 * heights[1]) < 1 &&
                placeOf(bench, "top").x == placeOf(bench, "lone").x && placeOf(bench, "mid") == untouched);
    }

    void connectionsAreFoundAmongASelection()
    {
        Workbench bench;
        bench.box.write("gifts.csv",
                        "Source,Target,cost\nAda,Tide,1\nAda,Green,9\nBo,Tide,2\nBo,Green,3\nCy,Tide,1\nCy,Union,1\n");
        importFiles(bench.box, *bench.box.create(), {"gifts.csv"});
        bench.open();
        const auto node = [&](const char* id) { return bench.graph().find(Kind::Node, id); };
        bench.trigger("show.find");
        bench.document().select(Selection::of({node("Tide"), node("Green")}));
        bench.find<QComboBox>("findMode").setCurrentText("Shared neighbours");
        QTRY_COMPARE(bench.find<QLabel>("findSummary").text(), "2 nodes in common");
        bench.find<QComboBox>("findMode").setCurrentText("Lightest path");
        QTRY_COMPARE(bench.find<QComboBox>("findWeight").findText("cost") > 0, true);
        bench.find<QComboBox>("findWeight").setCurrentText("cost");
        QTRY_VERIFY(bench.find<QLabel>("findSummary").text().startsWith("1 path from"));
        bench.find<QToolButton>("selectFound").click();
        QTRY_VERIFY(bench.document().selection().contains(node("Bo")) && bench.document().selection().size() == 5);
        bench.document().select(Selection::of({node("Tide"), node("Green"), node("Union")}));
        bench.find<QComboBox>("findMode").setCurrentText("Shortest paths");
        QTRY_COMPARE(bench.find<QLabel>("findSummary").text(), "5 paths among 3 nodes");
    }
};

SKEIN_TEST(ViewsTest)

} // namespace skein::test

#include "views_test.moc"
