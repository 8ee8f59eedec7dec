#include "model/editing/undo_log.h"
#include "model/history/conflicts.h"
#include "model/history/erasing.h"
#include "model/monitor/doctor.h"
#include "storage/io/compression.h"
#include "tests/support/fault_file_system.h"
#include "tests/support/foreign_lines.h"
#include "tests/support/sandbox.h"

namespace skein::test {

class UpkeepTest : public QObject {
    Q_OBJECT

    /// The files that hold the text, plainly or in a compressed part.
    static QStringList filesHolding(const Sandbox& box, const QString& directory, const QByteArray& text)
    {
        QStringList found;
        for (const auto& [name, bytes] : box.files(directory).toStdMap()) {
            bool holds = bytes.contains(text);
            for (qsizetype at = bytes.indexOf("\x28\xb5\x2f\xfd"); at >= 0 && !holds;
                 at = bytes.indexOf("\x28\xb5\x2f\xfd", at + 1)) {
                for (qsizetype size = 9; at + size <= bytes.size() && size < 2000; ++size) {
                    if (std::string lines; decompress({bytes.data() + at, size_t(size)}, lines)) {
                        holds = lines.contains(text.constData());
                        break;
                    }
                }
            }
            if (holds)
                found << name;
        }
        return found;
    }

    static QStringList findingCodes(Store& store)
    {
        QStringList codes;
        for (const Notice& finding : must(store.check({})))
            codes << finding.codeName() + (finding.repair.isEmpty() ? "" : "+");
        codes.sort();
        return codes;
    }

private slots:
    void foldingKeepsHistoryAndNeverTakesAThirdOfTheFiles()
    {
        const Sandbox box;
        const auto store = box.create();
        const auto reader = box.open("case", "other");
        std::vector<QStringList> listings;
        for (int edit = 0; edit < 400; ++edit) {
            save(*store, lines(QString("{'kind':'node','id':'a','props':{'n':%1}}\n{'kind':'edge','id':'e%2','type':'T'"
                                       ",'from':'a','to':'a'}")
                                   .arg(edit)
                                   .arg(edit / 3)));
            if (edit % 7 == 0) {
                listings.push_back(box.files("case").keys());
                must(reader->refresh({}));
                reader->keepSeen(SIZE_MAX);
                QCOMPARE(noticeCodes(*reader), {});
            }
        }
        const auto last = box.files("case");
        QVERIFY(last.size() < 110);
        for (const QStringList& listing : listings)
            QVERIFY(3 * std::count_if(listing.begin(), listing.end(),
                                      [&](const QString& name) { return !last.contains(name); }) <
                    listing.size());
        for (const char* device : {"laptop", "other", "fresh"}) {
            const auto opened = box.open("case", device);
            QCOMPARE(opened->snapshot()->table(Kind::Node).versions.size(), 400U);
            QCOMPARE(findingCodes(*opened), {});
        }
    }

    void aFoldWhoseNewFileIsLateIsArriving()
    {
        const Sandbox box;
        const auto store = box.create();
        int edit = 0;
        for (; edit < 84; ++edit)
            save(*store, sketch(QString::number(edit)));
        box.open("case", "other")->keepSeen(SIZE_MAX);
        for (; edit < 88; ++edit)
            save(*store, sketch(QString::number(edit)));
        const auto bundles = box.files("case/nodes").toStdMap();
        box.remove("case/nodes/" + std::max_element(bundles.begin(), bundles.end(), [](const auto& a, const auto& b) {
                                       return a.second.size() < b.second.size();
                                   })->first);
        const auto reader = box.open("case", "other");
        QCOMPARE(noticeCodes(*reader), {"arriving"});
        QCOMPARE(reader->snapshot()->count(Kind::Node), 88U);
        QCOMPARE(noticeCodes(*box.open("case", "fresh")), {"arriving"});
    }

    void aReplacedFileThatComesBackEmptyIsNoGap()
    {
        const Sandbox box;
        save(*box.create(), sketch("a"));
        const QString first = "case/nodes/" + box.files("case/nodes").firstKey();
        for (int time = 0; time < 2; ++time) {
            box.write(first, "");
            must(box.open()->restoreOwnWork());
        }
        const auto other = box.open("case", "other");
        QCOMPARE(ids(*other->snapshot()), "a");
        QCOMPARE(noticeCodes(*other), {});
    }

    void ourCutOrEmptiedBundlesAreReplaced()
    {
        const Sandbox box;
        save(*box.create(), sketch("a>b"));
        const QString nodes = "case/nodes/" + box.files("case/nodes").firstKey();
        box.write(nodes, box.read(nodes).chopped(20));
        box.write("case/edges/" + box.files("case/edges").firstKey(), "");
        const auto store = box.open();
        must(store->restoreOwnWork());
        QCOMPARE(noticeCodes(*store), {"restored"});
        const auto other = box.open("case", "other");
        QCOMPARE(ids(*other->snapshot(), Kind::Edge), "a>b");
        QCOMPARE(noticeCodes(*other), {});
    }

    void repairIsExactSparesOthersAndCanBeUndone()
    {
        const Sandbox box;
        const auto store = box.create();
        save(*store, sketch("a"));
        const QString theirs = "w0123456789abcdef.000001.jsonl";
        box.write("case/nodes/" + theirs, nodeLine(1, 10, "Ada") + nodeLine(2, 10, "Bo").replace("2026", "2999"));
        box.write("case/edges/" + theirs, edgeLine(3, 10, 1, 2));
        box.write("case/meta/deleted.jsonl", tombstoneLine(1, 11, "node"));
        box.write("case/meta/labels.json", R"({"node_labels":["Gone"]})");
        box.write("case/nodes/." + box.files("case/nodes").keys().filter(toQString(store->ownWriters()[0].text()))[0] +
                      ".1f.tmp",
                  "ours");
        box.write("case/nodes/" + theirs + ".67058564.partial", "theirs");
        box.write("case/meta/aux", "");
        const auto before = box.files("case");
        const QStringList unrepaired = {"future-clock", "refused-name", "temporary-file", "unregistered-writer",
                                        "version-1-file"};
        QStringList all = unrepaired + QStringList{"dangling-edges+", "stale-labels+", "temporary-file+"};
        all.sort();
        QCOMPARE(findingCodes(*store), all);
        QCOMPARE(box.files("case"), before);

        must(repairAsAStep(*store, must(store->check({})), {}));
        must(store->publish({}));
        QCOMPARE(findingCodes(*store), unrepaired);
        must(UndoLog(*store).take(UndoLog::Direction::Undo, *store, {}, OnClash::Ask));
        QCOMPARE(findingCodes(*store), all);
        for (const QString& name : before.keys())
            QCOMPARE(box.read("case/" + name), before[name]);

        box.write("case/nodes/.w0123456789abcdef.000002.jsonl.icloud", "stub");
        QVERIFY(findingCodes(*store).contains("dangling-edges"));
    }

    void compactingKeepsTheGraphAndIsRefusedWhenShared()
    {
        for (const int version : {2, 4}) {
            const Sandbox box;
            auto store = box.create("case", version);
            save(*store, sketch("a>b b>doomed"));
            setValue(*store, "a", "x", "'earlier'");
            setValue(*store, "a", "x", "'later'");
            const QString graph = dump(*removeNode(*store, "doomed").after);
            must(compactStore(*store));
            QCOMPARE(filesHolding(box, "", "earlier"), {});
            store = box.open();
            QCOMPARE(dump(*store->snapshot()), graph);
            QCOMPARE(findingCodes(*store), {});
            setValue(*store, "a", "x", "3");
            QCOMPARE(Conflicts::of(store->snapshot()).all.size(), 0U);
            save(*box.open("case", "other"), sketch("c"));
            QVERIFY(!compactStore(*store));
        }
    }

    void anErasureReachesEveryFileOfEveryDeviceThatAgrees()
    {
        for (const int version : {2, 4}) {
            const Sandbox box;
            auto ours = box.create("case", version);
            must(UndoLog(*ours).record({"Add SECRET", save(*ours, sketch("SECRET>b b>c")).stamp}));
            auto theirs = box.open("case", "other");
            setValue(*theirs, "SECRET", "note", "'SECRET too'", "Ben");
            theirs->keepSeen(SIZE_MAX);
            must(ours->refresh({}));
            ours->keepSeen(SIZE_MAX);
            const auto secondWindow = box.open();
            QCOMPARE(filesHolding(box, "devices/laptop", "SECRET").size(), 3);

            must(erasePermanently(*ours, ours->snapshot()->find(Kind::Node, "SECRET"), Name("Ana")));
            QVERIFY(!secondWindow->commit(sketch("d")));
            ours = box.open();
            ours->keepSeen(SIZE_MAX);
            QCOMPARE(filesHolding(box, "devices/laptop", "SECRET"), {});
            QCOMPARE(filesHolding(box, "case", "SECRET").size(), 1);
            EraseRequest request = eraseRequests(*ours->snapshot()).at(0);
            QVERIFY(request.isDoneOn(*ours->snapshot(), ours->ownWriters()));
            QVERIFY(request.awaitedWriters(*ours->snapshot()) == theirs->ownWriters());

            must(theirs->refresh({}));
            QVERIFY(!request.isDoneOn(*theirs->snapshot(), theirs->ownWriters()));
            must(answerEraseRequests(*theirs, Name("Ben")));
            for (const char* device : {"laptop", "other", "fresh"}) {
                const auto store = box.open("case", device);
                store->keepSeen(SIZE_MAX);
                QCOMPARE(ids(*store->snapshot(), Kind::Edge), "b>c");
                QCOMPARE(findingCodes(*store), {});
                QCOMPARE(Conflicts::of(store->snapshot()).all.size(), 0U);
                QVERIFY(eraseRequests(*store->snapshot()).at(0).awaitedWriters(*store->snapshot()).empty());
            }
            QCOMPARE(filesHolding(box, "", "SECRET"), {});
        }
    }

    void aCrashAtAnyStepOfErasingOrCompactingLosesNothingElse()
    {
        for (const bool erases : {true, false}) {
            for (int step = 0, struck = 1; struck; ++step) {
                const Sandbox box;
                save(*box.create(), sketch("SECRET>b b>c"));
                removeNode(*box.open(), "SECRET");
                FaultFileSystem files;
                Device device = box.device();
                device.files = &files;
                auto store = must(Store::open(box.path("case"), {device}));
                files.arm(Fault::Crash, step);
                std::ignore = erases ? erasePermanently(*store, store->snapshot()->find(Kind::Node, "SECRET"), {})
                                     : compactStore(*store);
                struck = files.hasStruck();
                files.losePower();

                store = box.open();
                QCOMPARE(ids(*store->snapshot(), Kind::Edge), "b>c");
                must(store->publish({}));
                const auto other = box.open("case", "other");
                QCOMPARE(ids(*other->snapshot(), Kind::Edge), "b>c");
                QCOMPARE(noticeCodes(*other), {});
            }
        }
    }

    void anArchiveHandsOverTheGraphWithoutItsPast()
    {
        const Sandbox box;
        const auto old = box.create();
        save(*old, sketch("a>b gone"));
        removeNode(*old, "gone");
        const auto fresh = must(archiveAndContinue(*old, box.path("next"), {box.device()}, {}));
        QCOMPARE(dump(*box.open("next", "other")->snapshot()), dump(*old->snapshot()));
        QCOMPARE(filesHolding(box, "next", "gone"), {});
        QCOMPARE(successorOf(*box.open("case", "other")->snapshot()), "next");
    }
};

SKEIN_TEST(UpkeepTest)

} // namespace skein::test

#include "upkeep_test.moc"
