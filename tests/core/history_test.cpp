#include "model/editing/undo_log.h"
#include "model/history/element_history.h"
#include "model/history/moment.h"
#include "model/history/timeline.h"
#include "tests/support/foreign_lines.h"
#include "tests/support/sandbox.h"

#include <random>

namespace skein::test {

class HistoryTest : public QObject {
    Q_OBJECT

    static void step(Store& store, const Commit& commit) { must(UndoLog(store).record({"step", commit.stamp})); }
    static Result<UndoLog::Outcome> undo(Store& store, OnClash onClash = OnClash::Ask)
    {
        return UndoLog(store).take(UndoLog::Direction::Undo, store, {}, onClash);
    }

    static void restore(Store& store, const Restoring& restoring)
    {
        must(store.commit([&](const Snapshot& graph) { return restoring.edit(graph, OnClash::Ask); }, {}, {}));
    }

    static ChangeSet randomEdit(std::mt19937& chance)
    {
        const QString a = QString::number(chance() % 5);
        const QString b = QString::number(chance() % 5);
        switch (chance() % 4) {
        case 0:
            return lines("{'kind':'node','id':'" + a + "','delete':true}");
        case 1:
            return lines(QString("{'kind':'node','id':'%1','props':{'p%2':%3}}\n{'kind':'vector','id':'%1','property':'"
                                 "v','values':[%3]}")
                             .arg(a, b)
                             .arg(chance() % 99));
        default:
            return sketch(a + u'>' + b);
        }
    }

private slots:
    void anyRunOfEditsIsUndoneRedoneAndRevisitedAfterARestart_data()
    {
        QTest::addColumn<QString>("format");
        for (const char* format : {"folder", "fgraph"})
            QTest::newRow(format) << format;
    }

    void anyRunOfEditsIsUndoneRedoneAndRevisitedAfterARestart()
    {
        QFETCH(QString, format);
        std::mt19937 chance(1);
        const Sandbox box;
        auto store = must(Store::create(box.path("case"), {.device = box.device(), .format = format}));
        QStringList states{QString()};
        std::vector<Stamp> stamps;
        while (states.size() < 60) {
            if (const Commit commit = save(*store, randomEdit(chance)); !commit.written.isEmpty()) {
                step(*store, commit);
                states << dump(*commit.after);
                stamps.push_back(commit.stamp);
            }
        }
        store = box.open();
        for (qsizetype at = states.size() - 2; at >= 0; --at)
            QCOMPARE(dump(*must(undo(*store)).commit.after), states[at]);
        store = box.open();
        for (qsizetype at = 1; at < states.size(); ++at)
            QCOMPARE(dump(*must(UndoLog(*store).take(UndoLog::Direction::Redo, *store, {}, OnClash::Ask)).commit.after),
                     states[at]);
        for (size_t at = 0; at < stamps.size(); ++at) {
            QCOMPARE(dump(*Moment::justBefore(stamps[at]).in(store->snapshot())), states[qsizetype(at)]);
            restore(*store, Restoring::everything(store->snapshot(), Moment::at(stamps[at]).in(store->snapshot())));
            QCOMPARE(dump(*store->snapshot()), states[qsizetype(at) + 1]);
        }
    }

    void undoAsksBeforeRevertingAColleague()
    {
        const Sandbox box;
        const auto ours = box.create();
        save(*ours, sketch("a"));
        step(*ours,
             save(*ours,
                  lines("{'kind':'node','id':'a','props':{'name':'a','x':1,'y':1}}\n{'kind':'node','id':'new'}")));
        const auto theirs = box.open("case", "other");
        setValue(*theirs, "a", "y", "2", "Ben");
        setValue(*theirs, "a", "z", "3", "Ben");
        save(*theirs, lines("{'kind':'edge','id':'e','type':'T','from':'a','to':'new'}"), "Ben");
        must(ours->refresh({}));

        const auto asked = undo(*ours);
        QVERIFY(!asked && asked.error().code == ErrorCode::Contested);
        QVERIFY(asked.error().message.contains("Ben changed y") && asked.error().message.contains("Ben connected"));
        const SnapshotPtr after = must(undo(*ours, OnClash::Spare)).commit.after;
        QCOMPARE(valueOf(*after, "a", "x") + valueOf(*after, "a", "y") + valueOf(*after, "a", "z"), "23");
        QCOMPARE(ids(*after, Kind::Edge), "e");
    }

    void revisionsAreToldInWords()
    {
        const Sandbox box;
        const auto store = box.create();
        save(*store, sketch("a>b a>c"), "Ana");
        setValue(*store, "a", "name", "'Ada'", "Ben");
        setValue(*store, "a", "born", "1815", "Ana");
        removeNode(*store, "a", "Ben");
        const Timeline timeline = Timeline::of(store->snapshot(), Timeline::Bursts::Joined);
        QStringList told;
        for (const Revision& revision : timeline.revisions())
            told << timeline.summary(revision);
        QCOMPARE(told, QStringList({"Added 3 nodes and 2 edges", "Renamed “a” to “Ada”", "Changed born of “Ada”",
                                    "Deleted “Ada” and 2 edges"}));
        QCOMPARE(timeline.matching({.author = Name("Ben")}), std::vector<Index>({1, 3}));
        QCOMPARE(timeline.matching({.from = timeline.revisions()[2].stamp.time}), std::vector<Index>({2, 3}));
        QCOMPARE(timeline.gaps(), "");
    }

    void versionsFromSeveralFilesFollowEachOtherInTime()
    {
        const Sandbox box;
        box.create();
        box.write("case/nodes/w0123456789abcdef.000001.jsonl", nodeLine(1, 11, "a") + nodeLine(1, 14, "c"));
        box.write("case/nodes/w1123456789abcdef.000001.jsonl", nodeLine(1, 12, "b") + nodeLine(1, 15, "d"));
        box.write("case/meta/deleted.w1123456789abcdef.000001.jsonl", tombstoneLine(1, 13, "node"));
        const SnapshotPtr graph = box.open()->snapshot();
        const Timeline timeline = Timeline::of(graph, Timeline::Bursts::Apart);
        QStringList told;
        for (const Revision& revision : timeline.revisions())
            told << timeline.summary(revision);
        QCOMPARE(told, QStringList({"Added “a”", "Renamed “a” to “b”", "Deleted “b”", "Brought back “c”",
                                    "Renamed “c” to “d”"}));
        QCOMPARE(historyOf(*graph, {Kind::Node, 0}, 1).at(0).text, "name: d (was c)");
    }

    void lateFilesNeverAlterANamedVersion()
    {
        for (const int version : {2, 4}) {
            const Sandbox box;
            const std::shared_ptr<Store> ours = box.create("case", version);
            box.copy("case", "theirs");
            const auto theirs = box.open("theirs", "other");
            save(*theirs, sketch("first"));
            const auto before = box.files("theirs/nodes");
            save(*theirs, sketch("late"));
            const QStringList withLate = box.files("theirs/nodes").keys();
            save(*theirs, sketch("third"));
            for (const QString& name : box.files("theirs/nodes").keys()) {
                if (before.contains(name) || !withLate.contains(name))
                    box.write("case/nodes/" + name, box.read("theirs/nodes/" + name));
            }
            must(ours->refresh({}));
            must(ours->commit(sketch("ours")));
            must(ours->commit(nameVersionEdit(ours, "Draft"), {}, {}));
            must(ours->publish({}));
            box.copy("theirs", "case");

            const SnapshotPtr graph = box.open("case", "third")->snapshot();
            const Moment draft = must(Moment::parse(*graph, "Draft"));
            QCOMPARE(ids(*graph), "first late ours third");
            QCOMPARE(ids(*draft.in(graph)), "first ours third");
            QVERIFY(draft.isWholeIn(*draft.in(graph)));
        }
    }

    void versionsThatAnotherProgramDropsAreKept()
    {
        const Sandbox box;
        box.create();
        const QString bundle = "case/nodes/w0123456789abcdef.00000%1.jsonl";
        for (int round = 1; round <= 4; ++round) {
            if (round > 1)
                box.remove(bundle.arg(round - 1));
            box.write(bundle.arg(round),
                      nodeLine(1, 10 + round, QByteArray::number(round)) + nodeLine(2, 10, "steady"));
            const auto store = box.open();
            store->keepSeen(SIZE_MAX);
            QCOMPARE(store->snapshot()->table(Kind::Node).versions.size(), size_t(round + 1));
            QCOMPARE(noticeCodes(*store), {});
        }
        const SnapshotPtr graph = box.open()->snapshot();
        QCOMPARE(valueOf(*must(Moment::parse(*graph, "2026-01-01T00:00:12Z")).in(graph), foreignId(1), "name"),
                 R"("2")");
        QVERIFY(!Timeline::of(graph, Timeline::Bursts::Apart).gaps().isEmpty());
    }

    void aColleaguesShrunkenFileIsReportedAndStillShown()
    {
        const Sandbox box;
        box.create();
        const QString file = "nodes/00.w0123456789abcdef.jsonl";
        box.write("case/" + file, nodeLine(1, 10, "a") + nodeLine(2, 10, "b"));
        box.open()->keepSeen(SIZE_MAX);
        box.write("case/" + file, nodeLine(1, 10, "a"));
        for (int visit = 0; visit < 2; ++visit) {
            const auto store = box.open();
            store->keepSeen(SIZE_MAX);
            QCOMPARE(store->snapshot()->count(Kind::Node), 2U);
            QCOMPARE(noticeCodes(*store), {"missing"});
            QCOMPARE(store->notices()[0].path, file);
        }
        const auto store = box.open();
        must(store->putBackMissing());
        QCOMPARE(noticeCodes(*store), {});
        QCOMPARE(box.open("case", "other")->snapshot()->count(Kind::Node), 2U);
    }

    void aRetiredColleaguesEmptiedBundleIsMadeGood()
    {
        const Sandbox box;
        save(*box.create(), sketch("a>b"));
        const QString bundle = "case/nodes/" + box.files("case/nodes").firstKey();
        setValue(*box.open(), "a", "x", "1");
        box.open("case", "other")->keepSeen(SIZE_MAX);
        box.write(bundle, "");
        box.open("case", "other")->keepSeen(SIZE_MAX);
        must(box.open("case", "other")->putBackMissing());
        QCOMPARE(noticeCodes(*box.open("case", "fresh")), {});
        QCOMPARE(ids(*box.open("case", "fresh")->snapshot(), Kind::Edge), "a>b");
    }

    void twoStoresAreComparedAndOneDifferenceReverted()
    {
        const Sandbox box;
        const auto store = box.create();
        save(*store, sketch("a>b c"));
        setValue(*store, "a", "x", "1");
        const SnapshotPtr other = save(*box.create("other"), sketch("a>b b>d")).after;
        const auto diff =
            std::make_shared<const Diff>(Diff::between(overlaid(store->snapshot(), *other), store->snapshot()));
        QCOMPARE(diff->tally.text(), "Added 1 node; changed 1 node; deleted 1 node and 1 edge");
        QCOMPARE(ids(*diff->joined, Kind::Edge), "a>b b>d");
        restore(*store, Restoring::difference(store->snapshot(), diff, diff->joined->find(Kind::Node, "d")));
        QCOMPARE(ids(*store->snapshot()), "a b c d");
        QCOMPARE(ids(*store->snapshot(), Kind::Edge), "a>b b>d");
    }
};

SKEIN_TEST(HistoryTest)

} // namespace skein::test

#include "history_test.moc"
