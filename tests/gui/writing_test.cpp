#include "model/editing/graph_edits.h"
#include "model/story/story_watch.h"
#include "model/story/writing/draft_file.h"
#include "tests/gui/workbench.h"
#include "tests/support/written_story.h"

#include <QAbstractItemView>

#include <QAbstractButton>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QTextBlock>

namespace skein::test {

namespace {

struct WritingDesk : Workbench {
    WritingDesk(const std::string& format, const std::vector<WrittenPassage>& passages)
    {
        save(*must(Store::create(box.path("case"), {box.device("colleague")})), writtenStory(format, passages), "Ben");
        open();
    }

    ElementRef node(const char* id) const { return graph().find(Kind::Node, id); }
    QString stored(const char* name) const { return textNamed(document().graph(), name); }
    QString arrows() const { return arrowsIn(graph()); }
    QPlainTextEdit& pane() const { return find<QPlainTextEdit>("passageText"); }
    void writeIn(const char* id)
    {
        document().select(node(id));
        trigger("show.passage");
        pane().moveCursor(QTextCursor::End);
    }
    void undo()
    {
        settle();
        document().editor().take(UndoLog::Direction::Undo);
        settle();
    }
};

} // namespace

class WritingTest : public QObject {
    Q_OBJECT

private slots:
    void aNewStoryGrowsFromItsLinks_data()
    {
        QTest::addColumn<QString>("format");
        for (const char* format : {"folder", "fgraph", "crystal", "mgraph"})
            QTest::newRow(format) << format;
    }
    void aNewStoryGrowsFromItsLinks()
    {
        QFETCH(QString, format);
        Workbench bench;
        bench.trigger("file.newStory");
        auto& formats = bench.find<QComboBox>("storeFormat");
        formats.setCurrentIndex(formats.findData(format));
        bench.press("Create");
        QTRY_COMPARE(bench.find<QLineEdit>("passageName").text(), "Start");
        bench.trigger("show.passage");
        bench.type("Go down. [[Cellar]]");
        QCOMPARE(bench.find<QLabel>("wordCount").text(), "3 words · 3 in the story");
        QCOMPARE(bench.graph().count(Kind::Node), 1U);
        bench.press("Create “Cellar”");
        QTRY_COMPARE(arrowsIn(bench.graph()), "Start>Cellar");
        QCOMPARE(bench.graph().count(Kind::Node), 2U);

        bench.type(" [[Well]]");
        QTest::keyClick(&bench.find("passageText"), Qt::Key_Return, Qt::ControlModifier);
        QTRY_COMPARE(bench.find<QLineEdit>("passageName").text(), "Well");
        QCOMPARE(arrowsIn(bench.graph()), "Start>Cellar Start>Well");
        QVERIFY(passagePosition(bench.graph().content({Kind::Node, 1})) !=
                passagePosition(bench.graph().content({Kind::Node, 2})));
    }

    void storyPanelsStayAwayFromOtherGraphs()
    {
        Workbench bench("a>b");
        QVERIFY(!bench.isShowing("dock.passage") && !bench.isShowing("dock.checks"));
        QVERIFY(!bench.window->commands()["story.replace"]->isEnabled());
    }

    void aBurstIsKeptAtOnceAndBecomesOneVersion()
    {
        WritingDesk desk("Harlowe", {{"Hall", "A\u00a0hall."}, {"Yard"}});
        const QString appData = desk.document().info().appDataPath;
        desk.writeIn("Hall");
        desk.type(" It is");
        QTRY_COMPARE(QDir(appData).entryList({"*.draft"}).size(), 1);
        desk.type(" cold.");
        desk.document().select(desk.node("Yard"));
        QTRY_COMPARE(desk.stored("Hall"), QString("A\u00a0hall. It is cold."));
        QCOMPARE(desk.graph().versionsOf(desk.node("Hall")).size(), 2U);
        QTRY_VERIFY(QDir(appData).entryList({"*.draft*"}).isEmpty());

        desk.type("Last words");
        desk.restart();
        must(DraftFile(appData).write({Uuid::forId("Yard"), "Last words", "Last words", "Last words before a crash"}));
        desk.open();
        QTRY_VERIFY(desk.banner("recovered").contains("“Yard”"));
        QCOMPARE(desk.stored("Yard"), "Last words before a crash");
    }

    void namesAreCompletedAndArrowsFollow()
    {
        WritingDesk desk("Harlowe", {{"Hall"}, {"Old Yard"}, {"Yarrow"}});
        desk.writeIn("Hall");
        desk.type("[[out->yar");
        QTRY_VERIFY(QApplication::activePopupWidget());
        QWidget* names = QApplication::activePopupWidget();
        QTest::keyClick(names, Qt::Key_Down);
        QTest::keyClick(names, Qt::Key_Return);
        QCOMPARE(desk.pane().toPlainText(), "[[out->Old Yard]]");
        QCOMPARE(desk.pane().document()->begin().layout()->formats().at(2).format.foreground(),
                 desk.pane().palette().link());
        QTRY_COMPARE(desk.arrows(), "Hall>Old Yard");
        QTest::keyClick(&desk.pane(), Qt::Key_Backspace);
        QTRY_COMPARE(desk.arrows(), "");
        desk.undo();
        QTRY_COMPARE(desk.pane().toPlainText(), "[[out->Old Yard]]");
        QCOMPARE(desk.arrows(), "Hall>Old Yard");
    }

    void aCoWritersChangeMergesIntoTheOpenPane()
    {
        WritingDesk desk("Harlowe", {{"Hall", "One.\nTwo."}, {"Yard"}});
        const auto ben = desk.colleague();
        desk.writeIn("Hall");
        desk.type(" Ana is");
        rewritePassage(*ben, "Hall", "One, by the [[Yard]].\nTwo.");
        desk.document().sync().syncNow();
        QTRY_COMPARE(desk.pane().toPlainText(), "One, by the [[Yard]].\nTwo. Ana is");
        desk.type(" here.");
        desk.trigger("show.canvas");
        QTRY_COMPARE(desk.stored("Hall"), "One, by the [[Yard]].\nTwo. Ana is here.");

        // Ben has not seen that, so his next version overwrites it.
        rewritePassage(*ben, "Hall", "One.\nTwo.");
        desk.document().sync().syncNow();
        QTRY_COMPARE(desk.pane().toPlainText(), "One.\nTwo. Ana is here.");
        QTRY_COMPARE(desk.arrows(), "");
    }

    void aColleaguesNewPassageMendsOurLinkButLookingMendsNothing()
    {
        WritingDesk desk("Harlowe", {{"Hall"}, {"Yard"}, {"Loft"}});
        const auto ben = desk.colleague();
        setValue(*ben, "Yard", "text", "'[[Hall]]'");
        const auto files = desk.box.files("case");
        desk.document().sync().syncNow();
        QTRY_COMPARE(desk.stored("Yard"), "[[Hall]]");
        QTRY_VERIFY(StoryWatch::of(desk.document()).isCurrent());
        desk.restart();
        QCOMPARE(desk.box.files("case"), files);
        desk.open();
        desk.writeIn("Hall");
        desk.type("[[Cellar]]");
        desk.trigger("show.canvas");
        QTRY_COMPARE(desk.arrows(), "Yard>Hall");
        setValue(*ben, "Loft", "name", "'Cellar'");
        desk.document().sync().syncNow();
        QTRY_COMPARE(desk.arrows(), "Hall>Cellar Yard>Hall");
    }

    void editsOnTheMapAreEditsOfTheText()
    {
        WritingDesk desk("Harlowe", {{"Hall", "A hall."}, {"Yard"}});
        connectNodes(desk.document(), desk.node("Hall").index, desk.node("Yard").index);
        QTRY_COMPARE(desk.pane().textCursor().selectedText(), "[[Yard]]");
        desk.trigger("edit.reverse");
        QTRY_COMPARE(desk.arrows(), "Yard>Hall");
        QCOMPARE(desk.stored("Hall") + u'|' + desk.stored("Yard"), "A hall.\nYard|[[Hall]]");
        deleteElements(desk.document(), Selection({}, {0, 1}));
        QTRY_COMPARE(desk.stored("Yard"), "Hall");
        desk.undo();
        QCOMPARE(desk.arrows(), "Yard>Hall");

        addNode(desk.document(), "Well", Point{450, 550}, desk.node("Yard").index);
        QTRY_COMPARE(desk.arrows(), "Yard>Hall Yard>Well");
        QVERIFY(passagePosition(desk.graph().content(desk.document().selection().single())) == (Spot{400, 500}));
        desk.document().select(desk.node("Yard"));
        desk.trigger("edit.copy");
        QTRY_VERIFY(QApplication::clipboard()->text().contains("Yard"));
        desk.trigger("edit.paste");
        QTRY_COMPARE(desk.arrows(), "Yard>Hall Yard>Well Yard_2>Hall Yard_2>Well");
        deleteElements(desk.document(), desk.node("Hall"));
        QTRY_COMPARE(desk.arrows(), "Yard>Well Yard_2>Well");
        QCOMPARE(desk.stored("Yard"), "[[Hall]]\n[[Well]]");
        desk.undo();
        QCOMPARE(desk.graph().count(Kind::Edge), 4U);
    }

    void theInspectorLeadsToThePaneAndRestoresLinks()
    {
        const std::string opening = "The hall is long and cold, and nobody has swept it since the miller left. ";
        WritingDesk desk("Harlowe", {{"Hall", opening + "[[Yard]]"}, {"Yard"}});
        rewritePassage(*desk.colleague(), "Hall", opening + "Stay.");
        desk.document().sync().syncNow();
        QTRY_COMPARE(desk.arrows(), "");
        desk.document().select(desk.node("Hall"));
        desk.trigger("show.inspector");
        desk.showTab("inspectorTabs", 1);
        QTRY_COMPARE(desk.rows("elementHistory").value(0), "text: …Stay. (was …[[Yard]])");
        desk.clickRow("elementHistory", int(desk.rows("elementHistory").indexOf(QRegularExpression("text: The.*"))));
        desk.press("Restore Value");
        desk.press("Go Ahead");
        QTRY_COMPARE(desk.arrows(), "Hall>Yard");

        desk.window->activateWindow();
        QTRY_VERIFY(desk.window->isActiveWindow());
        auto& properties = desk.find<QAbstractItemView>("properties");
        properties.edit(
            properties.model()->index(int(desk.rows("properties").indexOf(QRegularExpression("text.*"))), 1));
        QTRY_VERIFY(desk.pane().hasFocus());
        QCOMPARE(desk.pane().toPlainText(), toQString(opening + "[[Yard]]"));
    }

    void renamingShowsAPreviewAndIsOneStep()
    {
        const char* yard =
            "The Loft is dark. [[Go up|Loft][$lamp to true]]\n<<button \"Take the ladder\" \"Loft\">><</button>>";
        WritingDesk desk("SugarCube", {{"Yard", yard}, {"Loft", "[[Wheel]]"}, {"Wheel", "<<include \"Loft\">>"}});
        desk.document().select(desk.node("Loft"));
        desk.trigger("edit.rename");
        QTest::keyClicks(&desk.find("nameEditor"), "Wheel\r");
        QVERIFY(desk.dialogText("renameDialog").contains("already a passage called “Wheel”"));
        QVERIFY(!desk.find("accept").isEnabled());
        desk.find<QLineEdit>("newName").setText("Attic");
        QTRY_COMPARE(desk.rows("renamedReferences").size(), 3);
        desk.find<QAbstractButton>("accept").click();
        QTRY_COMPARE(desk.stored("Yard"), QString(yard).replace("|Loft", "|Attic").replace("\"Loft", "\"Attic"));
        QCOMPARE(desk.arrows(), "Attic>Wheel Wheel>Attic Yard>Attic Yard>Attic");
        desk.undo();
        QCOMPARE(desk.stored("Yard"), yard);
        QCOMPARE(desk.find<QLineEdit>("passageName").text(), "Loft");

        // Nothing names the start, so there is nothing to preview.
        desk.document().select(desk.node("Yard"));
        desk.find<QLineEdit>("passageName").selectAll();
        QTest::keyClicks(&desk.find("passageName"), "Court\r");
        QTRY_COMPARE(desk.stored("Court"), yard);
        desk.trigger("show.nodes");
        QTRY_COMPARE(desk.rows("nodeTable").size(), 3);
        desk.editCell("nodeTable", int(desk.rows("nodeTable").indexOf(QRegularExpression("Wheel\\|.*"))), 0, "Mill\r");
        QTRY_VERIFY(desk.dialogText("renameDialog").contains("1 reference changes"));
    }

    void checksAreLiveAndLeadToTheirPlace()
    {
        WritingDesk desk("Harlowe", {{"Hall", "Go [[down->Cellar]] or [[Yard]]."}, {"Yard"}, {"Dream", "[[Hall]]"}});
        QTRY_COMPARE(desk.rows("storyFindings"),
                     QStringList({"“Hall” links to “Cellar”, which does not exist.", "No route leads to “Dream”.",
                                  "“Yard” leads nowhere, and is not marked as an ending."}));
        desk.clickRow("storyFindings", 2);
        QCOMPARE(desk.selectedIds(), "Yard");
        desk.press("Mark as an Ending");
        QTRY_COMPARE(desk.rows("storyFindings").size(), 2);
        QVERIFY(desk.find<QAbstractButton>("passageEnding").isChecked());
        desk.clickRow("storyFindings", 1);
        desk.trigger("story.start");
        QTRY_COMPARE(desk.rows("storyFindings").size(), 1);
        desk.clickRow("storyFindings", 0);
        QCOMPARE(desk.pane().textCursor().selectedText(), "Cellar");
        desk.pane().insertPlainText("Yard");
        QTRY_VERIFY(desk.rows("storyFindings").isEmpty());
    }

    void wordsAreReplacedOneByOneOrEverywhere()
    {
        WritingDesk desk("Harlowe", {{"Hall", "A cat, a Cat. [[cat]]"}, {"cat", "The cat."}});
        desk.trigger("story.replace");
        desk.type("cat");
        QTRY_COMPARE(desk.find<QLabel>("storyMatchCount").text(), "3 matches in 2 passages");
        desk.find<QLineEdit>("storyReplacement").setText("wildcat");
        desk.clickRow("storyMatches", 0);
        desk.press("Replace");
        QTRY_COMPARE(desk.pane().textCursor().selectedText(), "Cat");
        QCOMPARE(desk.stored("Hall"), "A wildcat, a Cat. [[cat]]");
        desk.undo();
        desk.press("Replace All");
        QTRY_COMPARE(desk.stored("Hall") + desk.stored("cat"), "A wildcat, a wildcat. [[cat]]The wildcat.");
        QCOMPARE(desk.arrows(), "Hall>cat");
    }

    void aCharactersScenesGetAView()
    {
        WritingDesk desk("Harlowe",
                         {{"Hall", "[[Yard]]"}, {"Yard", "Will waits. [[Loft]]"}, {"Loft", "You will fall."}});
        desk.trigger("story.cast");
        desk.document().select(desk.node("Hall"));
        desk.press("Character");
        QTest::keyClicks(&desk.find("answer"), "Will\r");
        desk.press("Find Mentions…");
        QVERIFY(desk.dialogText().contains("in 1 passage?"));
        desk.press("Put It In");
        QTRY_COMPARE(desk.arrows(), "Hall>Yard Will>Hall Will>Yard Yard>Loft");
        QTRY_VERIFY(desk.find<QAbstractItemView>("castList")
                        .model()
                        ->index(0, 0)
                        .data(Qt::AccessibleDescriptionRole)
                        .toString()
                        .contains('2'));
        desk.press("Show Scenes");
        QTRY_COMPARE(ids(*desk.document().views().graph()), "Hall Yard");
        desk.press("Take Out of Passage");
        QTRY_COMPARE(desk.find<QAbstractButton>("castTie").text(), "Put in Passage");
        desk.press("Show Scenes");
        QTRY_COMPARE(ids(*desk.document().views().graph()), "Yard");
        QCOMPARE(desk.document().views().all().size(), 1U);
    }
};

SKEIN_TEST(WritingTest)

} // namespace skein::test

#include "writing_test.moc"
