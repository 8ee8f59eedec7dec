#include "model/editing/undo_log.h"
#include "model/history/erasing.h"
#include "model/history/moment.h"
#include "storage/fact_file.h"
#include "storage/fgraph/writing/transact.h"
#include "storage/rivals.h"
#include "tests/support/sandbox.h"

namespace skein::test {

class FactStoreTest : public QObject {
    Q_OBJECT

    static constexpr auto file = "cloud/case.fgraph";

    static std::unique_ptr<Store> create(const Sandbox& box)
    {
        return must(Store::create(box.path(file), {.device = box.device(), .format = "fgraph"}));
    }
    static QStringList filesHolding(const Sandbox& box, const char* word)
    {
        QStringList found;
        for (const QString& directory : {QString("cloud"), QString("devices/laptop")}) {
            for (const auto& [name, bytes] : box.files(directory).toStdMap()) {
                if (bytes.contains(word))
                    found << name;
            }
        }
        return found;
    }

private slots:
    void excisedValuesAreNowhereAndStayGone_data()
    {
        QTest::addColumn<bool>("inPlace");
        QTest::newRow("on a copy") << false;
        QTest::newRow("in place") << true;
    }

    void excisedValuesAreNowhereAndStayGone()
    {
        QFETCH(bool, inPlace);
        const Sandbox box;
        auto store = create(box);
        must(store->facts()->setWorksInPlace(inPlace));
        save(*store, sketch("a>b b>c"));
        save(*store, lines("{'kind':'edge','id':'paid','type':'PAID','from':'c','to':'a','props':{'for':'zanzibar'}}"));
        setValue(*store, "a", "note", "'zanzibar " + QString(9000, u'x') + " zanzibar'");
        must(UndoLog(*store).record({"Rename to zanzibar", setValue(*store, "a", "name", "'zanzibar'").stamp}));
        setValue(*store, "a", "name", "'other'");
        box.write("desk/case.fgraph", box.read(file));
        QVERIFY(!filesHolding(box, "zanzibar").isEmpty());

        must(excise(*store, store->snapshot()->find(Kind::Node, "a")));
        QCOMPARE(filesHolding(box, "zanzibar"), QStringList());
        store = box.open(file);
        QCOMPARE(ids(*store->snapshot()), "b c");
        QCOMPARE(store->snapshot()->count(Kind::Edge), 1U);

        const auto desk = box.open("desk/case.fgraph", "desk");
        setValue(*desk, "a", "alias", "'zanzibar again'");
        save(*desk, sketch("d"));
        box.write("cloud/case (conflicted copy).fgraph", box.read("desk/case.fgraph"));
        must(store->rivals()->mergeRivals({}));
        box.remove("cloud/case (conflicted copy).fgraph");
        store = box.open(file);
        QCOMPARE(ids(*store->snapshot()), "b c d");
        QCOMPARE(filesHolding(box, "zanzibar"), QStringList());
        QCOMPARE(must(store->check({})).size(), 0U);
    }

    void aColleaguesExcisionWinsOverOurOlderCopy()
    {
        const Sandbox box;
        auto store = create(box);
        save(*store, sketch("zanzibar>b"));
        box.write("desk/case.fgraph", box.read(file));
        const auto desk = box.open("desk/case.fgraph", "desk");
        must(excise(*desk, desk->snapshot()->find(Kind::Node, "zanzibar")));
        save(*store, sketch("c"));
        box.write(file, box.read("desk/case.fgraph"));
        must(store->rivals()->mergeRivals({}));
        store = box.open(file);
        QCOMPARE(ids(*store->snapshot()), "b c");
        QCOMPARE(filesHolding(box, "zanzibar"), QStringList());
    }

    void anotherProgramsCommitsArriveWhileItHasTheFileOpen()
    {
        const Sandbox box;
        const auto store = create(box);
        fgraph::Database other(box.path(file));
        for (const char* name : {"a", "b"}) {
            fgraph::transact(other, fgraph::Json::object({{"id", name}, {"person/name", name}}));
            must(store->refresh({}));
            QVERIFY(ids(*store->snapshot()).endsWith(name));
        }
        QCOMPARE(noticeCodes(*store), QStringList());
    }

    void aFactOfSomethingUnregisteredIsRefused_data()
    {
        QTest::addColumn<QString>("damage");
        QTest::newRow("entity") << "DELETE FROM fgraph_ids WHERE name='a'";
        QTest::newRow("target") << "DELETE FROM fgraph_ids WHERE name='b'";
        QTest::newRow("attribute") << "DELETE FROM fgraph_ids WHERE name='p/knows'";
        QTest::newRow("nameless") << "UPDATE fgraph_ids SET name=NULL,gid=randomblob(16) WHERE name='p/knows'";
    }

    void aFactOfSomethingUnregisteredIsRefused()
    {
        QFETCH(QString, damage);
        const Sandbox box;
        create(box);
        {
            fgraph::Database other(box.path(file));
            fgraph::transact(other, fgraph::Json::parse(R"({"id":"a","p/knows":{"ref":"b"}})"));
            other.sql().runScript(damage.toStdString());
        }
        const auto store = Store::open(box.path(file), {box.device("desk")});
        QVERIFY(!store && store.error().text().contains("case.fgraph") && store.error().message.contains("lacks"));
    }

    void oddlyNamedEdgesAndVectorsHaveATypeAndCanBeDeleted()
    {
        const Sandbox box;
        create(box);
        {
            fgraph::Database other(box.path(file));
            fgraph::transact(other, fgraph::Json::parse(R"([
                {"id":"a","skein.ref/x.":{"ref":"b"},"skein.vector/x.":{"vector":[1.0]}},
                {"skein/from":{"ref":"b"},"skein/to":{"ref":"a"}},
                {"id":"e","skein/type":"","skein/from":{"ref":"a"},"skein/to":{"ref":"b"}}])"));
        }
        const auto store = box.open(file);
        const SnapshotPtr graph = store->snapshot();
        QCOMPARE(graph->count(Kind::Edge) + graph->count(Kind::Vector), 4U);
        ChangeSet deletions;
        for (const Kind kind : {Kind::Edge, Kind::Vector}) {
            graph->forEachLive(kind, [&](const Version& version) {
                QVERIFY(!version.type().isEmpty());
                deletions.add(graph->change({kind, version.element}).asDeletion());
            });
        }
        const SnapshotPtr after = save(*store, std::move(deletions)).after;
        QCOMPARE(after->count(Kind::Edge) + after->count(Kind::Vector), 0U);
    }

    void damagedPagesStopAnEditInPlace()
    {
        const Sandbox box;
        auto store = create(box);
        must(store->facts()->setWorksInPlace(true));
        save(*store, sketch("a>b"));
        // Neither opening nor adding a node reads this index.
        qsizetype start = 0;
        {
            fgraph::Database database(box.path(file));
            start = (database.sql().number("SELECT rootpage FROM sqlite_schema WHERE name='fgraph_vaet'") - 1) *
                    database.sql().number("PRAGMA page_size");
        }
        QByteArray damaged = box.read(file);
        damaged[start] = '\x7f';
        box.write(file, damaged);

        store = box.open(file);
        const auto commit = store->commit(sketch("c"), {}, {});
        QVERIFY(!commit && commit.error().message.contains("pages are damaged"));
        QCOMPARE(box.read(file), damaged);
    }

    void publishingKeepsTheCopyInUse()
    {
        const Sandbox box;
        const auto store = create(box);
        const auto copies = [&] { return QDir(store->info().appDataPath).entryList({"*.fgraph"}); };
        const QStringList before = copies();
        save(*store, sketch("a>b"));
        QCOMPARE(copies(), before);
        QCOMPARE(ids(*box.open(file, "desk")->snapshot()), "a b");
    }

    void choosingTheirVersionKeepsOursAside()
    {
        const Sandbox box;
        auto store = create(box);
        box.write("desk/case.fgraph", box.read(file));
        save(*box.open("desk/case.fgraph", "desk"), sketch("theirs"));
        save(*store, sketch("zanzibar"));
        box.write(file, box.read("desk/case.fgraph"));
        must(store->refresh({}));
        QCOMPARE(ids(*must(store->rivals()->graphOfRival("case.fgraph"))), "theirs");
        must(store->rivals()->adoptRival("case.fgraph"));
        store = box.open(file);
        QCOMPARE(ids(*store->snapshot()), "theirs");
        QCOMPARE(noticeCodes(*store), QStringList());
        QCOMPARE(filesHolding(box, "zanzibar").filter("set-aside").size(), 1);
    }

    void undoAndNamedVersionsOutliveAColleaguesMerge()
    {
        const Sandbox box;
        auto store = create(box);
        save(*store, sketch("base"));
        box.write("desk/case.fgraph", box.read(file));
        const auto desk = box.open("desk/case.fgraph", "desk");
        save(*desk, sketch("theirs"));
        must(UndoLog(*store).record({"Add", save(*store, sketch("ours")).stamp}));
        const std::shared_ptr<Store> naming = box.open(file);
        must(naming->commit(nameVersionEdit(naming, "draft"), {}, {}));
        must(naming->publish({}));
        box.write("desk/case.fgraph", box.read(file));
        must(desk->rivals()->mergeRivals({}));
        box.write(file, box.read("desk/case.fgraph"));

        store = box.open(file);
        QCOMPARE(ids(*store->snapshot()), "base ours theirs");
        QCOMPARE(ids(*must(Moment::parse(*store->snapshot(), "draft")).in(store->snapshot())), "base ours");
        QCOMPARE(ids(*must(UndoLog(*store).take(UndoLog::Direction::Undo, *store, {}, OnClash::Ask)).commit.after),
                 "base theirs");
    }
};

SKEIN_TEST(FactStoreTest)

} // namespace skein::test

#include "fact_store_test.moc"
