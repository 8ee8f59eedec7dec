#include "storage/exchange/tables/table_export.h"
#include "tests/gui/workbench.h"
#include "tests/support/imports.h"

#include <QComboBox>

#include <QLabel>
#include <QTabBar>

namespace skein::test {

class ImportWizardTest : public QObject {
    Q_OBJECT

    static void start(Workbench& bench, const QString& file, const QByteArray& text)
    {
        bench.box.write(file, text);
        bench.drop(file);
    }
    static QString textOf(const Workbench& bench, const char* label) { return bench.find<QLabel>(label).text(); }
    static bool canGoOn(const Workbench& bench) { return bench.find("accept").isEnabled(); }

private slots:
    void aRowIsMappedToSeveralNodesAndEdgesAndTheMappingUsedAgain()
    {
        Workbench bench;
        start(bench, "firms.csv", "Owner,Firm,Agent,Land\nAda,Hale,Lex,Malta\nBo,Hale,Lex,Malta\n");
        QTRY_COMPARE(textOf(bench, "sketchCaption"), "The first rows make 3 nodes and 2 edges");
        QVERIFY(bench.rows("importPreview").contains("Bo|Hale|Lex|Malta"));
        bench.press("Add an Edge");
        bench.choose("from1", "Firm");
        bench.choose("role3", "Property of Firm");
        bench.choose("role3", "Label of Firm");
        QTest::keyClicks(&bench.find("label0"), "Person");
        QTRY_COMPARE(textOf(bench, "sketchCaption"), "The first rows make 4 nodes and 4 edges");
        bench.press("Save Mapping…");
        bench.chooseFile("saveDialog", "firms.json");
        bench.press("Next");
        bench.press("Import");
        QTRY_COMPARE(edgeList(bench.graph()), "Ada>Hale Bo>Hale Hale>Lex Hale>Lex");
        QVERIFY(dump(bench.graph()).contains(R"("id":"Hale","labels":["Malta"])"));

        start(bench, "more.csv", "Land,Agent,Firm,Owner\nPeru,Max,Iris,Cy\n");
        QTRY_VERIFY(QFile::exists(bench.box.path("firms.json")));
        bench.press("Load Mapping…");
        bench.chooseFile("openDialog", "firms.json");
        QTRY_COMPARE(textOf(bench, "sketchCaption"), "The first rows make 3 nodes and 2 edges");
        bench.press("Next");
        bench.press("Import");
        QTRY_VERIFY(edgeList(bench.graph()).endsWith("Cy>Iris Hale>Lex Hale>Lex Iris>Max"));
        QVERIFY(dump(bench.graph()).contains(R"("id":"Cy","labels":["Person"])"));
    }

    void doubtsAboutSpellingAndDatesAreAskedWithExamples()
    {
        Workbench bench;
        start(bench, "old.csv", "Source;Target;Day\nZo\xeb;Bo;01/02/2024\n");
        QTRY_VERIFY(bench.dialogText("importDialog").contains("what does “01/02/2024” on line 2 mean?"));
        QCOMPARE(bench.find<QComboBox>("answers").currentText(), "Zoë (Western European)");
        bench.choose("answers", "Zoл");
        QTRY_VERIFY(bench.rows("importPreview").last().startsWith("Zoл"));
        QVERIFY(!canGoOn(bench));
        bench.press("2 January 2024");
        bench.press("Next");
        bench.press("Import");
        QTRY_COMPARE(edgeList(bench.graph(), "Day"), "Zoл>Bo:2024-01-02");
    }

    void whatLiesBeyondThePreviewSettlesADoubtAndMakesTheSizeKnown()
    {
        Workbench bench;
        start(bench, "long.csv",
              "Source,Target,Day\n" + QByteArray("a,b,01/02/2024\n").repeated(30'000) + "a,c,01/13/2024\n");
        bench.press("Next");
        QVERIFY(textOf(bench, "importSize").contains("about 12 MB"));
        QVERIFY(!bench.dialogText("importDialog").contains("kept as text"));
        bench.press("Cancel");
        QVERIFY(!bench.document().isOpen());
    }

    void aSimilarFileIsAskedAboutShownAsADiffAndUndoneInOneStep()
    {
        Workbench bench("x");
        start(bench, "may.csv", "Source,Target\na,b\nb,c\n");
        bench.press("Next");
        bench.press("Import");
        QTRY_COMPARE(ids(bench.graph()), "a b c x");
        bench.drop("may.csv");
        bench.press("Next");
        QTRY_VERIFY(textOf(bench, "importForecast").startsWith("Nothing will change"));
        bench.press("Cancel");

        start(bench, "june.csv", "Source,Target\na,b\nb,d\n");
        bench.press("Next");
        QTRY_VERIFY(bench.dialogText("importDialog").contains("shares 1 edge with “may.csv”"));
        QVERIFY(!canGoOn(bench));
        bench.press("It is a newer version: update the earlier import");
        QTRY_COMPARE(bench.rows("importChanges"), QStringList({"c", "d", "b → c", "b → d"}));
        QCOMPARE(ids(bench.graph()), "a b c x");
        bench.press("Import");
        QTRY_COMPARE(ids(bench.graph()), "a b d x");
        bench.trigger("edit.undo");
        QTRY_COMPARE(edgeList(bench.graph()), "a>b b>c");
    }

    void clashingIdsAreShownFirstAndKeptApart()
    {
        SKEIN_NEED_SHARED_DATA();
        Workbench bench;
        start(bench, "a.gexf", bench.box.read(sharedPath("inputs/08-append-a.gexf")));
        bench.press("Import");
        QTRY_COMPARE(ids(bench.graph()), "0 1");
        start(bench, "b.gexf", bench.box.read(sharedPath("inputs/08-append-b.gexf")));
        QTRY_VERIFY(bench.dialogText("importDialog").contains("“0” is “Hale Works” in the graph"));
        bench.press("Import");
        QTRY_COMPARE(bench.graph().count(Kind::Node), 4U);
        QCOMPARE(valueOf(bench.graph(), "0", "name"), "\"Hale Works\"");
    }

    void sheetsAreChosen()
    {
        Workbench bench;
        QByteArray book;
        must(writeXlsx(*save(*bench.box.create("source"), sketch("a>b c")).after, [&](std::string_view piece) {
            book.append(piece.data(), qsizetype(piece.size()));
            return Status();
        }));
        start(bench, "book.xlsx", book);
        QTRY_COMPARE(textOf(bench, "sketchCaption"), "The first rows make 3 nodes and 1 edge");
        QCOMPARE(bench.find<QTabBar>("sheets").tabText(1), "Edges");
        bench.press("Import this table");
        bench.press("Next");
        bench.press("Import");
        QTRY_COMPARE(ids(bench.graph()), "a b");
    }

    void theHeaderCanBeDeniedAndRejectedRowsSaved()
    {
        Workbench bench;
        start(bench, "rows.csv", "Ada,Bo\nCy,\nDi,Ed\n");
        QTRY_VERIFY(canGoOn(bench));
        bench.press("The first row names the columns");
        bench.press("Next");
        QTRY_COMPARE(textOf(bench, "importForecast"), "4 nodes and 2 edges will be added. 1 of 3 rows is rejected.");
        bench.press("Save Rejected Rows…");
        bench.chooseFile("saveDialog", "left.csv");
        QTRY_VERIFY(QFile::exists(bench.box.path("left.csv")));
        QVERIFY(bench.box.read("left.csv").contains("rows.csv,2,The row has no target"));
    }

    void aBadFileIsNamedAndCannotBeImported()
    {
        Workbench bench("a>b");
        for (const char* file : {"cut.xlsx", "cut.gexf"}) {
            start(bench, file, "<gexf>");
            QVERIFY(textOf(bench, "importProblem").contains(file));
            QVERIFY(!canGoOn(bench));
            bench.press("Cancel");
        }
    }

    void aStoresOwnFileOpensItAndAnyOtherIsImported()
    {
        Workbench bench;
        save(*bench.box.create(), sketch("a"));
        bench.drop("case/graph.json");
        QTRY_COMPARE(ids(bench.graph()), "a");
        start(bench, "entities.json", R"({"id":"p","schema":"Person","properties":{"name":["Ada"]}})");
        bench.press("Import");
        QTRY_COMPARE(ids(bench.graph()), "a p");
    }
};

SKEIN_TEST(ImportWizardTest)

} // namespace skein::test

#include "import_wizard_test.moc"
