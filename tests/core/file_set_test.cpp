#include "model/editing/undo_log.h"
#include "model/history/conflicts.h"
#include "model/history/erasing.h"
#include "model/history/timeline.h"
#include "storage/crystal_directory.h"
#include "storage/limits.h"
#include "storage/rivals.h"
#include "tests/support/fault_file_system.h"
#include "tests/support/put.h"
#include "tests/support/sandbox.h"

namespace skein::test {

/// What Crystal and mGraphDB have in common: other writers, conflict copies, and history in app data.
class FileSetTest : public QObject {
    Q_OBJECT

    static std::unique_ptr<Store> create(const Sandbox& box, const QString& graph)
    {
        QFETCH_GLOBAL(QString, storeFormat);
        auto store = box.createAs(storeFormat);
        save(*store, sketch(graph));
        return store;
    }
    static size_t stepsOf(const Store& store)
    {
        return Timeline::of(store.snapshot(), Timeline::Bursts::Apart).revisions().size();
    }

    /// Leaves another device's version of the store as conflict copies beside ours.
    static void fork(const Sandbox& box, Store& ours)
    {
        box.copy("case", "theirs");
        const auto theirs = box.open("theirs", "desk");
        save(*theirs, sketch("b>theirs"));
        save(ours, sketch("ours"));
        removeNode(ours, "a");
        for (const auto& [name, bytes] : box.files("theirs").toStdMap()) {
            if (bytes != box.read("case/" + name))
                box.write("case/" + QString(name).replace(u'.', "-DESK."), bytes);
        }
        must(ours.refresh({}));
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("storeFormat");
        QTest::newRow("crystal") << "crystal";
        QTest::newRow("mgraph") << "mgraph";
    }

    void anotherWritersChangesAreOneStep()
    {
        const Sandbox box;
        const auto store = create(box, "a>b");
        const auto other = box.open("case", "desk");
        save(*other, sketch("c"));
        removeNode(*other, "a");
        must(store->refresh({}));
        QCOMPARE(ids(*store->snapshot()), "b c");
        QCOMPARE(stepsOf(*store), 2U);
        QCOMPARE(stepsOf(*box.open()), 2U);
    }

    void aWaitingEditNeverOverwritesAnotherWriter()
    {
        const Sandbox box;
        const auto store = create(box, "a b c d");
        must(store->commit(lines(
            "{'kind':'node','id':'a','props':{'name':'a','mine':1}}\n{'kind':'node','id':'b','props':{'name':'mine'}}\n"
            "{'kind':'node','id':'c','delete':true}\n{'kind':'edge','id':'ad','type':'T','from':'a','to':'d'}\n{'kind':"
            "'node','id':'e'}")));
        save(*box.open("case", "desk"),
             lines("{'kind':'node','id':'a','props':{'name':'a','theirs':2}}\n{'kind':'node','id':'b','props':{'name':'"
                   "theirs'}}\n"
                   "{'kind':'node','id':'d','delete':true}\n{'kind':'edge','id':'bc','type':'T','from':'b','to':'c'}"));
        must(store->publish({}));
        QCOMPARE(must(rewriteLostEdits(*store)).size(), 1U);
        must(store->publish({}));
        const SnapshotPtr seen = box.open("case", "newcomer")->snapshot();
        QCOMPARE(dump(*seen), dump(*box.open()->snapshot()));
        QCOMPARE(ids(*seen) + " / " + ids(*seen, Kind::Edge), "a b c e / bc");
        QCOMPARE(valueOf(*seen, "a", "mine") + valueOf(*seen, "a", "theirs") + valueOf(*seen, "b", "name"),
                 "12\"theirs\"");
        QCOMPARE(Conflicts::of(box.open()->snapshot()).all.size(), 3U);
    }

    void aConflictCopyMeansReadOnlyUntilItIsMerged()
    {
        const Sandbox box;
        const auto store = create(box, "a>b");
        const qsizetype fileCount = box.files("case").size();
        fork(box, *store);
        QCOMPARE(noticeCodes(*store), QStringList{"diverged"});
        QVERIFY(!store->commit(sketch("x")));
        QCOMPARE(ids(*must(store->rivals()->graphOfRival(store->rivals()->rivalNames().first()))), "a b theirs");
        must(store->rivals()->mergeRivals({}));
        save(*store, sketch("x"));
        QCOMPARE(ids(*box.open("case", "newcomer")->snapshot()), "b ours theirs x");
        QCOMPARE(box.files("case").size(), fileCount);
    }

    void aConflictCopyCanBeAdopted()
    {
        const Sandbox box;
        const auto store = create(box, "a>b");
        fork(box, *store);
        must(store->rivals()->adoptRival(store->rivals()->rivalNames().first()));
        QCOMPARE(dump(*box.open("case", "newcomer")->snapshot()), dump(*box.open("theirs", "desk")->snapshot()));
    }

    void aLostOrCloudOnlyFileLeavesTheLastGraphOnShow()
    {
        const Sandbox box;
        const auto store = create(box, "a>b");
        const QString name = store->crystal() ? "wal.bin" : "graph.idx";
        box.move("case/" + name, "case/." + name + ".icloud");
        must(store->refresh({}));
        QCOMPARE(noticeCodes(*store), QStringList{"cloud-only"});
        QVERIFY(!store->commit(sketch("x")));
        box.remove("case/." + name + ".icloud");
        must(store->refresh({}));
        QCOMPARE(noticeCodes(*store), QStringList{"mixed-generations"});
        must(store->rivals()->mergeRivals({}));
        QCOMPARE(ids(*box.open("case", "newcomer")->snapshot(), Kind::Edge), "a>b");
    }

    void damagedHistoryIsSetAsideAndTheGraphIsWhole()
    {
        const Sandbox box;
        const QString path = create(box, "a>b")->info().appDataPath + "/history";
        must(box.open()->commit(sketch("waiting")));
        const QByteArray whole = box.read(path);
        for (const qsizetype place : {qsizetype(3), whole.indexOf("LINKS_TO")}) {
            box.write(path, QByteArray(whole).replace(place, 1, "?"));
            const auto store = box.open();
            QCOMPARE(noticeCodes(*store), QStringList{"app-data"});
            QCOMPARE(ids(*store->snapshot()), "a b waiting");
            QCOMPARE(noticeCodes(*box.open()), QStringList());
        }
    }

    void compactingKeepsTheGraphAndTellsOtherWindows()
    {
        const Sandbox box;
        const auto store = create(box, "a>b b>c");
        removeNode(*store, "a");
        const auto window = box.open();
        must(compactStore(*store));
        QCOMPARE(window->refresh({}).error().code, ErrorCode::Rewritten);
        const auto again = box.open();
        QCOMPARE(stepsOf(*again), 1U);
        save(*again, sketch("d"));
        QCOMPARE(ids(*box.open("case", "desk")->snapshot()), "b c d");
    }

    void onlyAStoreThatWeWroteToIsCheckpointedInTime()
    {
        const Sandbox box;
        if (!create(box, "a")->crystal())
            QSKIP("Only Crystal has checkpoints.");
        Micros now = systemTime();
        Device device = box.device();
        device.now = [&] { return now; };
        const auto store = must(Store::open(box.path("case"), {device}));
        const auto logAfter = [&](int seconds) {
            now += seconds * microsPerSecond;
            must(store->publish({}));
            return box.read("case/wal.bin").size();
        };
        QVERIFY(logAfter(3600) > 8);
        save(*store, sketch("b"));
        QVERIFY(logAfter(29) > 8);
        QCOMPARE(logAfter(2), 8);
        QCOMPARE(ids(*box.open("case", "desk")->snapshot()), "a b");
    }

    void unknownFieldsComeBackWithTheirElementAfterARestart()
    {
        const Sandbox box;
        QFETCH_GLOBAL(QString, storeFormat);
        if (storeFormat != u"crystal")
            QSKIP("Only Crystal has unknown fields.");
        box.write("case/graph.json", R"({"vertices":[{"id":"a","seen":"secret"},{"id":"b"}],)"
                                     R"("edges":[{"id":"e","source":"a","target":"b","by":"x"}]})");
        const auto removeAndCheckpoint = [&] {
            const auto store = box.open();
            must(store->crystal()->setSettings({0, 1}));
            must(UndoLog(*store).record({"Delete", removeNode(*store, "a").stamp}));
            return box.read("case/graph.json");
        };
        QVERIFY(!removeAndCheckpoint().contains("secret"));
        const auto store = box.open();
        must(UndoLog(*store).take(UndoLog::Direction::Undo, *store, {}, OnClash::Ask));
        must(store->publish({}));
        QVERIFY(box.read("case/graph.json").contains(R"("seen":"secret")"));
        QVERIFY(box.read("case/graph.json").contains(R"("by":"x")"));

        removeAndCheckpoint();
        must(compactStore(*box.open()));
        for (const QByteArray& bytes : box.files(""))
            QVERIFY(!bytes.contains("secret"));
    }

    void anElementTooLargeToReadBackIsNeverWritten()
    {
        const Sandbox box;
        const auto store = create(box, "a");
        ChangeSet changes;
        // Each of these is spelt in six bytes.
        putNode(changes, "b", Content().set(keys::name(), Value::text(std::string(limits::lineBytes / 6, '\1'))));
        QVERIFY(store->commit(std::move(changes)).error().message.contains("64 MiB"));
        QVERIFY(!store->hasUnpublished());
    }

    void aWriteDuringOursIsKept()
    {
        // Another program, which knows no lock, writes while our files are being staged.
        struct Meddler : FaultFileSystem {
            Status write(const QString& path, std::string_view bytes, WriteMode mode) override
            {
                Status written = FaultFileSystem::write(path, bytes, mode);
                if (path.endsWith(u".skein.tmp") && meddle)
                    std::exchange(meddle, {})();
                return written;
            }
            std::function<void()> meddle;
        };
        const Sandbox box;
        create(box, "a");
        box.copy("case", "theirs");
        save(*box.open("theirs", "desk"), sketch("theirs"));
        Meddler files;
        Device device = box.device();
        device.files = &files;
        const auto store = must(Store::open(box.path("case"), {device}));
        must(store->crystal() ? store->crystal()->setSettings({0, 1}) : Status());
        files.meddle = [&] { box.copy("theirs", "case"); };
        save(*store, sketch("ours"));
        QCOMPARE(ids(*box.open("case", "newcomer")->snapshot()), "a ours theirs");
    }
};

SKEIN_TEST(FileSetTest)

} // namespace skein::test

#include "file_set_test.moc"
