#include "model/editing/undo_log.h"
#include "model/history/moment.h"

#include "model/layout/layout_keeper.h"
#include "model/layout/pins.h"
#include "model/layout/placement_file.h"
#include "model/views/named_views.h"
#include "storage/crystal_directory.h"
#include "tests/support/random_graph.h"
#include "tests/support/sandbox.h"

#include <QDir>

namespace skein::test {

/// Opens the stores in tests/kept, which released versions wrote. Its README says how to add a release's.
class KeptStoresTest : public QObject {
    Q_OBJECT

    static QString nameOfStore(const QString& format) { return format == u"fgraph" ? "store/case.fgraph" : "store"; }

    static ChangeSet firstElements()
    {
        return lines(
            "{'kind':'node','id':'ada','labels':['Person','Witness'],'props':{'name':'Ada','born':{'$date':'1815-12'},'"
            "age':36,'height':1.65,'alive':false,'aliases':{'$several':['A. L.','海']},'notes':'More than ten "
            "bytes,\\non two lines'}}\n"
            "{'kind':'node','id':'550e8400-e29b-41d4-a716-446655440000','labels':['Firm'],'props':{'name':'Mill','"
            "place':{'$geo':'59.9,10.7'},'site':{'$url':'https://"
            "mill.example'},'hash':{'$hash':'00ff'},'opens':{'$time':'09:30:00'},'worth':"
            "170141183460469231731687303715884105727,'logo':{'$bytes':'AAE='},'more':{'list':[1,null,'x']},'staff':{'$"
            "timed':[{'value':3,'start':'2018','end':'2019'}]}}}\n"
            "{'kind':'node','id':'bo','labels':['Person'],'props':{'name':'Bo'}}\n"
            "{'kind':'node','id':'gone','props':{'name':'Gone'}}\n"
            "{'kind':'edge','id':'pay','type':'PAID','from':'ada','to':'550e8400-e29b-41d4-a716-446655440000','props':{"
            "'sum':{'$decimal':'1200.50'},'at':{'$instant':'2018-06-30T12:00:00Z'},'took':{'$duration':'5'}}}\n"
            "{'kind':'edge','id':'knows','type':'KNOWS','from':'ada','to':'bo','props':{'$directed':false,'$weight':2."
            "5}}\n"
            "{'kind':'vector','id':'ada','property':'face','values':[0.5,-1.0]}\n");
    }

    static void write(const Sandbox& box, const QString& format)
    {
        const std::shared_ptr<Store> store = box.createAs(format, nameOfStore(format));
        const auto record = [&](const char* name, const Commit& commit) {
            must(UndoLog(*store).record({name, commit.stamp}));
        };
        // Crystal's first edit then goes to its snapshot, and the rest to its log.
        if (store->crystal())
            must(store->crystal()->setSettings({3600, 1024}));
        save(*store, firstElements(), "Ana");
        must(store->commit(nameVersionEdit(store, "First draft"), Name("Ana"), {}));
        must(store->publish({}));
        setValue(*box.open(nameOfStore(format), "colleague"), "bo", "name", "'Bodil'", "Ben");
        must(store->refresh({}));
        record("Delete", removeNode(*store, "gone", "Ana"));

        ChangeSet pin;
        addPin(pin, Uuid::forId("ada"), {10, 20});
        const NamedView money{NamedView::newId(), "Money"};
        money.addTo(pin);
        save(*store, std::move(pin));
        ChangeSet inView;
        addPin(inView, Uuid::forId("bo"), {-5, 7});
        setNotes(inView, "Follow the mill");
        save(*store, addressedTo(money.id, std::move(inView)));
        record("Add", must(store->commit(sketch("waiting"), Name("Ana"))));

        QString problem;
        must(placementFor(*store, *store->snapshot(), problem, {}));
        store->keepSeen(SIZE_MAX);
        const QString appData = store->info().appDataPath;
        box.write(appData + "/last-look", QByteArray::fromStdString(store->frontier(*store->snapshot()).toBytes()));
        box.write(appData + "/place.json",
                  box.read(appData + "/place.json").replace(box.path("").toUtf8(), "/unplugged"));
        box.move("devices/laptop", "app-data");
        box.remove("devices");
    }

    static void check(const Sandbox& box, const QString& format)
    {
        box.move("app-data", "devices/laptop");
        const auto store = must(Store::open(box.path(nameOfStore(format)), {box.device(), Relocation::Moved}));
        const SnapshotPtr graph = store->snapshot();
        QCOMPARE(noticeCodes(*store), QStringList());

        const std::vector<NamedVersion> versions = namedVersions(*graph);
        QCOMPARE(versions.size(), 1U);
        QCOMPARE(versions[0].name, "First draft");
        const auto model = box.create("model");
        save(*model, firstElements());
        QCOMPARE(comparable(*versions[0].moment.in(graph)), comparable(*model->snapshot()));
        setValue(*model, "bo", "name", "'Bodil'");
        removeNode(*model, "gone");
        save(*model, sketch("waiting"));
        QCOMPARE(comparable(*graph), comparable(*model->snapshot()));
        QCOMPARE(graph->origin(graph->version(graph->find(Kind::Node, "ada"))).author.text(), "Ana");
        QCOMPARE(graph->versionsOf(graph->find(Kind::Node, "bo")).size(), 2U);

        const std::vector<NamedView> views = NamedView::allOf(*graph);
        QCOMPARE(views.size(), 1U);
        QCOMPARE(views[0].name, "Money");
        const SnapshotPtr money = seenThrough(graph, views[0].id);
        QCOMPARE(notesOf(*money), "Follow the mill");
        QVERIFY((pinOf(*money, graph->find(Kind::Node, "bo").index) == Point{-5, 7}));
        QVERIFY((pinOf(*graph, graph->find(Kind::Node, "ada").index) == Point{10, 20}));

        const QString appData = store->info().appDataPath;
        QVERIFY(
            unplacedNodes(*graph, must(loadPlacement(FileSystem::real(), positionsPathIn(appData), *graph))).empty());
        const auto lastLook = Frontier::fromBytes(box.read(appData + "/last-look").toStdString());
        QVERIFY(lastLook && lastLook->isMetBy(*graph));
        if (store->crystal())
            QCOMPARE(store->crystal()->settings().flushSeconds, 3600);

        QVERIFY(store->hasUnpublished());
        must(store->publish({}));
        QCOMPARE(comparable(*box.open(nameOfStore(format), "stranger")->snapshot()), comparable(*graph));
        UndoLog undo(*store);
        for (const char* step : {"Add", "Delete"})
            QCOMPARE(must(undo.take(UndoLog::Direction::Undo, *store, Name("Ana"), OnClash::Ask, {})).name, step);
        QCOMPARE(ids(*store->snapshot()), "550e8400-e29b-41d4-a716-446655440000 ada bo gone");
    }

private slots:
    void aStoreWrittenNowOpensWhole_data()
    {
        QTest::addColumn<QString>("format");
        for (const char* format : {"folder", "fgraph", "crystal", "mgraph"})
            QTest::newRow(format) << format;
    }

    void aStoreWrittenNowOpensWhole()
    {
        QFETCH(QString, format);
        const Sandbox box;
        write(box, format);
        for (const auto& [name, bytes] : box.files("").toStdMap())
            QVERIFY2(!bytes.contains(box.path("").toUtf8()), qPrintable(name));
        if (const QString keptIn = qEnvironmentVariable("SKEIN_KEEP_STORES_IN"); !keptIn.isEmpty()) {
            const QString target = QDir(keptIn).absoluteFilePath(format);
            QVERIFY2(!QFile::exists(target), "A release's stores are never written again.");
            box.copy("", target);
        }
        check(box, format);
    }

    void aKeptStoreOpensWhole_data()
    {
        QTest::addColumn<QString>("path");
        const QDir kept(QFINDTESTDATA("../kept"));
        const QStringList releases = kept.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        QVERIFY(!releases.isEmpty());
        for (const QString& release : releases) {
            for (const char* format : {"folder", "fgraph", "crystal", "mgraph"})
                QTest::newRow(qPrintable(release + u' ' + format)) << kept.filePath(release + u'/' + format);
        }
    }

    void aKeptStoreOpensWhole()
    {
        QFETCH(QString, path);
        const Sandbox box;
        box.copy(path, box.path(""));
        check(box, fileNameOf(path));
    }
};

SKEIN_TEST(KeptStoresTest)

} // namespace skein::test

#include "kept_stores_test.moc"
