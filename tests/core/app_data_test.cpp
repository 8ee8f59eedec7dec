#include "model/editing/undo_log.h"
#include "model/history/held_only_here.h"
#include "model/history/moment.h"
#include "model/layout/layout_keeper.h"
#include "model/layout/pins.h"
#include "model/story/writing/draft_file.h"
#include "model/views/named_views.h"
#include "storage/device/app_data_upkeep.h"
#include "tests/support/sandbox.h"

#include <QDir>

namespace skein::test {

class AppDataTest : public QObject {
    Q_OBJECT

    static void addFormats()
    {
        QTest::addColumn<QString>("format");
        for (const char* format : {"folder", "fgraph", "crystal", "mgraph"})
            QTest::newRow(format) << format;
    }
    /// Returns its app data, which has a file of every usual kind.
    static QString useStore(const Sandbox& box, const QString& format)
    {
        const auto store = box.createAs(format);
        save(*store, sketch("a>b"));
        save(*box.open("case", "colleague"), sketch("c"));
        must(store->refresh({}));
        must(UndoLog(*store).record({"Rename", setValue(*store, "a", "name", "'Ada'").stamp}));
        for (const char* node : {"a", "b"}) {
            ChangeSet pin;
            addPin(pin, Uuid::forId(node), {1, 2});
            save(*store, std::move(pin));
        }
        QString problem;
        must(placementFor(*store, *store->snapshot(), problem, {}));
        store->keepSeen(SIZE_MAX);
        return store->info().appDataPath;
    }
    static Device nextWeek(Device device)
    {
        device.now = [] { return systemTime() + Micros(7) * 86'400'000'000; };
        return device;
    }

private slots:
    void othersAreKeptOut()
    {
#ifndef Q_OS_UNIX
        QSKIP("The user's data directory is private already.");
#endif
        const Sandbox box;
        const QString root = box.device().appDataRoot;
        const auto readable = QFile::ReadGroup | QFile::ExeGroup | QFile::ReadOther | QFile::ExeOther;
        QVERIFY(QDir().mkpath(root) && QFile::setPermissions(root, QFile::permissions(root) | readable));
        const QString appData = box.create()->info().appDataPath;
        QVERIFY(!(QFile::permissions(root) & readable));
        QVERIFY(!(QFile::permissions(appData) & readable));
    }

    void noDamageKeepsAStoreFromOpening_data() { addFormats(); }
    void noDamageKeepsAStoreFromOpening()
    {
        QFETCH(QString, format);
        const Sandbox box;
        const QString appData = useStore(box, format);
        const QString whole = dump(*box.open()->snapshot());
        const auto files = box.files(appData).toStdMap();
        for (const auto& [name, bytes] : files) {
            if (bytes.isEmpty())
                continue;
            QByteArray flipped = bytes;
            flipped[std::min<qsizetype>(bytes.size() / 3, 100)] ^= 0x55;
            const std::map<QString, QByteArray> harms = {{"emptied", {}},      {"halved", bytes.left(bytes.size() / 2)},
                                                         {"flipped", flipped}, {"noise", QByteArray(bytes.size(), 'x')},
                                                         {"gone", {}},         {"unreadable", {}}};
            for (const auto& [harm, damaged] : harms) {
                box.remove(parentOf(appData));
                for (const auto& [other, sound] : files) {
                    if (other != name || (harm != "gone" && harm != "unreadable"))
                        box.write(appData + u'/' + other, other == name ? damaged : sound);
                }
                if (harm == "unreadable")
                    QDir(appData).mkdir(name);
                const QString what = name + u' ' + harm + ": ";
                const auto store = Store::open(box.path("case"), {box.device()});
                QVERIFY2(store, qPrintable(what + (store ? QString() : store.error().text())));
                QCOMPARE(what + dump(*(*store)->snapshot()), what + whole);
                const auto edit = (*store)->commit(sketch("z"));
                QVERIFY2(edit || harm == "unreadable", qPrintable(what + (edit ? QString() : edit.error().text())));
            }
        }
    }

    void waitingEditsOutliveTheStateOfAnFgraphCopy()
    {
        for (const bool isGone : {false, true}) {
            const Sandbox box;
            const QString appData = useStore(box, "fgraph");
            must(box.open()->commit(sketch("waiting")));
            isGone ? box.remove(appData + "/copy.json") : box.write(appData + "/copy.json", "{");
            const auto store = box.open();
            QCOMPARE(noticeCodes(*store), QStringList{"app-data"});
            must(store->publish({}));
            QCOMPARE(ids(*box.open("case", "colleague")->snapshot()), "a b c waiting");
            QCOMPARE(noticeCodes(*box.open()), QStringList());
        }
    }

    void aDamagedFgraphCopyIsKept()
    {
        const Sandbox box;
        const QString appData = useStore(box, "fgraph");
        box.write(appData + u'/' + QDir(appData).entryList({"local-*.fgraph"}).first(), "what is left");
        QCOMPARE(noticeCodes(*box.open()), QStringList{"app-data"});
        QVERIFY(box.files(appData).values().contains("what is left"));
    }

    void withoutAppDataAStoreIsReadOnly_data() { addFormats(); }
    void withoutAppDataAStoreIsReadOnly()
    {
        QFETCH(QString, format);
        const Sandbox box;
        useStore(box, format);
        box.write("devices/broken", "not a directory");
        const auto store = box.open("case", "broken");
        QCOMPARE(ids(*store->snapshot()), "a b c");
        QCOMPARE(noticeCodes(*store), QStringList{"app-data"});
        QVERIFY(!store->commit(sketch("d")));
    }

    void onlyCachesAreTrimmed_data() { addFormats(); }
    void onlyCachesAreTrimmed()
    {
        QFETCH(QString, format);
        const Sandbox box;
        const QString appData = useStore(box, format);
        must(box.open()->commit(sketch("waiting")));
        box.write("devices/laptop/scratch-crashed/copy", "case");
        auto before = box.files(appData);
        trimAppData(box.device(), 0);
        trimAppData(nextWeek(box.device()));
        QCOMPARE(box.files(appData), before);
        QVERIFY(!QFile::exists(box.path("devices/laptop/scratch-crashed")));
        trimAppData(nextWeek(box.device()), 0);
        QCOMPARE(before.remove("positions"), 1);
        QCOMPARE(box.files(appData), before);
    }

    void aCopyThatWasOnlyReadIsACache()
    {
        const Sandbox box;
        useStore(box, "fgraph");
        const auto reader = box.open("case", "reader");
        reader->keepSeen(SIZE_MAX);
        trimAppData(nextWeek(box.device("reader")), 0);
        QCOMPARE(box.files(reader->info().appDataPath).keys().filter(".fgraph"), QStringList());
        must(reader->refresh({}));
        save(*reader, sketch("d"));
        QCOMPARE(ids(*box.open()->snapshot()), "a b c d");
    }

    void whatOnlyThisDeviceHoldsIsListed_data() { addFormats(); }
    void whatOnlyThisDeviceHoldsIsListed()
    {
        QFETCH(QString, format);
        const Sandbox box;
        useStore(box, format);
        const std::shared_ptr<Store> store = box.open();
        ChangeSet view;
        NamedView{NamedView::newId(), "Money"}.addTo(view);
        must(store->commit(std::move(view)));
        must(store->commit(nameVersionEdit(store, "Draft"), {}, {}));
        QStringList expected;
        if (format == "crystal" || format == "mgraph")
            expected << "History: 1 earlier version of a node or edge."
                     << "Named versions: “Draft”.";
        if (format != "folder")
            expected << "Views: “Money”."
                     << "3 pins, styles, filters and notes.";
        QCOMPARE(heldOnlyHere(*store, box.device()), expected << "The steps that Undo and Redo would take.");

        must(DraftFile(store->info().appDataPath).write({.text = "Not yet a version"}));
        QVERIFY(heldOnlyHere(*store, box.device()).filter("1 draft of a passage").size() == 1);

        must(store->commit(sketch("waiting")));
        box.move("case", "unplugged");
        const QStringList lines = heldOnlyHere(*store, box.device());
        QVERIFY(lines[0].startsWith("Perhaps the whole graph"));
        QCOMPARE(lines[1], "Edits that the store's own files lack: added 4 nodes and 1 edge.");
    }
};

SKEIN_TEST(AppDataTest)

} // namespace skein::test

#include "app_data_test.moc"
