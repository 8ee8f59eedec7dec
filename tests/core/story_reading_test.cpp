#include "model/import/import_plan.h"
#include "model/story/checking/routes.h"
#include "model/story/checking/walk.h"
#include "model/story/files/story_preview.h"
#include "storage/exchange/story/twee.h"
#include "storage/exchange/story/yarn.h"
#include "storage/graph/graph_builder.h"
#include "tests/support/sandbox.h"

#include <random>

namespace skein::test {

class StoryReadingTest : public QObject {
    Q_OBJECT

    static StorySource sourceOf(const std::string& text)
    {
        const bool isYarn = text.starts_with("title:");
        StorySource story{.syntax = isYarn ? StorySyntax::Yarn : StorySyntax::Twee,
                          .isWhole = true,
                          .facts = {.format = isYarn ? "Yarn" : "SugarCube"},
                          .files = {SourceFile()}};
        must(isYarn ? readYarn(text, story) : readTwee(text, story));
        return story;
    }
    static StoryPtr storyOf(const std::string& text)
    {
        const SnapshotPtr empty = GraphBuilder().snapshot();
        return Story::of(withChanges(empty, must(StoryImport::of(*empty, sourceOf(text), {}, {})).changes));
    }
    static QStringList changesBetween(const std::string& before, const std::string& after)
    {
        const StoryDiffPtr diff = must(StoryPreview::of(storyOf(before)->graph(), sourceOf(after), {}, {})).diff;
        QStringList lines;
        for (const StoryDiff::Item& item : diff->items)
            lines << (item.element ? diff->titleOf(item) + ": " + item.detail : diff->titleOf(item));
        return lines;
    }
    static void listRoutes(const Story& story, const std::set<Index>& targets, Routes::Route& route,
                           std::set<Routes::Route>& all)
    {
        if (targets.contains(route.back())) {
            all.insert(route);
            return;
        }
        const Story::Passage& passage = *story.passageAt(route.back());
        for (const Link& link : passage.markup->links) {
            if (const Index next = story.targetsOf(passage, link)[0]; !std::ranges::contains(route, next)) {
                route.push_back(next);
                listRoutes(story, targets, route, all);
                route.pop_back();
            }
        }
    }

private slots:
    void routesAreThoseThatTryingEveryWayFinds()
    {
        std::mt19937 chance(1);
        const auto name = [](size_t number) {
            return number == 0 ? std::string("Start") : 'P' + std::to_string(number);
        };
        for (int round = 0; round < 400; ++round) {
            const size_t count = 2 + chance() % 8;
            std::string text;
            for (size_t passage = 0; passage < count; ++passage) {
                text += ":: " + name(passage) + '\n';
                for (auto links = 1 + chance() % 4; links > 0; --links)
                    text += "[[" + name(chance() % count) + "]]\n";
            }
            const StoryPtr story = storyOf(text);
            const std::vector targets{story->named(name(count - 1))[0],
                                      story->named(name(round % 2 ? count - 1 : chance() % count))[0]};
            std::set<Routes::Route> all;
            Routes::Route route{story->start()};
            listRoutes(*story, {targets.begin(), targets.end()}, route, all);

            const Routes found = Routes::into(*story, targets, SIZE_MAX);
            QVERIFY(found.areAll);
            QCOMPARE(found.shortest.size(), all.size());
            QVERIFY(std::set(found.shortest.begin(), found.shortest.end()) == all);
            QVERIFY(std::ranges::is_sorted(found.shortest, {}, &Routes::Route::size));
            Routes::Route common = all.empty() ? Routes::Route() : *all.begin();
            std::erase_if(common, [&](Index node) {
                return std::ranges::any_of(all, [&](const auto& other) { return !std::ranges::contains(other, node); });
            });

            const Routes first = Routes::into(*story, targets, 1);
            QCOMPARE(first.areAll, all.size() <= 1);
            QCOMPARE(first.unavoidable, common);
            QVERIFY(std::ranges::includes(first.passed, found.passed));
        }
    }

    void eachPassageThatIsCutOffNamesItsCause()
    {
        const std::string rest = ":: B\nDeep [[C]]\n:: C\nDeeper\n";
        const std::string before = ":: Start\n[[A]] [[B]]\n:: A\nOr [[B]]\n" + rest;
        QCOMPARE(changesBetween(before, ":: Start\n[[A]]\n:: A\nOr [[B]]\n" + rest),
                 (QStringList{"Changed (1)", "Start: 1 word removed"}));
        QCOMPARE(changesBetween(before, ":: Start\n[[A]]\n:: A\nOr\n" + rest).mid(0, 3),
                 (QStringList{"Cut off (2)", "B: “Start” no longer links to “B”, and 1 more link is gone",
                              "C: “Start” no longer links to “B”, and 1 more link is gone"}));
        QCOMPARE(changesBetween(before, ":: Start\n[[A]] [[B]]\n:: A\nOr [[B]]\n:: C\nDeeper\n").mid(0, 4),
                 (QStringList{"Cut off (1)", "C: “B” was deleted", "Links newly broken (2)",
                              "Start: No passage is called “B”"}));
        QCOMPARE(
            changesBetween(before,
                           QString::fromStdString(before).replace(":: C", ":: D {\"position\":\"1,2\"}").toStdString()),
            (QStringList{"Cut off (1)", "D: “B” still links to the old name of “D”", "Links newly broken (1)",
                         "B: No passage is called “C”", "Changed (1)", "D: Renamed from “C”", "Moved (1)",
                         "D: Given a place"}));
    }

    void aPassageThatAFileRenamesStaysInItsChapter()
    {
        const StoryPtr before = storyOf(":: Start\n[[Loft]]\n:: Loft\nDust lies on every beam.");
        ChangeSet chapter;
        NodeGroup{.id = Uuid::random(),
                  .name = "Upstairs",
                  .members = {before->graph()->uuid({Kind::Node, before->named("Loft")[0]})}}
            .addTo(chapter);
        const StoryPtr after =
            must(StoryPreview::of(withChanges(before->graph(), chapter),
                                  sourceOf(":: Start\n[[Attic]]\n:: Attic\nDust lies on every rafter."), {}, {}))
                .diff->after;
        QCOMPARE(NodeGroup::allOf(*after->graph()).at(0).members,
                 std::vector{after->graph()->uuid({Kind::Node, after->named("Attic")[0]})});
    }

    void aWalkShowsEmbedsInPlaceAndEndsLoopsOfThem()
    {
        const StoryPtr story = storyOf(":: Start\nOne <<if $a>><<include \"Menu\">><</if>> three\n:: Menu\ntwo "
                                       "<<include \"Start\">>[[Go|End]]\n:: End\n[[Back|previous()]]");
        Walkthrough walk;
        walk.startAt(story->start());
        const WalkPage page = walk.page(*story);
        QString prose;
        for (const WalkPage::Run& run : page.runs)
            prose += run.isMarkup ? QString() : run.text;
        QCOMPARE(prose, "One two Go three");
        QCOMPARE(page.choices.back().condition, "$a");
        walk.take(page.choices.back());
        QCOMPARE(walk.current(), story->named("End")[0]);
        walk.take(walk.page(*story).choices.at(0));
        QCOMPARE(walk.route(), std::vector{story->start()});
    }

    void aDetourOffersEachNodeOfItsGroupAndComesBack()
    {
        const StoryPtr story = storyOf("title: Start\n---\n<<detour Talk>>\n===\ntitle: Talk\nwhen: "
                                       "once\n---\nA\n===\ntitle: Talk\nwhen: $x\nwhen: $y\n---\nB\n===\n");
        Walkthrough walk;
        walk.startAt(story->start());
        const std::vector<WalkChoice> choices = walk.page(*story).choices;
        QCOMPARE(choices.size(), 2);
        QCOMPARE((std::set{choices[0].condition, choices[1].condition}),
                 (std::set<QString>{"not seen before", "$x, and $y"}));
        walk.take(choices[1]);
        walk.take(walk.page(*story).choices.at(0));
        QCOMPARE(walk.route(), (std::vector{story->start(), choices[1].target, story->start()}));
    }
};

SKEIN_TEST(StoryReadingTest)

} // namespace skein::test

#include "story_reading_test.moc"
