#include "model/display/element_details.h"
#include "model/duplicates/merging.h"
#include "model/duplicates/suggestions.h"
#include "model/export/conversion.h"
#include "model/export/private_fields.h"
#include "model/history/conflicts.h"
#include "model/history/erasing.h"
#include "storage/formats.h"
#include "tests/support/imports.h"
#include "tests/support/put.h"

namespace skein::test {

class MergingTest : public QObject {
    Q_OBJECT

    static std::unique_ptr<Store> firms(const Sandbox& box, const QString& format = "folder")
    {
        auto store =
            must(Store::create(box.path("case"), {.device = box.device(), .format = format, .compression = "none"}));
        save(*store, lines("{'kind':'node','id':'a','labels':['Firm'],'props':{'name':'Hale Ltd','town':'Leith'}}\n"
                           "{'kind':'node','id':'b','labels':['Donor'],'props':{'name':'HALE "
                           "LIMITED','town':'Dover','vat':'informant'}}\n"
                           "{'kind':'node','id':'c','labels':['Donor'],'props':{'name':'Hale','town':'Dover'}}\n"
                           "{'kind':'node','id':'x','props':{'name':'Tide'}}\n"
                           "{'kind':'edge','id':'ax','type':'PAID','from':'a','to':'x','props':{'sum':1}}\n"
                           "{'kind':'edge','id':'bx','type':'PAID','from':'b','to':'x','props':{'sum':2}}\n"
                           "{'kind':'edge','id':'bc','type':'PAID','from':'b','to':'c','props':{'sum':3}}\n"
                           "{'kind':'edge','id':'bb','type':'PAID','from':'b','to':'b','props':{'sum':4}}\n"));
        return store;
    }
    static void write(Store& store, const Edit& edit)
    {
        must(store.commit(edit, {}, {}));
        must(store.publish({}));
    }
    static void merge(Store& store, const char* kept, const QString& others)
    {
        write(store, [&](const Snapshot& graph) {
            std::vector<Index> nodes;
            for (const QString& id : others.split(u'|'))
                nodes.push_back(graph.find(Kind::Node, id.toStdString()).index);
            return mergeNodes(graph, graph.find(Kind::Node, kept).index, nodes);
        });
    }
    static void takeOut(Store& store, const char* id)
    {
        write(store, [&](const Snapshot& graph) { return takeApart(graph, Uuid::forId(id)); });
    }
    static size_t suggestionCount(const Store& store) { return must(Suggestions::of(store.snapshot())).pairs.size(); }
    static void everyFormat()
    {
        QTest::addColumn<QString>("format");
        for (const StoreFormat& one : storeFormats())
            QTest::newRow(one.name) << one.name;
    }

private slots:
    void aMergeKeepsEverythingAndAnotherDeviceCanTakeItApart_data() { everyFormat(); }
    void aMergeKeepsEverythingAndAnotherDeviceCanTakeItApart()
    {
        QFETCH(QString, format);
        const Sandbox box;
        auto store = firms(box, format);
        const Change first = store->snapshot()->change(store->snapshot()->find(Kind::Node, "a"));
        const std::string before(first.content.packed());
        merge(*store, "a", "b|c");
        store.reset();
        store = box.open("case", "stranger");
        QCOMPARE(edgeList(*store->snapshot(), "sum"), "a>a:3 a>a:4 a>x:1 a>x:2");
        QVERIFY(valueOf(*store->snapshot(), "a", "other names").contains(R"("HALE LIMITED")"));
        QVERIFY(valueOf(*store->snapshot(), "a", "town").contains(R"(["Leith","Dover"])"));

        takeOut(*store, "b");
        QCOMPARE(edgeList(*store->snapshot(), "sum"), "a>x:1 b>a:3 b>b:4 b>x:2");
        QVERIFY(valueOf(*store->snapshot(), "a", "town").contains("Dover") &&
                valueOf(*store->snapshot(), "a", "vat").isEmpty());
        takeOut(*store, "c");
        const SnapshotPtr after = store->snapshot();
        QCOMPARE(edgeList(*after, "sum"), "a>x:1 b>b:4 b>c:3 b>x:2");
        QVERIFY(after->content(after->find(Kind::Node, "a")).isSameAs(ContentView(before)));
        QCOMPARE(valueOf(*after, "b", "vat"), R"("informant")");
    }

    void embeddingsComeBackWithoutTheHistory_data() { everyFormat(); }
    void embeddingsComeBackWithoutTheHistory()
    {
        QFETCH(QString, format);
        const Sandbox box;
        const auto first = firms(box);
        ChangeSet vectors;
        putVector(vectors, "a", "name", std::array{1.0F, 2.0F});
        putVector(vectors, "b", "name", std::array{3.0F, 4.0F});
        putVector(vectors, "b", "vat", std::array{5.0F, 6.0F});
        save(*first, std::move(vectors));
        merge(*first, "a", "b");

        const auto copy = box.createAs(format, "copy");
        save(*copy, presentElements(*first->snapshot()));
        const auto vectorOf = [&](const char* node, const char* property) {
            const SnapshotPtr graph = copy->snapshot();
            const ElementRef vector = graph->find(Kind::Vector, Change::vectorOf(Uuid::forId(node), Name(property)).id);
            return graph->isLive(vector) ? graph->content(vector).find(keys::value()).value_or(ValueView()).toVector()
                                         : std::vector<float>();
        };
        QCOMPARE(vectorOf("a", "vat"), (std::vector{5.0F, 6.0F}));
        takeOut(*copy, "b");
        QCOMPARE(vectorOf("a", "name"), (std::vector{1.0F, 2.0F}));
        QCOMPARE(vectorOf("b", "name"), (std::vector{3.0F, 4.0F}));
        QCOMPARE(vectorOf("b", "vat"), (std::vector{5.0F, 6.0F}));
        QVERIFY(vectorOf("a", "vat").empty());
    }

    void erasingANodeErasesWhatWasMergedIntoIt_data() { everyFormat(); }
    void erasingANodeErasesWhatWasMergedIntoIt()
    {
        QFETCH(QString, format);
        const Sandbox box;
        const auto store = firms(box, format);
        merge(*store, "c", "b");
        merge(*store, "a", "c");
        const Selection node = store->snapshot()->find(Kind::Node, "a");
        must(store->facts() ? excise(*store, node) : erasePermanently(*store, node, {}));
        for (const auto& [name, bytes] : box.files({}).toStdMap())
            QVERIFY2(!bytes.contains("informant"), qPrintable(name));
        QCOMPARE(ids(*box.open()->snapshot()), "x");
    }

    void aColleaguesLateEdgeFollowsTheMergeAndGoesBackWithIt()
    {
        const Sandbox box;
        const auto mine = firms(box);
        box.copy("case", "theirs");
        const auto theirs = box.open("theirs", "colleague");
        merge(*mine, "c", "b");
        merge(*mine, "a", "c");
        save(*theirs, lines("{'kind':'edge','id':'late','type':'PAID','from':'x','to':'b','props':{'sum':5}}\n"
                            "{'kind':'edge','id':'bx','type':'PAID','from':'b','to':'x','props':{'sum':20}}\n"));
        for (int round = 0; round < 3; ++round) {
            box.copy("case", "theirs");
            box.copy("theirs", "case");
            for (Store* store : {mine.get(), theirs.get()}) {
                must(store->refresh({}));
                must(rewriteLostEdits(*store));
                must(store->publish({}));
            }
        }
        for (const Store* store : {mine.get(), theirs.get()}) {
            QCOMPARE(edgeList(*store->snapshot(), "sum"), "a>a:3 a>a:4 a>x:1 a>x:20 x>a:5");
            QCOMPARE(Conflicts::of(store->snapshot()).all.size(), 0U);
        }
        takeOut(*theirs, "c");
        takeOut(*theirs, "b");
        QCOMPARE(edgeList(*theirs->snapshot(), "sum"), "a>x:1 b>b:4 b>c:3 b>x:20 x>b:5");
    }

    void aRejectedPairDoesNotReturnEvenThroughAMerge()
    {
        const Sandbox box;
        const auto store = firms(box);
        QCOMPARE(suggestionCount(*store), 3U);
        ChangeSet rejection;
        keepApart(rejection, Uuid::forId("c"), Uuid::forId("b"));
        save(*store, std::move(rejection));
        QCOMPARE(suggestionCount(*box.open("case", "colleague")), 2U);
        merge(*store, "a", "b");
        QCOMPARE(suggestionCount(*store), 0U);
    }

    void bothSourcesStayAndLaterImportsUseTheKeptNode()
    {
        const Sandbox box;
        const auto store = box.create();
        box.write("may.csv", "Source,Target\nHale Ltd,Tide\nHALE LIMITED,Green\n");
        box.write("june.csv", "Source,Target\nHALE LIMITED,Union\n");
        importFiles(box, *store, {"may.csv"});
        merge(*store, "Hale Ltd", "HALE LIMITED");
        importFiles(box, *store, {"june.csv", "may.csv"});
        const SnapshotPtr graph = store->snapshot();
        QCOMPARE(edgeList(*graph), "Hale Ltd>Green Hale Ltd>Tide Hale Ltd>Union");
        const QString sources = ElementDetails::of(*graph, graph->find(Kind::Node, "Hale Ltd")).provenance;
        QVERIFY2(sources.contains("row 2") &&
                     sources.contains("Merged with “HALE LIMITED”. Imported from “may.csv”, row 3"),
                 qPrintable(sources));

        ChangeSet mark;
        markPrivate(mark, keys::name(), true);
        QVERIFY(!Redaction(*graph).withholds(otherNamesKey()));
        QVERIFY(Redaction(*save(*store, std::move(mark)).after).withholds(otherNamesKey()));
    }
};

SKEIN_TEST(MergingTest)

} // namespace skein::test

#include "merging_test.moc"
