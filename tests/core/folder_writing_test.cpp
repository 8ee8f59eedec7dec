#include "tests/support/foreign_lines.h"
#include "tests/support/sandbox.h"

#include <thread>

namespace skein::test {

class FolderWritingTest : public QObject {
    Q_OBJECT

    static qsizetype writerCount(const Sandbox& box, const QString& store)
    {
        return box.files(store + "/meta/writers").size();
    }

private slots:
    void aFolderKeepsItsVersionExceptTheFirst_data()
    {
        QTest::addColumn<int>("version");
        QTest::addColumn<QString>("pattern");
        QTest::newRow("1") << 1 << R"(^[0-9a-f]{2}\.w[0-9a-f]{16}\.jsonl$)";
        QTest::newRow("2") << 2 << R"(^[0-9a-f]{2}\.w[0-9a-f]{16}\.jsonl$)";
        QTest::newRow("3") << 3 << R"(^[0-9a-f]{2}\.w[0-9a-f]{16}\.00000\d\.jsonl$)";
        QTest::newRow("4") << 4 << R"(^w[0-9a-f]{16}\.00000\d\.jsonl$)";
    }

    void aFolderKeepsItsVersionExceptTheFirst()
    {
        QFETCH(int, version);
        QFETCH(QString, pattern);
        const Sandbox box;
        box.create();
        box.write("case/graph.json",
                  box.read("case/graph.json").replace("version\": 4", "version\": " + QByteArray::number(version)));
        const auto store = box.open();
        save(*store, sketch("a>b b>c"));
        save(*store, lines("{'kind':'node','id':'a','delete':true}\n{'kind':'node','id':'b','props':{'n':1}}"));

        const auto other = box.open("case", "other");
        QCOMPARE(other->info().formatVersion, std::max(version, 2));
        QCOMPARE(ids(*other->snapshot(), Kind::Edge), "b>c");
        QCOMPARE(dump(*other->snapshot()), dump(*store->snapshot()));
        QCOMPARE(noticeCodes(*other), {});
        const QStringList names = box.files("case/nodes").keys();
        QCOMPARE(names.filter(QRegularExpression(pattern)), names);
    }

    void anEditBeatsARecordFromTheFuture()
    {
        const Sandbox box;
        box.create();
        box.write("case/nodes/00.jsonl", nodeLine(1, 10, "old").replace("2026", "2999"));
        save(*box.open(), lines("{'kind':'node','id':'" + foreignId(1) + "','props':{'name':'new'}}"));
        QCOMPARE(valueOf(*box.open("case", "other")->snapshot(), foreignId(1), "name"), R"("new")");
    }

    void aRefusedTransactionLeavesNothing()
    {
        const Sandbox box;
        const auto store = box.create();
        QVERIFY(!store->commit(
            lines("{'kind':'node','id':'a'}\n{'kind':'edge','id':'e','type':'T','from':'a','to':'nobody'}")));
        QCOMPARE(ids(*box.open()->snapshot()), "");
    }

    void twoProgramsShareOneDevice()
    {
        const Sandbox box;
        box.create();
        const auto addNodes = [&](const QString& prefix) {
            const auto store = box.open();
            for (int node = 0; node < 15; ++node)
                save(*store, sketch(prefix + QString::number(node)));
        };
        std::thread second(addNodes, "b");
        addNodes("a");
        second.join();
        QCOMPARE(box.open("case", "other")->snapshot()->count(Kind::Node), 30U);
        QCOMPARE(writerCount(box, "case"), 1);
    }

    void aMovedFolderKeepsItsWriterAndItsPendingEdits()
    {
        const Sandbox box;
        save(*box.create(), sketch("a"));
        must(box.open()->commit(sketch("b")));
        box.move("case", "moved");
        must(box.open("moved")->publish({}));
        QCOMPARE(ids(*box.open("moved", "other")->snapshot()), "a b");
        QCOMPARE(writerCount(box, "moved"), 1);
    }

    void aCopyStartsAfresh()
    {
        const Sandbox box;
        save(*box.create(), sketch("a"));
        must(box.open()->commit(sketch("b")));
        box.copy("case", "copy");
        save(*box.open("copy"), sketch("c"));
        QCOMPARE(ids(*box.open("copy")->snapshot()), "a c");
        QCOMPARE(ids(*box.open()->snapshot()), "a b");
        QCOMPARE(writerCount(box, "copy"), 2);
    }

    void anUnreachableOldPlaceWithPendingEditsIsAsked()
    {
        const Sandbox box;
        must(box.create("drive/case")->commit(sketch("a")));
        box.move("drive/case", "here");
        const auto asked = Store::open(box.path("here"), {box.device()});
        QVERIFY(!asked && asked.error().code == ErrorCode::MovedOrCopied);
        QCOMPARE(ids(*must(Store::open(box.path("here"), {box.device(), Relocation::Moved}))->snapshot()), "a");
    }

    void restoredOrClonedAppDataTakesANewWriterId_data()
    {
        QTest::addColumn<int>("version");
        QTest::addColumn<QString>("device");
        for (const int version : {2, 4}) {
            for (const char* device : {"laptop", "clone"})
                QTest::addRow("%s %d", device, version) << version << device;
        }
    }

    void restoredOrClonedAppDataTakesANewWriterId()
    {
        QFETCH(int, version);
        QFETCH(QString, device);
        const Sandbox box;
        save(*box.create("case", version), sketch("a"));
        box.copy("devices/laptop", "backup");
        save(*box.open(), sketch("b"));
        const auto before = box.files("case/nodes");
        box.remove("devices/laptop");
        box.copy("backup", "devices/" + device);

        save(*box.open("case", device), sketch("c"));
        QCOMPARE(ids(*box.open("case", "other")->snapshot()), "a b c");
        QCOMPARE(writerCount(box, "case"), 2);
        for (const QString& name : before.keys())
            QCOMPARE(box.read("case/nodes/" + name), before[name]);
    }

    void ourLinesReturnToARestoredFolder()
    {
        for (const int version : {2, 4}) {
            const Sandbox box;
            save(*box.create("case", version), sketch("a"));
            box.copy("case", "backup");
            save(*box.open(), lines("{'kind':'node','id':'a','props':{'n':2}}\n{'kind':'node','id':'b'}"));
            box.remove("case");
            box.copy("backup", "case");

            const auto store = box.open();
            QCOMPARE(ids(*store->snapshot()), "a b");
            QCOMPARE(noticeCodes(*store), {"missing"});
            must(store->restoreOwnWork());
            QCOMPARE(noticeCodes(*store), {"restored"});
            QCOMPARE(dump(*box.open("case", "other")->snapshot()), dump(*store->snapshot()));
        }
    }

    void nothingIsPublishedIntoAnEmptyMountPoint()
    {
        const Sandbox box;
        const auto store = box.create();
        box.move("case", "away");
        QDir().mkpath(box.path("case"));
        must(store->commit(sketch("a")));
        QVERIFY(!store->publish({}));
        QVERIFY(box.files("case").isEmpty());
        box.copy("away", "case");
        must(store->publish({}));
        QCOMPARE(ids(*box.open("case", "other")->snapshot()), "a");
    }

    void aDamagedJournalIsSetAsideAndReported()
    {
        const Sandbox box;
        auto store = box.create();
        save(*store, sketch("a"));
        must(store->commit(sketch("b")));
        const QString journal = store->info().appDataPath + "/journal";
        box.write(journal, box.read(journal).replace(8, 4, "oops"));

        store = box.open();
        QCOMPARE(noticeCodes(*store), {"app-data"});
        save(*store, sketch("c"));
        QCOMPARE(ids(*box.open("case", "other")->snapshot()), "a b c");
        QCOMPARE(box.files(store->info().appDataPath).keys().filter("journal.damaged").size(), 1);
    }
};

SKEIN_TEST(FolderWritingTest)

} // namespace skein::test

#include "folder_writing_test.moc"
