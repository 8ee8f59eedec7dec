#include "model/editing/text_diff.h"
#include "model/story/checking/checks.h"
#include "model/story/link_mender.h"
#include "model/story/linking.h"
#include "model/story/writing/draft_file.h"
#include "model/story/writing/passage_edits.h"
#include "model/story/writing/renaming.h"
#include "model/story/writing/text_search.h"
#include "tests/support/graph_samples.h"
#include "tests/support/put.h"
#include "tests/support/written_story.h"

#include <random>

namespace skein::test {

namespace {

QString findingsIn(const std::string& format, const std::vector<WrittenPassage>& passages)
{
    const StoryChecks checks = StoryChecks::of(Story::of(graphOf(writtenStory(format, passages))));
    QStringList all;
    for (const StoryFinding& finding : checks.findings)
        all << (toQString(finding.codeName()) + u' ' + toQString(checks.story->passageAt(finding.passage)->name) +
                u' ' + toQString(finding.subject))
                   .trimmed();
    return all.join(u"; ");
}

/// Two devices with a folder each, which meet only when told to.
struct TwoWriters {
    explicit TwoWriters(const std::vector<WrittenPassage>& passages)
    {
        save(*must(Store::create(box.path("ana"), {box.device("maker")})), writtenStory("Harlowe", passages));
        box.copy("ana", "ben");
        ana = box.open("ana", "ana");
        ben = box.open("ben", "ben");
    }

    void meet() const
    {
        for (int round = 0; round < 3; ++round) {
            box.copy("ana", "ben");
            box.copy("ben", "ana");
            for (Store* store : {ana.get(), ben.get()}) {
                must(store->refresh({}));
                must(rewriteLostEdits(*store));
                must(mendLinks(*store, {}));
                must(store->publish({}));
            }
        }
    }

    Sandbox box;
    std::unique_ptr<Store> ana;
    std::unique_ptr<Store> ben;
};

Result<Commit> renameIn(Store& store, const char* id, const std::string& name, bool keepsLabels = true)
{
    const SnapshotPtr graph = store.snapshot();
    SKEIN_LET(plan, Renaming::plan(*Story::of(graph), {graph->find(Kind::Node, id).index, name, keepsLabels}));
    addLinkEdges(plan.changes, *graph);
    return save(store, std::move(plan.changes));
}

} // namespace

class StoryModelTest : public QObject {
    Q_OBJECT

private slots:
    void checksBlameOnlyWhatIsWrong()
    {
        QCOMPARE(findingsIn("Harlowe", {{"A", "[[B]] [[C]] [[E]] [[F]] [[gone]] (display: 'Shown') $a $b $c $b"},
                                        {"B"},
                                        {"C", "[[D]]"},
                                        {"D", "[[C]] (display: 'Shown')"},
                                        {"E", "", "end"},
                                        {"F", "(display: 'Menu')"},
                                        {"Menu", "[[A]]"},
                                        {"Shown"},
                                        {"Lost", "(goto: $a)"},
                                        {"Top", "(set: $a to 1) [[Help]]", "header"},
                                        {"Help", "(link-undo: 'Back')"},
                                        {"Code", "c = [[1]]", "script"}}),
                 "broken-link A gone; unreachable Lost; closed-loop C; dead-end B; unset-variable A $b; computed-jump "
                 "Lost $a");
        QCOMPARE(findingsIn("SugarCube", {{"A", "<<exits>>"},
                                          {"W", "<<widget 'exits'>>[[B]]<</widget>>", "widget"},
                                          {"B", "[[B]]"},
                                          {"StoryInit"}}),
                 "closed-loop B");
        QCOMPARE(findingsIn("Yarn", {{"Hub", "-> Ask\n  <<detour Ask>>\n  <<jump Hub>>\n-> Leave"}, {"Ask", "No."}}),
                 "");
    }

    void aNamesakeIsBlamedUnlessItIsInAGroup()
    {
        Sandbox box;
        const auto store = box.create();
        save(*store, writtenStory("Yarn", {{"A", "<<jump B>>"}, {"B", "<<stop>>"}, {"C", "<<stop>>"}}));
        setValue(*store, "C", "name", "'B'");
        const auto findings = [&] { return StoryChecks::of(Story::of(store->snapshot())).findings; };
        QCOMPARE(findings().size(), 1U);
        QCOMPARE(findings()[0].codeName(), "duplicate-name");
        for (const char* id : {"B", "C"})
            setValue(*store, id, "when", "['visited(\\\"A\\\")']");
        QVERIFY(findings().empty());
        must(renameIn(*store, "B", "Gossip"));
        must(renameIn(*store, "A", "Mill"));
        QCOMPARE(Story::of(store->snapshot())->named("Gossip").size(), 2U);
        QCOMPARE(arrowsIn(*store->snapshot()), "Mill>Gossip");
        QVERIFY(valueOf(*store->snapshot(), "C", "when").contains("Mill"));
        QVERIFY(!renameIn(*store, "A", "Old mill"));
    }

    void renamingReachesEveryReferenceAndNoProse()
    {
        Sandbox box;
        const auto store = box.create();
        save(*store,
             writtenStory(
                 "SugarCube",
                 {{"Yard",
                   "The Loft. [[Loft]] [[Up|Loft][$a to 1]] <<goto 'Loft'>><<if visited(\"Loft\")>>/* [[Loft]] */"},
                  {"Loft"}}));
        const QString edges = ids(*store->snapshot(), Kind::Edge);
        QVERIFY(renameIn(*store, "Loft", "Yard").error().message.contains("already"));
        QVERIFY(renameIn(*store, "Loft", "a|b").error().message.contains("cannot hold"));
        must(renameIn(*store, "Loft", "Bo's"));
        QCOMPARE(
            textNamed(store->snapshot(), "Yard"),
            "The Loft. [[Loft->Bo's]] [[Up|Bo's][$a to 1]] <<goto 'Bo\\'s'>><<if visited(\"Bo's\")>>/* [[Loft]] */");
        QCOMPARE(ids(*store->snapshot(), Kind::Edge), edges);
        rewritePassage(*store, "Yard", "[[Bo's]]");
        must(renameIn(*store, "Loft", "Attic", false));
        QCOMPARE(textNamed(store->snapshot(), "Yard"), "[[Attic]]");
    }

    void takingOutALinkLeavesItsWordsAndValidCode()
    {
        const auto without = [](const char* format, const char* text) {
            Sandbox box;
            const auto store = box.create();
            const SnapshotPtr graph = save(*store, writtenStory(format, {{"A", text}, {"B"}})).after;
            ChangeSet changes;
            must(takeOutLinks(changes, *Story::of(graph), Selection({}, {0}), false));
            return textNamed(save(*store, std::move(changes)).after, "A");
        };
        QCOMPARE(without("Harlowe", "Then [[go on->B]]."), "Then go on.");
        QCOMPARE(without("Harlowe", "(link-goto: 'Run', 'B')!"), "Run!");
        QCOMPARE(without("SugarCube", "<<link 'Run' 'B'>>x<</link>>"), "<<link 'Run'>>x<</link>>");
        QCOMPARE(without("SugarCube", "<<link [[Run|B]]>>x<</link>>"), "<<link \"Run\">>x<</link>>");
        QCOMPARE(without("Yarn", "Bye. <<jump B>>"), "Bye. ");
    }

    void replacingSparesMarkupUnlessAsked()
    {
        const StoryPtr story = Story::of(
            graphOf(writtenStory("Harlowe", {{"A", "Água, água e águas. [[a água->água]] [[água]] (if: 'água')"}})));
        QCOMPARE(TextSearch{"água"}.in(*story).size(), 4U);
        QCOMPARE((TextSearch{"água", true, true, true}.in(*story).size()), 5U);
        const ChangeSet changes = replaceMatches(*story, TextSearch{"água", false, true}.in(*story), "\\1");
        QCOMPARE(toQString(passageText(changes.changes()[0].content)),
                 "\\1, \\1 e águas. [[a \\1->água]] [[água]] (if: 'água')");
    }

    void edgesMatchTheTextAfterAnyEdit_data()
    {
        QTest::addColumn<QString>("format");
        for (const char* format : {"folder", "fgraph", "crystal", "mgraph"})
            QTest::newRow(format) << format;
    }
    void edgesMatchTheTextAfterAnyEdit()
    {
        QFETCH(QString, format);
        Sandbox box;
        const auto store = box.createAs(format);
        save(*store, writtenStory("Harlowe", {{"a", "[[b]]"}, {"b"}}));
        UndoLog log(*store);
        std::mt19937 chance(4);
        const auto letter = [&] { return std::string(1, char('a' + chance() % 4)); };
        StoryPtr story;
        for (int step = 0; step < 70; ++step) {
            const Edit edit = [&](const Snapshot& graph) -> Result<ChangeSet> {
                ChangeSet changes;
                const ElementRef edge{Kind::Edge, Index(chance() % (graph.indexLimit(Kind::Edge) + 1))};
                Content passage;
                passage.labels = {passageLabel()};
                passage.set(keys::name(), Value::text(letter()));
                passage.set(keys::text(),
                            Value::text("[[" + letter() + "]][[" + letter() + "]](display:'" + letter() + "')"));
                if (const auto what = chance() % 6; what == 0) {
                    changes.remove(Kind::Node, letter());
                } else if (what > 2 || !graph.isLive(edge)) {
                    putNode(changes, letter(), passage);
                } else {
                    Change change = graph.change(edge);
                    std::swap(change.from, change.to);
                    changes.add(what == 1 ? change : change.asDeletion());
                }
                return changes;
            };
            if (step % 5 == 4)
                must(log.take(UndoLog::Direction::Undo, *store, {}, OnClash::Overwrite));
            else if (const Commit commit = must(store->commit(withLinkEdges(edit), {}, {})); !commit.written.isEmpty())
                must(log.record({"step", commit.stamp}));
            story = Story::of(store->snapshot(), story.get());
            QStringList expected;
            for (const Story::Passage& passage : story->passages()) {
                for (const Link& link : Markup::of(passage.text, Dialect::Harlowe).links) {
                    if (!story->named(link.name).empty())
                        expected << toQString(passage.name) + u'>' + toQString(link.name);
                }
            }
            expected.sort();
            QCOMPARE(arrowsIn(*story->graph()), expected.join(u' '));
            QVERIFY(passagesAtOdds(*story).empty());
        }
    }

    void twoWritersInOnePassageLoseNoSentence()
    {
        const TwoWriters team({{"Hall", "One [[Yard]].\n\nTwo.\n\nThree [[Loft]]."}, {"Yard"}, {"Loft"}, {"Well"}});
        rewritePassage(*team.ana, "Hall", "One, says Ana: [[Well]].\n\nTwo.\n\nThree [[Loft]].");
        rewritePassage(*team.ben, "Hall", "One [[Yard]].\n\nTwo.\n\nThree, says Ben: [[Loft]] or [[Well]].");
        team.meet();
        for (const SnapshotPtr& graph : {team.ana->snapshot(), team.ben->snapshot()}) {
            QCOMPARE(textNamed(graph, "Hall"),
                     "One, says Ana: [[Well]].\n\nTwo.\n\nThree, says Ben: [[Loft]] or [[Well]].");
            QCOMPARE(arrowsIn(*graph), "Hall>Loft Hall>Well Hall>Well");
            QVERIFY(Conflicts::of(graph).all.empty());
        }
        QCOMPARE(dump(*team.ana->snapshot()), dump(*team.ben->snapshot()));
    }

    void aRenameMeetsALinkToEitherName()
    {
        const TwoWriters team({{"Hall"}, {"Yard"}, {"Loft"}});
        must(renameIn(*team.ana, "Loft", "Attic"));
        rewritePassage(*team.ben, "Hall", "[[Loft]]");
        rewritePassage(*team.ben, "Yard", "[[Attic]]");
        team.meet();
        QCOMPARE(arrowsIn(*team.ana->snapshot()), "Yard>Attic");
        QCOMPARE(dump(*team.ana->snapshot()), dump(*team.ben->snapshot()));
    }

    void aClashIsOneConflictAndTheEdgesFollowItsSettling()
    {
        const TwoWriters team({{"Hall", "Go."}, {"Yard"}, {"Loft"}});
        rewritePassage(*team.ana, "Hall", "Go to the [[Yard]].");
        rewritePassage(*team.ben, "Hall", "Go to the [[Loft]].");
        team.meet();
        const Conflicts conflicts = Conflicts::of(team.ana->snapshot());
        QCOMPARE(conflicts.all.size(), 1U);
        QCOMPARE(arrowsIn(*conflicts.graph), "Hall>Loft");
        must(team.ana->commit(withLinkEdges(settleEdit(conflicts, conflicts.all[0], Settling::KeepLoser)), {}, {}));
        QCOMPARE(arrowsIn(*team.ana->snapshot()), "Hall>Yard");
    }

    void typingMergesByWordsOrKeepsBoth()
    {
        QCOMPARE(mergeKeepingBoth("The red door.\nEnd.", "The red door creaks.\nEnd.", "The blue door.\nEnd."),
                 "The blue door creaks.\nEnd.");
        QCOMPARE(mergeKeepingBoth("A red door.\nEnd.", "A green door.\nEnd.", "A blue door.\nEnd."),
                 "A green door.\nA blue door.\nEnd.");
        QCOMPARE(mergeKeepingBoth("a\nb\nc", "a\nb too\nc", "a\nc"), "a\nb too\nc");
        QCOMPARE(mergeKeepingBoth("a", "a\nmine", "a\ntheirs"), "a\nmine\ntheirs");
    }

    void aDraftIsRecoveredOnlyOnceItsWindowHasGone()
    {
        Sandbox box;
        box.write("data/torn.draft", "?");
        QStringList damaged;
        auto draft = std::make_unique<DraftFile>(box.path("data"));
        must(draft->write({Uuid::forId("A"), "old", "old", "new"}));
        QVERIFY(DraftFile::abandonedIn(box.path("data"), damaged).empty());
        QCOMPARE(damaged.size(), 1);
        draft.reset();
        QCOMPARE(DraftFile::abandonedIn(box.path("data"), damaged).at(0).second.text, "new");
    }
};

SKEIN_TEST(StoryModelTest)

} // namespace skein::test

#include "story_model_test.moc"
