#include "model/views/view_style.h"
#include "tests/gui/workbench.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QStatusBar>
#include <QTableView>

namespace skein::test {

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void aGraphIsDrawnByHandAndUndoneAfterARestart()
    {
        Workbench bench;
        QSettings().remove("author");
        bench.restart();
        bench.trigger("file.new");
        bench.find<QLineEdit>("storeName").setText("case");
        bench.press("Create");
        QTRY_VERIFY(bench.document().isOpen());
        bench.doubleClick({120, 90});
        QTest::keyClicks(&bench.find("nameEditor"), "Ada\r");
        QTest::keyClicks(&bench.find("answer"), "Ana\r");
        QTRY_COMPARE(bench.find<QLabel>("provenance").text().left(14), "Changed by Ana");
        QCOMPARE(bench.find<QLabel>("saveState").text(), "Saved on this device");

        bench.settle();
        bench.drag(bench.canvas().connectHandle().value_or(QPointF()).toPoint(), {400, 300});
        QTest::keyClicks(&bench.find("nameEditor"), "Bo\r");
        QTRY_COMPARE(bench.graph().count(Kind::Edge), 1U);
        QVERIFY(!bench.isShowing("authorDialog"));
        bench.doubleClick({120, 90});
        QTest::keyClicks(&bench.find("nameEditor"), "Adah\r");
        QTRY_VERIFY(dump(bench.graph()).contains("Adah"));

        bench.restart();
        bench.open();
        QTRY_COMPARE(bench.window->commands()["edit.undo"]->iconText(), "Undo Rename “Ada”");
        for (int step = 0; step < 2; ++step)
            bench.trigger("edit.undo");
        QTRY_COMPARE(bench.graph().count(Kind::Node), 1U);
        bench.trigger("edit.redo");
        QTRY_COMPARE(bench.graph().count(Kind::Edge), 1U);
    }

    void edgesAreConnectedReversedRetypedAndDeletedWithTheirNode()
    {
        Workbench bench("a>b c");
        bench.trigger("tool.connect");
        bench.drag(bench.positionOf("c"), bench.positionOf("a"));
        QTRY_COMPARE(bench.document().selection().edges().size(), 1U);
        bench.trigger("edit.reverse");
        bench.trigger("edit.relabel");
        QTest::keyClicks(&bench.find("answer"), "paid\r");
        QTRY_VERIFY(dump(bench.graph()).contains(R"("type":"paid","from":"a","to":"c")"));

        bench.clickNode("a");
        bench.trigger("edit.delete");
        QVERIFY(bench.dialogText().contains("2 edges go too. The history keeps"));
        bench.press("Delete");
        QTRY_COMPARE(ids(bench.graph()), "b c");
        bench.trigger("show.history");
        bench.showTab("historyTabs", 2);
        bench.clickRow("deleted", 0);
        bench.press("Bring Back");
        QTRY_COMPARE(bench.graph().count(Kind::Edge), 2U);
    }

    void propertiesAreTypedAndSetOnManyAtOnce()
    {
        Workbench bench("a b");
        bench.trigger("select.all");
        bench.trigger("edit.property");
        QTest::keyClicks(&bench.find("propertyName"), "born");
        bench.find<QComboBox>("propertyKind").setCurrentText("Date");
        QTest::keyClicks(&bench.find("propertyValue"), "someday");
        QVERIFY(bench.dialogText("propertyDialog").contains("2024-12-31"));
        bench.find<QLineEdit>("propertyValue").setText("June 1815");
        bench.press("Add");
        QTRY_COMPARE(valueOf(bench.graph(), "b", "born"), R"({"$date":"1815-06"})");

        QTRY_COMPARE(bench.rows("properties").size(), 3);
        bench.editCell("properties", 0, 1, "Person, Poet\r");
        QTRY_COMPARE(dump(bench.graph()).count(R"(["Person","Poet"])"), 2);
        bench.clickRow("nodeTable", 0);
        bench.editCell("nodeTable", 0, 3, "1816\r");
        QTRY_COMPARE(dump(bench.graph()).count(R"({"$date":"1816"})"), 1);
    }

    void aColleaguesChangeLeavesAHalfTypedEditAlone()
    {
        Workbench bench("a>b");
        bench.clickNode("a");
        QTRY_COMPARE(bench.rows("properties").size(), 2);
        bench.editCell("properties", 1, 1, "Ad");
        const Camera camera = bench.canvas().camera();
        setValue(*bench.colleague(), "a", "name", "'Theirs'", "Ben");
        save(*bench.colleague(), sketch("b>c"), "Ben");
        QTRY_COMPARE(ids(bench.graph()), "a b c");
        bench.settle();
        QCOMPARE(bench.selectedIds(), "a");
        QVERIFY(bench.canvas().camera() == camera);

        QTest::keyClicks(&bench.find("cellEditor"), "a\r");
        QVERIFY(bench.dialogText().contains("Ben renamed a node"));
        bench.press("Overwrite Them");
        QTRY_COMPARE(valueOf(bench.graph(), "a", "name"), R"("Ada")");
    }

    void copyAndPasteWorkWithinSkeinAndWithSpreadsheets()
    {
        Workbench bench("a>b");
        bench.trigger("select.all");
        bench.trigger("edit.copy");
        QTRY_VERIFY(QApplication::clipboard()->text().startsWith("Name\tLabels\tId\n"));
        bench.trigger("edit.paste");
        QTRY_COMPARE(bench.graph().count(Kind::Edge), 2U);
        QApplication::clipboard()->setText("Name\tAge\nCy\t41\n");
        bench.trigger("edit.paste");
        QTRY_VERIFY(dump(bench.graph()).contains(R"({"name":"Cy","Age":41})"));
    }

    void importsMovesLayoutsAndStylesAreUndone()
    {
        Workbench bench("a>b");
        const auto places = [&] {
            bench.settle();
            std::map<std::string, Point> all;
            bench.graph().forEachLive(Kind::Node, [&](const Version& node) {
                all[bench.graph().id({Kind::Node, node.element})] =
                    (*bench.document().layout().placement())[node.element].position();
            });
            return all;
        };
        const auto atFirst = places();
        bench.box.write("more.csv", "Source,Target\nb,c\nc,d\nd,a\n");
        bench.drop("more.csv");
        bench.press("Next");
        bench.press("Import");
        QTRY_COMPARE(ids(bench.graph()), "a b c d");
        const auto imported = places();
        bench.trigger("layout.again");
        QVERIFY(places() != imported);
        bench.drag(bench.positionOf("a"), bench.positionOf("a") + QPoint(30, 30));
        bench.trigger("style.names");
        QTRY_VERIFY(!ViewStyle::of(bench.graph()).showNames);

        bench.restart();
        bench.open();
        for (int step = 0; step < 3; ++step)
            bench.trigger("edit.undo");
        QVERIFY(places() == imported);
        QVERIFY(ViewStyle::of(bench.graph()).showNames);
        bench.trigger("edit.undo");
        QVERIFY(places() == atFirst);
    }

    void anEditWaitsWhileTheFolderIsGone()
    {
        Workbench bench("a>b");
        bench.box.move("case", "away");
        QDir().mkpath(bench.box.path("case"));
        QTRY_COMPARE(bench.find<QAbstractButton>("syncLight").text(), "Unreachable");
        bench.doubleClick(bench.positionOf("a"));
        QTest::keyClicks(&bench.find("nameEditor"), "Ada\r");
        QTRY_VERIFY(bench.banner("failure").contains("safe on this device"));
        QCOMPARE(ids(bench.graph()), "a b");
        bench.box.copy("away", "case");
        QTRY_COMPARE(bench.banner("failure"), "");
        QCOMPARE(valueOf(*bench.colleague()->snapshot(), "a", "name"), R"("Ada")");
    }

    void anEditThatTheDiskRefusesHoldsTheWindowOpenUntilItIsSaved()
    {
        Workbench bench("a>b");
        const QString journal = bench.document().info().appDataPath + "/journal";
        QVERIFY(QDir().mkdir(journal));
        bench.doubleClick(bench.positionOf("a"));
        QTest::keyClicks(&bench.find("nameEditor"), "Ada\r");
        QTRY_VERIFY(bench.banner("failure").contains("not saved yet"));
        bench.window->commands()["file.save"]->trigger();
        QVERIFY(bench.window->statusBar()->currentMessage().startsWith("Some edits are not saved yet"));
        QVERIFY(!bench.window->close());
        bench.press("Keep Trying");

        QVERIFY(QDir().rmdir(journal));
        QTRY_COMPARE(valueOf(*bench.colleague()->snapshot(), "a", "name"), R"("Ada")");
        QTRY_COMPARE(bench.banner("failure"), "");
        QVERIFY(bench.window->isVisible());
        bench.trigger("file.save");
        QVERIFY(bench.window->statusBar()->currentMessage().startsWith("Every change is saved"));
    }
};

SKEIN_TEST(EditingTest)

} // namespace skein::test

#include "editing_test.moc"
