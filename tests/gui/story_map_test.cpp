#include "model/story/story_watch.h"
#include "tests/gui/workbench.h"
#include "tests/support/written_story.h"

#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTextBrowser>

namespace skein::test {

class StoryMapTest : public QObject {
    Q_OBJECT

    static const Story& story(const Workbench& bench) { return *StoryWatch::of(bench.document()).story(); }
    static ElementRef passage(const Workbench& bench, const char* name)
    {
        return {Kind::Node, story(bench).named(name)[0]};
    }
    static Point cardOf(const Workbench& bench, const char* name)
    {
        return bench.canvas().frame()->scene->nodes[passage(bench, name).index].at;
    }
    static void importStory(Workbench& bench, const QString& name, const QByteArray& text, size_t passages)
    {
        bench.box.write(name, text);
        bench.drop(name);
        bench.press("Import");
        QTRY_COMPARE(story(bench).passages().size(), passages);
        bench.settle();
    }
    static QString unreachable(const Workbench& bench)
    {
        QStringList names;
        for (const Story::Passage& one : story(bench).passages()) {
            if (!one.isReachable && !one.isSpecial)
                names << toQString(one.name);
        }
        names.sort();
        return names.join(u'|');
    }

private slots:
    void cardsLieWhereTheirAuthorPutThemAndArrowsGoRound()
    {
        Workbench bench;
        save(*bench.box.create(),
             writtenStory("Harlowe",
                          {{"Hall", "(set: $lamp to 1)It is <b>cold</b>. [[Gate]]"}, {"Loft"}, {"Gate", "", "end"}}));
        bench.open();
        QVERIFY(cardOf(bench, "Loft") == Point({450, 150}));
        const EdgeShape arrow = bench.canvas().frame()->edges.at(0);
        QVERIFY(arrow.distanceTo(bench.positionOf("Loft")) > cardRadius * bench.canvas().camera().scale);
        bench.trigger("file.export");
        const QByteArray picture = bench.exported("map.svg", "svg");
        QVERIFY(picture.contains(">It is cold.") && picture.contains(">end<") && !picture.contains("lamp"));

        const int step = int(100 * bench.canvas().camera().scale);
        bench.drag(bench.positionOf("Loft") + QPoint(step, step) * 0.4,
                   bench.positionOf("Loft") + QPoint(step, step) * 0.4 + QPoint(0, step));
        bench.settle();
        QVERIFY(std::abs(passagePosition(bench.graph().content(passage(bench, "Loft"))).value_or(Spot()).y - 200) < 3);
        QCOMPARE(bench.canvas().frame()->edges.at(0).line.size(), 2);
        bench.trigger("edit.undo");
        QTRY_VERIFY(cardOf(bench, "Loft") == Point({450, 150}));
        bench.doubleClick(bench.positionOf("Hall"));
        QTRY_VERIFY(bench.find("passageText").hasFocus());
    }

    void aStoryWithoutPositionsIsLaidOutInRowsAndItsChaptersFold()
    {
        Workbench bench;
        importStory(bench, "tale.twee",
                    ":: Start\n[[Left]] [[Right]]\n\n:: Left\n[[End]] [[Right]]\n\n:: Right\n[[End]] [[Start]]\n\n:: "
                    "End\nDone.\n\n:: Notes\n",
                    5);
        QVERIFY(cardOf(bench, "Start").y < cardOf(bench, "Left").y &&
                cardOf(bench, "Left").y == cardOf(bench, "Right").y &&
                cardOf(bench, "Right").y < cardOf(bench, "End").y && cardOf(bench, "End").y < cardOf(bench, "Notes").y);
        QVERIFY(std::abs(cardOf(bench, "Left").x - cardOf(bench, "Right").x) > 2 * cardRadius);

        bench.document().select(Selection::of({passage(bench, "Left"), passage(bench, "Right")}));
        QCOMPARE(bench.window->commands()["groups.new"]->text(), "&New Chapter…");
        bench.trigger("groups.new");
        QTest::keyClicks(&bench.find("answer"), "Middle\r");
        bench.settle();
        bench.trigger("groups.fold");
        QTRY_COMPARE(bench.canvas().frame()->scene->byImportance.size(), 4U);
        QCOMPARE(bench.canvas().frame()->scene->edges.size(), 5U);
        QCOMPARE(bench.canvas().frame()->edges.size(), 2U);
        bench.trigger("file.export");
        QVERIFY(bench.exported("out.twee").contains(":: Left\n[[End]] [[Right]]"));
    }

    void twoDevicesWriteInOnePassageOffline()
    {
        Workbench bench;
        save(*must(Store::create(bench.box.path("case"), {bench.box.device("maker")})),
             writtenStory("Harlowe", {{"Hall", "One.\n\nTwo."}, {"Yard"}, {"Loft"}}));
        bench.box.copy("case", "away");
        const auto ben = bench.box.open("away", "colleague");
        bench.open();
        bench.doubleClick(bench.positionOf("Hall"));
        bench.find<QPlainTextEdit>("passageText").moveCursor(QTextCursor::End);
        bench.type(" Ana climbs to the [[Loft]]");
        bench.trigger("show.canvas");
        QTRY_COMPARE(arrowsIn(bench.graph()), "Hall>Loft");
        rewritePassage(*ben, "Hall", "One. Ben runs to the [[Yard]]\n\nTwo.");

        const QString both = "One. Ben runs to the [[Yard]]\n\nTwo. Ana climbs to the [[Loft]]";
        bench.box.copy("away", "case");
        bench.document().sync().syncNow();
        QTRY_COMPARE(bench.find<QPlainTextEdit>("passageText").toPlainText(), both);
        QTRY_VERIFY(bench.document().edits().isEmpty() && !bench.document().store()->hasUnpublished());
        bench.box.copy("case", "away");
        must(ben->refresh({}));
        QCOMPARE(textNamed(ben->snapshot(), "Hall"), both);
        QCOMPARE(arrowsIn(*ben->snapshot()), "Hall>Loft Hall>Yard");
    }

    void theGuideToFindingWhatARevisionCutOff()
    {
        SKEIN_NEED_SHARED_DATA()
        Workbench bench;
        const auto revision = [&](const char* day) {
            return bench.box.read(sharedPath("data/twine-html-ha-fogo/story-2026-") + day + ".html");
        };
        importStory(bench, "july.html", revision("07-06"), 45);
        const QString inJuly = unreachable(bench);
        QCOMPARE(inJuly, "2|Resultado 112");
        bench.trigger("history.name");
        QTest::keyClicks(&bench.find("answer"), "July\r");
        bench.settle();
        importStory(bench, "august.html", revision("08-19"), 46);

        bench.trigger("show.history");
        bench.showTab("historyTabs", 1);
        bench.clickRow("versions", 0);
        bench.press("Compare with Now");
        QTRY_COMPARE(bench.rows("differences").mid(0, 2), QStringList({"Cut off (5)", "16"}));
        bench.clickRow("differences", 1);
        QTRY_VERIFY(
            bench.find<QTextBrowser>("differenceDetail").toPlainText().contains("“10” no longer links to “16”"));
        bench.trigger("history.now");
        QTRY_VERIFY(bench.document().isEditable());

        bench.document().select(passage(bench, "10"));
        bench.trigger("show.passage");
        bench.find<QPlainTextEdit>("passageText").moveCursor(QTextCursor::End);
        bench.type(" [[Voltar|16]]");
        QTRY_COMPARE(unreachable(bench), inJuly);
        bench.trigger("file.export");
        const QByteArray twee = bench.exported("mended.twee");
        QVERIFY(twee.contains("[[Voltar|16]]") && twee.count("\n:: ") >= 46);
    }
};

SKEIN_TEST(StoryMapTest)

} // namespace skein::test

#include "story_map_test.moc"
