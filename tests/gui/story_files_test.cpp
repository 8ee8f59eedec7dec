#include "model/story/story_watch.h"
#include "tests/gui/workbench.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>
#include <QTextBrowser>

namespace skein::test {

class StoryFilesTest : public QObject {
    Q_OBJECT

    static QByteArray mill()
    {
        return ":: StoryTitle\nMill\n\n:: StoryData\n{\"ifid\": \"3B1C5E7A-0D24-4F68-9A1B-2C3D4E5F6001\", \"format\": "
               "\"SugarCube\", \"start\": \"Hall\"}\n\n"
               ":: Hall {\"position\":\"0,0\"}\nIt is <b>cold</b> & still.\n[[Climb|Loft]]\n<<if "
               "$key>>[[Unlock|Yard]]<</if>>\n[[Dig|Nowhere]]\n\n"
               ":: Loft {\"position\":\"200,0\"}\nDust.\n[[Jump|Yard]] [[Chest]]\n\n:: Chest "
               "{\"position\":\"400,0\"}\nMoths.\n\n"
               ":: Yard {\"position\":\"200,200\"}\nHens.\n[[Gate]]\n\n:: Gate [end] "
               "{\"position\":\"400,200\"}\nFree.\n";
    }
    static const Story& story(const Workbench& bench) { return *StoryWatch::of(bench.document()).story(); }
    static QString textOf(const Workbench& bench, const char* label) { return bench.find<QLabel>(label).text(); }
    static QString pageOf(const Workbench& bench, const char* name)
    {
        return bench.find<QTextBrowser>(name).toPlainText();
    }
    static QString passageOf(const Workbench& bench, const char* name)
    {
        const auto nodes = story(bench).named(name);
        return nodes.empty() ? QString() : toQString(story(bench).passageAt(nodes[0])->text);
    }
    static QString selectedPassages(const Workbench& bench)
    {
        QStringList names;
        for (const Index node : bench.document().selection().nodes())
            names << toQString(story(bench).passageAt(node)->name);
        names.sort();
        return names.join(u' ');
    }
    static void dropFile(Workbench& bench, const QString& name, const QByteArray& text)
    {
        bench.box.write(name, text);
        bench.drop(name);
    }
    static void importMill(Workbench& bench)
    {
        dropFile(bench, "mill.twee", mill());
        bench.press("Import");
        QTRY_COMPARE(story(bench).passages().size(), 5);
        bench.settle();
    }
    static void rewrite(Workbench& bench, const char* name, const QString& text)
    {
        bench.document().edit(
            "Write", [node = ElementRef{Kind::Node, story(bench).named(name)[0]}, text](const Snapshot& graph) {
                ChangeSet changes;
                changes.add(graph.change(node),
                            Content(graph.content(node)).set(keys::text(), Value::text(text.toStdString())));
                return changes;
            });
        QTRY_COMPARE(passageOf(bench, name), text);
    }

private slots:
    void aStoryIsImportedMergedUndoneAndExported_data()
    {
        QTest::addColumn<QString>("format");
        for (const char* format : {"folder", "fgraph", "crystal", "mgraph"})
            QTest::newRow(format) << format;
    }
    void aStoryIsImportedMergedUndoneAndExported()
    {
        QFETCH(QString, format);
        Workbench bench;
        must(Store::create(bench.box.path("case"), {.device = bench.box.device("colleague"), .format = format}));
        bench.open();
        QVERIFY(!bench.window->commands()["story.walk"]->isEnabled());
        importMill(bench);
        QCOMPARE(bench.graph().count(Kind::Edge), 5);
        rewrite(bench, "Gate", "Free at last.");

        dropFile(bench, "later.twee", mill().replace(" [[Chest]]", "").replace("400,200", "400,300"));
        QTRY_COMPARE(textOf(bench, "importForecast"), "1 passage changed, 1 moved, 1 cut off.");
        QCOMPARE(bench.rows("storyImportChanges").join(u'|'), "Cut off (1)|Chest|Changed (1)|Loft|Moved (1)|Gate");
        QTRY_VERIFY(pageOf(bench, "storyImportDetail").contains("“Loft” no longer links to “Chest”"));
        QVERIFY(bench.find<QComboBox>("importBase").currentText().startsWith("The import of “mill.twee”"));
        bench.press("Import");
        QTRY_COMPARE(bench.banner("import"), "1 passage changed, 1 moved. 1 passage was cut off.");
        QTRY_COMPARE(bench.graph().count(Kind::Edge), 4);
        bench.trigger("edit.undo");
        QTRY_COMPARE(bench.graph().count(Kind::Edge), 5);

        bench.document().select(ElementRef{Kind::Node, story(bench).named("Loft")[0]});
        bench.trigger("views.hide");
        QTRY_COMPARE(bench.document().views().graph()->count(Kind::Node), 4);
        bench.trigger("file.export");
        QCOMPARE(bench.find<QComboBox>("exportFormat").currentText(), "Twee story");
        bench.press("Export…");
        bench.chooseFile("saveDialog", "out.twee");
        QTRY_VERIFY(QFile::exists(bench.box.path("out.twee")));
        QCOMPARE(bench.box.read("out.twee"), mill().replace("Free.", "Free at last."));
    }

    void clashesAreChosenInThePreviewAndAnExportAsksWhileOneRemains()
    {
        Workbench bench;
        importMill(bench);
        QCOMPARE(bench.document().info().name, "Mill");
        rewrite(bench, "Chest", "Gold.");
        rewrite(bench, "Gate", "Locked.");
        dropFile(bench, "later.twee", mill().replace("Moths", "Silk").replace("Free", "Open"));
        bench.find("storyClashes");
        QCOMPARE(bench.rows("storyClashes").size(), 2);
        bench.choose("clashChoice", "As in the file");
        bench.press("Import");
        QTRY_COMPARE(passageOf(bench, "Gate"), "Open.");
        QCOMPARE(passageOf(bench, "Chest"), "▼▼▼ In Skein\nGold.\n▼▼▼ In the imported file\nSilk.\n▲▲▲");
        QVERIFY(bench.banner("import").contains("1 passage shows both sides"));

        bench.trigger("file.export");
        bench.press("Export…");
        QVERIFY(bench.dialogText().contains("“Chest” still shows both sides"));
        QVERIFY(!bench.isShowing("saveDialog"));
        bench.press("Export Anyway");
        bench.chooseFile("saveDialog", "out.twee");
        QTRY_VERIFY(QFile::exists(bench.box.path("out.twee")));
    }

    void oneStoryOfAnArchiveIsChosenAndAnotherStoryGetsItsOwnGraph()
    {
        Workbench bench;
        importMill(bench);
        bench.box.write(
            "archive.html",
            "<tw-storydata name='One' ifid='1'><tw-passagedata name='A'></tw-passagedata></tw-storydata>"
            "<tw-storydata name='Two' ifid='2'><tw-passagedata name='B'>Bee</tw-passagedata></tw-storydata>");
        bench.trigger("file.importStory");
        bench.chooseFile("openDialog", "archive.html");
        QVERIFY(textOf(bench, "importOtherStory").contains("this is not “Mill”"));
        bench.choose("importStory", "Two");
        bench.press("Import");
        QTRY_COMPARE(passageOf(bench, "B"), "Bee");
        QCOMPARE(bench.document().info().name, "Two");

        dropFile(bench, "bad.yarn", "title: A\n---\n");
        QVERIFY(textOf(bench, "importProblem").contains("line 1: The node “A” has no “===”"));
        QVERIFY(!bench.find("accept").isEnabled());
    }

    void aDroppedYarnFolderGoesBackOnlyAfterAskingAboutItsFiles()
    {
        Workbench bench;
        bench.box.write("scripts/game/a.yarn", "title: Start\n---\n<<jump Shop>>\n===\n");
        bench.box.write("scripts/game/town/b.yarn", "title: Shop\n---\nFlour.\n===\n");
        bench.drop("scripts/game");
        bench.press("Import");
        QTRY_COMPARE(passageOf(bench, "Shop"), "Flour.");
        rewrite(bench, "Shop", "Salt.");
        bench.trigger("file.export");
        bench.press("Export…");
        bench.chooseFile("saveDialog", "scripts/game/Game.yarnproject");
        QVERIFY(bench.dialogText().contains("Replace 1 file"));
        QVERIFY(bench.box.read("scripts/game/town/b.yarn").contains("Flour."));
        bench.press("Replace");
        QTRY_VERIFY(QFile::exists(bench.box.path("scripts/game/Game.yarnproject")));
        QCOMPARE(bench.box.read("scripts/game/town/b.yarn"), "title: Shop\n---\nSalt.\n===\n");
    }

    void comparingTwoMomentsTellsWhatWasCutOffAndByWhichLink()
    {
        Workbench bench;
        importMill(bench);
        dropFile(bench, "later.twee",
                 mill().replace("[[Climb|Loft]]\n", "").replace("Hens.", "Brown hens.").replace("400,200", "400,300"));
        bench.press("Import");
        bench.press("Show Changes");
        QTRY_COMPARE(bench.rows("differences").join(u'|'),
                     "Cut off (2)|Loft|Chest|Changed (2)|Hall|Yard|Moved (1)|Gate");
        bench.clickRow("differences", 2);
        QCOMPARE(selectedPassages(bench), "Chest Hall Loft");
        QTRY_VERIFY(pageOf(bench, "differenceDetail")
                        .contains("It was reached through “Loft”.\n“Hall” no longer links to “Loft”."));
        bench.clickRow("differences", 5);
        QTRY_VERIFY(bench.find<QTextBrowser>("differenceDetail").toHtml().contains(">Brown hens</span>"));
    }

    void aWalkFollowsChoicesAndLightsItsRoute()
    {
        Workbench bench;
        importMill(bench);
        const SnapshotPtr before = bench.document().present();
        bench.trigger("story.walk");
        QCOMPARE(textOf(bench, "walkTitle"), "Hall");
        QCOMPARE(pageOf(bench, "walkText"), "It is cold & still.\nClimb\nUnlock\nDig");
        QCOMPARE(bench.rows("walkChoices").join(u'|'), "Climb|Unlock|Dig");
        auto& choices = bench.find<QAbstractItemView>("walkChoices");
        QCOMPARE(choices.model()->index(1, 0).data(Qt::AccessibleDescriptionRole), "To “Yard” · only if $key");
        QVERIFY(textOf(bench, "walkNote").contains("not evaluated"));
        bench.clickRow("walkChoices", 2);
        bench.clickRow("walkChoices", 0);
        QTRY_COMPARE(textOf(bench, "walkTitle"), "Loft");
        emit bench.find<QTextBrowser>("walkText").anchorClicked(QUrl("#0"));
        QTRY_COMPARE(selectedPassages(bench), "Hall Loft Yard");
        QCOMPARE(bench.document().selection().edges().size(), 2);
        bench.find<QAbstractButton>("walkBack").click();
        QCOMPARE(selectedPassages(bench), "Hall Loft");
        bench.find<QAbstractButton>("walkRestart").click();
        QCOMPARE(textOf(bench, "walkTitle"), "Hall");

        bench.document().select(ElementRef{Kind::Node, story(bench).named("Gate")[0]});
        bench.trigger("story.walk");
        QCOMPARE(textOf(bench, "walkNote"), "This is an ending.");
        QCOMPARE(bench.document().present(), before);
    }

    void theRoutesToAnEndingAndToTheSelectedPassageAreListed()
    {
        Workbench bench;
        importMill(bench);
        bench.trigger("story.routes");
        QTRY_COMPARE(bench.rows("routes").join(u'|'),
                     "Every route passes 3 passages|Route 1: 3 passages|Route 2: 4 passages");
        bench.clickRow("routes", 1);
        QTRY_VERIFY(pageOf(bench, "routeDetail").contains("only if $key"));
        bench.clickRow("routes", 0);
        QTRY_COMPARE(selectedPassages(bench), "Gate Hall Yard");
        bench.press("Light Up All");
        QCOMPARE(selectedPassages(bench), "Gate Hall Loft Yard");
        bench.document().select(ElementRef{Kind::Node, story(bench).named("Chest")[0]});
        QTRY_COMPARE(textOf(bench, "routeSummary"), "1 route");
        rewrite(bench, "Yard", "[[Chest]]");
        QTRY_COMPARE(textOf(bench, "routeSummary"), "3 routes");
    }
};

SKEIN_TEST(StoryFilesTest)

} // namespace skein::test

#include "story_files_test.moc"
