#include "sync/change_hint.h"
#include "sync/sync_roots.h"
#include "tests/support/fault_file_system.h"
#include "tests/support/foreign_lines.h"
#include "tests/support/sandbox.h"

namespace skein::test {

class CloudTest : public QObject {
    Q_OBJECT

    /// Flags every record file as Windows or macOS would, and counts the reads that would download one.
    struct EvictedFiles : FaultFileSystem {
        Result<std::vector<sync::DirectoryEntry>> list(const QString& directory) override
        {
            SKEIN_LET(entries, real().list(directory));
            for (auto& entry : entries)
                entry.isCloudOnly = entry.name.endsWith(u".jsonl");
            return entries;
        }

        Status read(const QString& path, qint64 offset, size_t length, std::string& out) override
        {
            downloads += path.endsWith(u".jsonl");
            return real().read(path, offset, length, out);
        }

        std::atomic<int> downloads = 0;
    };

private slots:
    void flaggedFilesAreReadOnlyOnRequest()
    {
        const Sandbox box;
        save(*box.create(), sketch("a>b"));
        EvictedFiles files;
        Device device = box.device("other");
        device.files = &files;
        const auto store = must(Store::open(box.path("case"), {device}));
        QCOMPARE(must(store->check({})).size(), 2U);
        QCOMPARE(noticeCodes(*store), {"cloud-only"});
        Progress cancelled;
        cancelled.cancel();
        QVERIFY(!store->download(cancelled));
        must(store->refresh({}));
        QCOMPARE(files.downloads, 0);

        must(store->download({}));
        QCOMPARE(ids(*store->snapshot(), Kind::Edge), "a>b");
        QCOMPARE(noticeCodes(*store), {});
    }

    void stubsAreReportedAndNeverWrittenBeside()
    {
        for (const QString stub : {".%1.icloud", "%1.nextcloud"}) {
            const Sandbox box;
            save(*box.create("case", 2), sketch("a"));
            const QString name = box.files("case/nodes").firstKey();
            box.remove("case/nodes/" + name);
            box.write("case/nodes/" + stub.arg(name), " ");
            const auto store = box.open();
            QCOMPARE(noticeCodes(*store), {"cloud-only"});
            QCOMPARE(store->notices()[0].path, "nodes/" + name);
            save(*store, lines("{'kind':'node','id':'a','props':{'x':1}}"));
            QVERIFY(!box.files("case/nodes").contains(name));
            QCOMPARE(valueOf(*box.open("case", "other")->snapshot(), "a", "x"), "1");
        }
    }

    void copiesSayWhatTheyAdd()
    {
        const Sandbox box;
        box.create();
        box.write("case/nodes/00.jsonl", nodeLine(1, 10, "a"));
        box.write("case/nodes (Selective Sync Conflict)/00.jsonl", nodeLine(1, 10, "a") + nodeLine(2, 10, "b"));
        box.write("case/graph.json..path1", box.read("case/graph.json"));
        box.move("case/graph.json", "case/graph.json..path2");
        box.copy("case", "case (1)");
        box.copy("case", "case-backup");
        QStringList told;
        for (const Notice& notice : box.open()->notices())
            told << notice.text();
        QCOMPARE(told.size(), 5);
        QCOMPARE(told.filter("00.jsonl: A conflict copy that adds 1 record").size(), 1);
        QCOMPARE(told.filter("../case (1)").size(), 1);
    }

    void mountsAndClientsAreRecognised()
    {
        const QByteArray mounts =
            "1 0 8:1 / / rw - ext4 /dev/sda1 rw\n2 1 0:5 / /mnt/my\\040cloud rw shared:1 - fuse.rclone remote: rw\n"
            "3 2 0:6 / /mnt/my\\040cloud/local rw - tmpfs none rw\n";
        QCOMPARE(sync::remoteMountOf("/mnt/my cloud/case", mounts), "rclone");
        QCOMPARE(sync::remoteMountOf("/mnt/my cloudy/case", mounts), "");
        QCOMPARE(sync::remoteMountOf("/mnt/my cloud/local/case", mounts), "");

        const Sandbox box;
        box.create("shared/team/case");
        box.write("shared/.stfolder/mark", "");
        box.write("shared/team/.sync_1a2b.db", "");
        QCOMPARE(sync::clientsOf(box.path("shared/team/case")).mid(0, 2), QStringList({"Nextcloud", "Syncthing"}));
    }

    void theHintIsQuietUntilSomethingHappens()
    {
        const Sandbox box;
        box.write("nodes/00.jsonl", "a");
        sync::ChangeHint hint;
        QVERIFY(hint.take({box.path("nodes")}));
        QVERIFY(!hint.take({box.path("nodes")}));
        box.write("nodes/01.jsonl", "b");
        QVERIFY(hint.take({box.path("nodes")}));
    }
};

SKEIN_TEST(CloudTest)

} // namespace skein::test

#include "cloud_test.moc"
