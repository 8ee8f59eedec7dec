#include "storage/fact_file.h"
#include "storage/fgraph/writing/transact.h"
#include "tests/gui/workbench.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTextBrowser>

namespace skein::test {

class FactFileTest : public QObject {
    Q_OBJECT

    static constexpr auto file = "cloud/harbour.fgraph";

    static void openSample(Workbench& bench)
    {
        bench.box.write(file, bench.box.read(sharedPath("stores/fgraph-harbour/harbour.fgraph")));
        bench.open(file);
    }
    static void select(const Workbench& bench, const char* node)
    {
        bench.document().select(bench.graph().find(Kind::Node, node));
    }
    static void pressAndReopen(const Workbench& bench, const QString& button)
    {
        const auto before = bench.document().store();
        bench.press(button);
        QTRY_VERIFY(bench.document().store() != before);
    }

private slots:
    void everyExampleRunsAndResultsGoOnTheCanvas()
    {
        SKEIN_NEED_SHARED_DATA()
        Workbench bench;
        openSample(bench);
        bench.trigger("show.query");
        auto& examples = bench.find<QComboBox>("queryExamples");
        QTRY_COMPARE(examples.count(), 7);
        for (int row = 1; row < examples.count(); ++row) {
            emit examples.activated(row);
            QTRY_VERIFY(bench.find<QLabel>("querySummary").text().contains("row"));
        }
        auto& text = bench.find<QPlainTextEdit>("queryText");
        text.setPlainText(R"({"find":["?a","?b"],"where":[["?a","company/parent","?b"]]})");
        bench.press("Run");
        QTRY_COMPARE(bench.rows("queryResults").size(), 3);
        bench.press("Show on the Canvas");
        QTRY_COMPARE(bench.document().selection().edges().size(), 3U);
        bench.press("Explain");
        QTRY_VERIFY(bench.rows("queryResults").join(u' ').contains("every fact of one attribute"));
        text.setPlainText("{");
        bench.press("Run");
        QVERIFY(bench.dialogText("queryMessage").contains("did not run"));
    }

    void schemaReasonsAndSimilarThingsAreShown()
    {
        SKEIN_NEED_SHARED_DATA()
        Workbench bench;
        openSample(bench);
        bench.trigger("show.schema");
        QTRY_VERIFY(bench.find<QTextBrowser>("schemaDetail").toPlainText().contains("ship/register-no"));
        select(bench, "ship:petrel");
        bench.trigger("facts.similar");
        QTRY_COMPARE(bench.rows("queryResults").size(), 1);
        bench.trigger("facts.why");
        bench.find("reasons");
        QVERIFY(
            bench.rows("reasons").filter("ship/owner").join(u' ').contains(QRegularExpression("ines.*bill of sale")));
    }

    void foldersHaveNoneOfIt()
    {
        const Workbench bench("a>b");
        QVERIFY(!bench.window->commands()["show.query"]->isEnabled());
        QVERIFY(!bench.isShowing("queryText"));
    }

    void aNewFileIsEditedUndoneAndFollowedLive()
    {
        Workbench bench;
        bench.trigger("file.new");
        bench.find<QComboBox>("storeFormat").setCurrentIndex(2);
        pressAndReopen(bench, "Create");
        bench.document().edit("Add", [](const Snapshot&) { return sketch("a>b"); });
        bench.settle();
        QTRY_VERIFY(!bench.document().store()->hasUnpublished());
        bench.restart();
        bench.open("My graph.fgraph");
        {
            fgraph::Database other(bench.box.path("My graph.fgraph"));
            fgraph::transact(other, fgraph::Json::object({{"id", "c"}, {"person/name", "C"}}));
            QTRY_COMPARE(ids(bench.graph()), "a b c");
        }
        bench.trigger("edit.undo");
        QTRY_COMPARE(ids(bench.graph()), "c");
        QTRY_VERIFY(!bench.document().store()->hasUnpublished());
        bench.trigger("facts.inPlace");
        pressAndReopen(bench, "It Is Not Synced");
        QVERIFY(bench.document().facts()->worksInPlace());
    }

    void aConflictCopyIsComparedAndMerged()
    {
        SKEIN_NEED_SHARED_DATA()
        Workbench bench;
        openSample(bench);
        bench.box.write("desk/harbour.fgraph", bench.box.read(file));
        save(*bench.box.open("desk/harbour.fgraph", "desk"), sketch("theirs"));
        bench.box.move("desk/harbour.fgraph", "cloud/harbour (conflicted copy).fgraph");
        QTRY_VERIFY(bench.banner("rivals").contains("Changed in two places"));
        bench.press("Compare");
        QTRY_VERIFY(bench.rows("differences").join(u' ').contains("theirs"));
        pressAndReopen(bench, "Merge");
        QCOMPARE(bench.graph().count(Kind::Node), 25U);
        QCOMPARE(bench.banner("rivals"), "");
    }

    void excisingSaysWhatGoesAndWhatSurvives()
    {
        SKEIN_NEED_SHARED_DATA()
        Workbench bench;
        openSample(bench);
        select(bench, "ship:petrel");
        bench.trigger("store.erase");
        QVERIFY(bench.dialogText("finalDialog").contains("The name in the file (“ship:petrel”) survives"));
        QVERIFY(bench.rows("excisedFacts").join(u' ').contains("transponder"));
        bench.press("I understand that this cannot be undone");
        pressAndReopen(bench, "Excise");
        QCOMPARE(bench.graph().count(Kind::Node), 23U);
        for (const QString& directory : {bench.box.path("cloud"), bench.document().info().appDataPath}) {
            for (const QByteArray& bytes : bench.box.files(directory))
                QVERIFY(!bytes.contains("transponder"));
        }
    }

    void backupsAndSnapshotsOpenAsTheSameGraph()
    {
        SKEIN_NEED_SHARED_DATA()
        Workbench bench;
        openSample(bench);
        const QString original = dump(bench.graph());
        bench.trigger("facts.backup");
        bench.chooseFile("saveDialog", "backup.fgraph");
        QTRY_VERIFY(QFile::exists(bench.box.path("backup.fgraph")));
        QCOMPARE(dump(*bench.box.open("backup.fgraph")->snapshot()), original);
        bench.trigger("facts.snapshot");
        bench.chooseFile("saveDialog", "saved.ndjson");
        QTRY_COMPARE(bench.box.read("saved.ndjson"),
                     bench.box.read(sharedPath("stores/fgraph-harbour/snapshot.ndjson")));
        bench.trigger("facts.restore");
        bench.chooseFile("openDialog", "saved.ndjson");
        bench.chooseFile("saveDialog", "restored.fgraph");
        QTRY_COMPARE(bench.document().info().name, "restored");
        QCOMPARE(dump(bench.graph()), original);
    }
};

SKEIN_TEST(FactFileTest)

} // namespace skein::test

#include "fact_file_test.moc"
