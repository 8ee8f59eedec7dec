#include "model/display/element_details.h"
#include "model/editing/undo_log.h"
#include "model/history/conflicts.h"
#include "model/import/import_preview.h"

#include "model/editing/element_clip.h"
#include "model/table/table_column.h"
#include "tests/support/imports.h"

namespace skein::test {

class ImportTest : public QObject {
    Q_OBJECT

    using enum ImportChoices::Overlap;

    struct Case {
        Sandbox box;
        std::unique_ptr<Store> store = box.create();

        ImportReport import(const char* file, const QByteArray& text, ImportChoices::Overlap overlap = Add) const
        {
            box.write(file, text);
            return importFiles(box, *store, {file}, {overlap});
        }
        /// Rows of a payer, a payee and a sum, with spaces between the rows.
        ImportReport pay(const char* file, QByteArray rows, ImportChoices::Overlap overlap = Add) const
        {
            return import(file, "Source,Target,Sum\n" + rows.replace(' ', '\n'), overlap);
        }
        QString edges() const { return edgeList(*store->snapshot(), "Sum"); }
        /// Rewrites the edge with that sum.
        void editEdge(int sum, const std::function<void(Change&, Content&)>& edit) const
        {
            const SnapshotPtr graph = store->snapshot();
            ChangeSet pending;
            graph->forEachLive(Kind::Edge, [&](const Version& edge) {
                if (edge.content().find(Name("Sum")) != Value::integer(sum).view())
                    return;
                Change change = graph->change({Kind::Edge, edge.element});
                Content content(change.content);
                edit(change, content);
                change.deleted ? pending.add(change.asDeletion()) : pending.add(change, content);
            });
            save(*store, std::move(pending));
        }
        void undo() const { must(UndoLog(*store).take(UndoLog::Direction::Undo, *store, {}, OnClash::Ask)); }
    };

private slots:
    void theSameRowsChangeNothingHoweverTheyAreSaved()
    {
        const Case one;
        one.pay("a.csv", "a,b,1 a,b,1 b,c,2");
        const ImportReport again = one.import("renamed.csv", "SUM;To;From\n2,00;c;b\n1;b;a\n1;b;a\n");
        QVERIFY(again.changesNothing() && again.summary().startsWith("Nothing changed"));
        QCOMPARE(again.edgesAlreadyThere, 3U);
        QCOMPARE(one.edges(), "a>b:1 a>b:1 b>c:2");
    }

    void equalRowsOfAnotherFileAreFurtherEventsUnlessToldOtherwise_data()
    {
        QTest::addColumn<int>("overlap");
        QTest::addColumn<QString>("edges");
        QTest::newRow("add") << int(Add) << "a>b:1 a>b:1 a>b:1 b>c:2 c>d:3";
        QTest::newRow("only new") << int(AddNew) << "a>b:1 a>b:1 b>c:2 c>d:3";
        QTest::newRow("update") << int(Update) << "a>b:1 a>b:1 c>d:3";
    }
    void equalRowsOfAnotherFileAreFurtherEventsUnlessToldOtherwise()
    {
        QFETCH(int, overlap);
        const Case one;
        one.pay("january.csv", "a,b,1 b,c,2");
        const auto found = one.pay("february.csv", "c,d,3 a,b,1 a,b,1", ImportChoices::Overlap(overlap)).overlaps.at(0);
        QVERIFY(found.earlierFile == "january.csv" && found.shared == 1 && found.onlyInFile == 2 &&
                found.onlyInEarlier == 1);
        QTEST(one.edges(), "edges");
        QVERIFY(one.pay("february.csv", "c,d,3 a,b,1 a,b,1").changesNothing());
    }

    void aFileThatHasGrownAddsOnlyItsNewRows()
    {
        const Case one;
        one.pay("a.csv", "a,b,1 b,c,2");
        one.pay("b.csv", "c,d,3 a,b,1 b,c,2");
        QVERIFY(one.pay("a.csv", "a,b,1 b,c,2").changesNothing());
        one.pay("c.csv", "c,d,3", Update);
        QCOMPARE(one.edges(), "c>d:3");
        QCOMPARE(ids(*one.store->snapshot()), "c d");
    }

    void anUpdateKeepsEditsAndDeletions()
    {
        const Case one;
        one.pay("a.csv", "a,b,1 b,c,2 c,d,3 d,e,4 e,f,5 f,g,6");
        one.editEdge(1, [](Change&, Content& content) { content.set(Name("Sum"), Value::integer(11)); });
        one.editEdge(2, [](Change& edge, Content&) { edge.deleted = true; });
        one.editEdge(3, [](Change&, Content& content) { content.set(Name("note"), Value::text("check")); });
        removeNode(*one.store, "g");
        const ImportReport report = one.pay("a.csv", "x,y,9 a,b,1 b,c,2 e,f,5 f,g,6 a,g,7", Update);
        QCOMPARE(one.edges(), "a>b:11 c>d:3 e>f:5 x>y:9");
        QVERIFY(report.warnings.join(u' ').contains("stay deleted") &&
                report.warnings.join(u' ').contains("edited in the graph"));
        // What an update removed is not taken for a user's deletion.
        one.pay("a.csv", "x,y,9 a,b,1 b,c,2 d,e,4", Update);
        QCOMPARE(one.edges(), "a>b:11 c>d:3 d>e:4 x>y:9");
    }

    void rowsWithKeysAreUpdatedFieldByField()
    {
        const Case one;
        one.import("people.csv", "Id,Name,Town,Job\n1,Ada,Oslo,cook\n2,Bo,Rome,pilot\n3,Cy,Bern,judge\n");
        setValue(*one.store, "1", "Town", "'Bergen'");
        const auto values = [&] {
            const SnapshotPtr graph = one.store->snapshot();
            return valueOf(*graph, "1", "Town") + valueOf(*graph, "1", "Job") + valueOf(*graph, "2", "name") +
                   valueOf(*graph, "2", "Job");
        };
        QVERIFY(one.import("people.csv", "Id,Name,Town,Job\n1,Ada,Oslo,chef\n").warnings.last().contains("an update"));
        one.import("people.csv", "Id,Name,Town,Job\n2,Bob,Rome,\n1,Ada,Oslo,chef\n", Update);
        QCOMPARE(values(), R"("Bergen""chef""Bob")");
        one.import("people.csv", "Id,Name,Town,Job\n2,Bob,Rome,\n1,Ada,Paris,baker\n", Update);
        QCOMPARE(values(), R"("Bergen""baker""Bob")");
        QCOMPARE(ids(*one.store->snapshot()), "1 2");
    }

    void rowsNumberedAlikeInTwoFilesAreDifferentEdges()
    {
        const Case one;
        one.import("january.csv", "Id,Source,Target,Sum\n1,a,b,5\n");
        one.import("february.csv", "Id,Source,Target,Sum\n1,a,b,6\n");
        QCOMPARE(one.edges(), "a>b:5 a>b:6");
        QVERIFY(one.import("february.csv", "Id,Source,Target,Sum\n1,a,b,6\n").changesNothing());
        one.import("january.csv", "Id,Source,Target,Sum\n1,a,b,7\n", Update);
        QCOMPARE(one.edges(), "a>b:6 a>b:7");
    }

    void aPastedCopyIsNoPartOfTheImport()
    {
        const Case one;
        one.pay("a.csv", "a,b,1");
        const SnapshotPtr graph = one.store->snapshot();
        save(*one.store, must(pasteElements(*graph, clipElements(*graph, Selection::allOf(*graph), nullptr), {})));
        QVERIFY(one.pay("a.csv", "a,b,1", Update).changesNothing());
    }

    void newRowsFollowAMerge()
    {
        const Case one;
        one.pay("a.csv", "Ada,b,1 A.,c,2");
        one.editEdge(2, [](Change& edge, Content&) { edge.from = Uuid::forId("Ada"); });
        removeNode(*one.store, "A.");
        one.pay("a.csv", "Ada,b,1 A.,c,2 A.,d,3", Update);
        QCOMPARE(one.edges(), "Ada>b:1 Ada>c:2 Ada>d:3");
    }

    void anImportIsUndoneInOneStepAndCanBeMadeAgain()
    {
        const Case one;
        one.pay("a.csv", "a,b,1 b,c,2");
        one.pay("a.csv", "a,b,1 c,d,3", Update);
        one.undo();
        QCOMPARE(one.edges(), "a>b:1 b>c:2");
        one.pay("a.csv", "a,b,1 c,d,3", Update);
        QCOMPARE(one.edges(), "a>b:1 c>d:3");
        one.undo();
        one.undo();
        QCOMPARE(ids(*one.store->snapshot()), "");
        one.pay("a.csv", "a,b,1 b,c,2");
        QCOMPARE(one.edges(), "a>b:1 b>c:2");
    }

    void colleaguesWhoImportTheSameRowsGetOneGraphAndNoConflict()
    {
        const Case one;
        one.box.copy("case", "theirs");
        one.pay("mine.csv", "a,b,1 a,b,1 b,c,2");
        setValue(*one.store, "a", "name", "'Ada'");
        one.box.write("copy.csv", "Source,Target,Sum\nb,c,2\na,b,1\na,b,1\n");
        importFiles(one.box, *one.box.open("theirs", "colleague"), {"copy.csv"});
        one.box.copy("theirs", "case");
        must(one.store->refresh({}));
        must(rewriteLostEdits(*one.store));
        QCOMPARE(one.edges(), "a>b:1 a>b:1 b>c:2");
        QCOMPARE(valueOf(*one.store->snapshot(), "a", "name"), "\"Ada\"");
        QVERIFY(Conflicts::of(one.store->snapshot()).all.empty());
    }

    void provenanceIsShownButIsNoProperty()
    {
        const Case one;
        one.pay("in/ledger.csv", "a,b,1 b,c,2");
        const SnapshotPtr graph = one.store->snapshot();
        QCOMPARE(valueOf(*graph, "c", "$source") + valueOf(*graph, "c", "$row"), "\"ledger.csv\"3");
        const auto details = ElementDetails::of(*graph, Selection({graph->find(Kind::Node, "c").index}, {}));
        QVERIFY(details.provenance.contains("Imported from “ledger.csv”, row 3"));
        for (const PropertyRow& row : details.properties)
            QVERIFY(!row.key.text().starts_with('$'));
        for (const TableColumn& column : TableColumn::allFor(*graph, Kind::Edge))
            QVERIFY(!column.title().startsWith(u'$'));
    }

    void edgesImportedBeforeSourcesWereRecordedAreRecognised()
    {
        const Case one;
        save(*one.store, sketch("a b c"));
        const auto edge = [](const char* id, const char* rest) {
            return QStringLiteral("{'kind':'edge','id':'%1','type':'LINKS_TO',%2}\n").arg(id, rest);
        };
        const char* const fee = "'from':'b','to':'c','props':{'Fee':{'$decimal':'1.50'}}";
        save(*one.store, lines(edge("50c468cb-56cd-8f00-ab9c-313d379df552",
                                    "'from':'a','to':'b','props':{'Type':'owns','Id':7,'Fee':'€5.50','Date':45000}") +
                               edge("6b711409-b282-8097-8499-0b357e56b3f4", fee) +
                               edge("6f8094a2-bfbc-8828-a81a-36985adf4e3f", fee)));
        QVERIFY(one.import("a.csv", "Source,Target,Type,Id,Fee,Date\na,b,owns,7,€5.50,45000\n").changesNothing());
        QVERIFY(one.import("b.csv", "Source,Target,Fee\nb,c,1.50\nb,c,1.50\n").changesNothing());
        QVERIFY(!one.import("c.csv", "Source,Target,Type,Id,Fee,Date\na,b,owns,7,€5.60,45000\n").changesNothing());
    }

    void aPreviewIsTheDiffOfTheImport()
    {
        const Case one;
        one.pay("a.csv", "a,b,1 b,c,2");
        one.box.write("b.csv", "Source,Target,Sum\na,b,1\na,d,3\n");
        const SnapshotPtr before = one.store->snapshot();
        const ImportPreview preview = must(ImportPreview::of(before, readProposed(one.box, {"b.csv"}), {Update}));
        QCOMPARE(preview.diff->tally.text(), "Added 1 node and 1 edge; deleted 1 node and 1 edge");
        QCOMPARE(preview.excerpt->tally.text(), preview.diff->tally.text());
        importFiles(one.box, *one.store, {"b.csv"}, {Update});
        QCOMPARE(Diff::between(before, one.store->snapshot()).tally.text(), preview.diff->tally.text());
    }

    void everyStageCanBeCancelled()
    {
        const Case one;
        one.box.write("a.csv", "Source,Target\n" + QByteArray("a,b\n").repeated(10'000));
        const QStringList paths = {one.box.path("a.csv")};
        const auto sheets = must(readSheets(paths, Extent::Whole, {}));
        Progress progress;
        progress.cancel();
        QCOMPARE(readSheets(paths, Extent::Whole, {}, progress).error().code, ErrorCode::Cancelled);
        QCOMPARE(readImportFiles(paths, sheets, must(proposeMappings(sheets)), progress).error().code,
                 ErrorCode::Cancelled);
        QCOMPARE(ImportPlan::of(*one.store->snapshot(), readProposed(one.box, {"a.csv"}), {}, progress).error().code,
                 ErrorCode::Cancelled);
    }
};

SKEIN_TEST(ImportTest)

} // namespace skein::test

#include "import_test.moc"
