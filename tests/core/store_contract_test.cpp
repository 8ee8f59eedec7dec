#include "model/editing/undo_log.h"
#include "model/export/conversion.h"
#include "model/history/erasing.h"
#include "model/history/moment.h"
#include "model/history/timeline.h"
#include "storage/graph/graph_builder.h"
#include "tests/support/random_graph.h"
#include "tests/support/sandbox.h"

namespace skein::test {

/// What every format promises.
class StoreContractTest : public QObject {
    Q_OBJECT

    static QString format()
    {
        QFETCH_GLOBAL(QString, storeFormat);
        return storeFormat;
    }
    static std::unique_ptr<Store> create(const Sandbox& box) { return box.createAs(format(), "cloud/case"); }
    static std::unique_ptr<Store> open(const Sandbox& box, const QString& device = "laptop")
    {
        return box.open("cloud/case", device);
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("storeFormat");
        for (const StoreFormat& one : storeFormats())
            QTest::newRow(one.name) << one.name;
    }

    void creatingNeverOverwrites()
    {
        const Sandbox box;
        save(*create(box), sketch("a"));
        QCOMPARE(Store::create(box.path("cloud/case"), {.device = box.device(), .format = format()}).error().code,
                 ErrorCode::AlreadyExists);
        QCOMPARE(open(box)->info().format, format());
        QCOMPARE(ids(*open(box)->snapshot()), "a");
    }

    void aNewStoreInheritsNothingFromItsPlace()
    {
        const Sandbox box;
        must(create(box)->commit(sketch("waiting")));
        box.remove("cloud/case");
        create(box);
        QCOMPARE(open(box)->snapshot()->indexLimit(Kind::Node), 0U);
    }

    void aCommitIsDurableBeforeItIsPublished()
    {
        const Sandbox box;
        must(create(box)->commit(sketch("a>b")));
        const auto again = open(box);
        QCOMPARE(ids(*again->snapshot()), "a b");
        QVERIFY(again->hasUnpublished());
        must(again->publish({}));
        QVERIFY(!again->hasUnpublished());
        QCOMPARE(ids(*open(box, "desk")->snapshot()), "a b");
    }

    void aBadTransactionChangesNothingAndADeletionCascades()
    {
        const Sandbox box;
        const auto store = create(box);
        save(*store, sketch("a>b b>c c>c"));
        QVERIFY(!store->commit(
            lines("{'kind':'node','id':'d'}\n{'kind':'edge','id':'e','type':'T','from':'d','to':'nobody'}")));
        QVERIFY(must(store->commit(sketch("a"))).written.isEmpty());
        removeNode(*store, "b");
        const SnapshotPtr seen = open(box, "desk")->snapshot();
        QCOMPARE(ids(*seen), "a c");
        QCOMPARE(seen->count(Kind::Edge), 1U);
        QCOMPARE(seen->danglingCount(), 0U);
    }

    void randomEditsReadBackEverywhere()
    {
        for (unsigned seed = 1; seed <= unsigned(std::max(3, qEnvironmentVariableIntValue("SKEIN_SEEDS"))); ++seed) {
            const Sandbox box;
            const std::array stores{create(box), open(box, "desk")};
            RandomEdits edits(seed);
            GraphBuilder model;
            for (int turn = 0; turn < 12; ++turn) {
                Store& writer = *stores.at(turn / 3 % 2);
                ChangeSet changes = edits.next(*model.snapshot(), 6);
                ChangeSet wished;
                for (const Change& change : changes.changes())
                    wished.add(change);
                must(wished.resolveAgainst(*model.snapshot()));
                for (const Change& change : wished.changes())
                    model.add({change, turn, 0, {}, {}});
                must(writer.commit(std::move(changes)));
                if (turn % 3 == 0)
                    continue;
                must(writer.publish({}));
                for (const auto& store : stores) {
                    must(store->refresh({}));
                    QCOMPARE(comparable(*store->snapshot()), comparable(*model.snapshot()));
                }
            }
            for (const char* device : {"laptop", "newcomer"})
                QCOMPARE(comparable(*open(box, device)->snapshot()), comparable(*model.snapshot()));
            QCOMPARE(noticeCodes(*stores[0]), QStringList());
        }
    }

    void historyUndoAndNamedVersionsOutlastClosing()
    {
        const Sandbox box;
        {
            const std::shared_ptr store = create(box);
            save(*store, sketch("a>b"), "Ana");
            must(store->commit(nameVersionEdit(store, "First"), {}, {}));
            must(UndoLog(*store).record({"Delete", removeNode(*store, "a", "Ben").stamp}));
        }
        const auto store = open(box);
        const SnapshotPtr graph = store->snapshot();
        const Timeline timeline = Timeline::of(graph, Timeline::Bursts::Apart);
        QCOMPARE(timeline.revisions().size(), 2U);
        QCOMPARE(timeline.revisions()[1].author.text(), "Ben");
        QCOMPARE(ids(*Moment::at(timeline.revisions()[0].stamp).in(graph)), "a b");
        QCOMPARE(ids(*must(Moment::parse(*graph, "First")).in(graph)), "a b");
        must(UndoLog(*store).take(UndoLog::Direction::Undo, *store, {}, OnClash::Ask));
        must(store->publish({}));
        QCOMPARE(open(box, "desk")->snapshot()->count(Kind::Edge), 1U);
    }

    void twoProcessesShareOneDevice()
    {
        const Sandbox box;
        const auto window = create(box);
        const auto command = open(box);
        must(window->commit(sketch("a")));
        save(*command, sketch("b"));
        save(*window, sketch("c"));
        QCOMPARE(ids(*open(box, "desk")->snapshot()), "a b c");
        QCOMPARE(Timeline::of(open(box)->snapshot(), Timeline::Bursts::Apart).revisions().size(), 3U);
    }

    void lookingChangesNothing()
    {
        const Sandbox box;
        save(*create(box), sketch("a>b"));
        const auto before = box.files("cloud");
        const auto store = open(box, "desk");
        store->keepSeen(SIZE_MAX);
        must(store->refresh({}));
        must(store->publish({}));
        for (const Notice& finding : must(store->check({})))
            QCOMPARE(finding.kind().severity, Severity::Note);
        QCOMPARE(box.files("cloud"), before);
    }

    void aMovedStoreKeepsItsWaitingEditsAndACopyHasNone()
    {
        const Sandbox box;
        save(*create(box), sketch("a"));
        must(open(box)->commit(sketch("b")));
        box.copy("cloud", "copy");
        QCOMPARE(ids(*box.open("copy/case")->snapshot()), "a");
        box.write("cloud/other.txt", "so that the folder is not taken for an unmounted drive");
        box.move("cloud/case", "moved/case");
        QCOMPARE(ids(*must(Store::open(box.path("moved/case"), {box.device(), Relocation::Moved}))->snapshot()), "a b");
    }

    void erasingLeavesNoByte()
    {
        const Sandbox box;
        const auto store = must(
            Store::create(box.path("cloud/case"), {.device = box.device(), .format = format(), .compression = "none"}));
        save(*store, sketch("a>b"));
        setValue(*store, "a", "secret", "'the informant lives here'");
        const Selection node = store->snapshot()->find(Kind::Node, "a");
        must(store->facts() ? excise(*store, node) : erasePermanently(*store, node, {}));
        for (const QByteArray& bytes : box.files({}))
            QVERIFY(!bytes.contains("informant"));
        QCOMPARE(ids(*open(box)->snapshot()), "b");
    }

    void randomGraphsComeBackFromEveryFormat()
    {
        for (unsigned seed = 1; seed <= unsigned(std::max(2, qEnvironmentVariableIntValue("SKEIN_SEEDS"))); ++seed) {
            const Sandbox box;
            const auto source = create(box);
            save(*source, RandomEdits(seed).next(*source->snapshot(), 60));
            const auto convert = [&](Store& from, const QString& to, const QString& path) {
                const Conversion conversion = must(Conversion::plan(from, to));
                must(conversion.losses().isEmpty() ? Status()
                                                   : Error{ErrorCode::Unsupported, conversion.losses().first()});
                must(conversion.write(box.path(path), {box.device()}, {}));
                return box.open(path, "stranger");
            };
            for (const StoreFormat& other : storeFormats()) {
                const auto back =
                    convert(*convert(*source, other.name, other.name), format(), QString("back-") + other.name);
                QCOMPARE(comparable(*back->snapshot(), false), comparable(*source->snapshot(), false));
            }
        }
    }

    void whatAFormatCannotHoldIsListedAndLeftOut()
    {
        const Sandbox box;
        const auto source = box.createAs("mgraph");
        save(*source, lines("{'kind':'node','id':'skein:property:x'}\n{'kind':'node','id':'a','props':{'n':1,'long':'" +
                            QString(1'100'000, u'x') +
                            "'}}\n"
                            "{'kind':'vector','id':'a','property':'Not a folder','values':[1]}"));
        const Conversion conversion = must(Conversion::plan(*source, format()));
        const QMap<QString, QString> named = {
            {"folder", "Not a folder"}, {"fgraph", "“long”"}, {"crystal", "skein:property:x"}};
        QCOMPARE(conversion.losses().size(), named.count(format()));
        QVERIFY(conversion.losses().join(u' ').contains(named.value(format())));
        QCOMPARE(valueOf(*must(conversion.write(box.path("new"), {box.device()}, {}))->snapshot(), "a", "n"), "1");
    }
};

SKEIN_TEST(StoreContractTest)

} // namespace skein::test

#include "store_contract_test.moc"
