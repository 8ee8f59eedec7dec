#include "model/history/erasing.h"
#include "tests/gui/workbench.h"
#include "tests/support/foreign_lines.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QSettings>
#include <QTextBrowser>

namespace skein::test {

class HealthTest : public QObject {
    Q_OBJECT

    static QString light(const Workbench& bench) { return bench.find<QAbstractButton>("syncLight").text(); }
    static QString report(const Workbench& bench) { return bench.find<QTextBrowser>("syncReport").toPlainText(); }

    static void confirm(const Workbench& bench, const QString& verb)
    {
        bench.press("I understand that this cannot be undone");
        const auto before = bench.document().store();
        bench.press(verb);
        QTRY_VERIFY(bench.document().store() != before);
    }

private slots:
    void theLightAndThePanelFollowTheFolder()
    {
        Workbench bench("a>b");
        QCOMPARE(light(bench), "Up to date");
        bench.find<QAbstractButton>("syncLight").click();
        QTRY_VERIFY(report(bench).contains("Ben\nLast wrote"));
        bench.box.write("case/edges/00.jsonl", edgeLine(3, 10, 1, 2));
        QTRY_COMPARE(light(bench), "Arriving");
        bench.box.write("case/nodes/.00.jsonl.icloud", "stub");
        QTRY_COMPARE(light(bench), "Incomplete");
        QVERIFY(report(bench).contains("nodes/00.jsonl\nThis file is only in the cloud"));
        bench.box.remove("case/nodes/.00.jsonl.icloud");
        bench.box.write("case/nodes/00.jsonl", nodeLine(1, 10, "x") + nodeLine(2, 10, "y"));
        QTRY_COMPARE(light(bench), "Up to date");

        Job::waitForAll(std::chrono::seconds(5));
        bench.box.write("case/nodes/00.jsonl", nodeLine(1, 10, "x"));
        QTRY_COMPARE(light(bench), "Incomplete");
        QCOMPARE(bench.graph().count(Kind::Node), 4U);
        bench.press("Put Lost Records Back");
        QTRY_COMPARE(light(bench), "Up to date");
    }

    void ourDeletedFileIsRaisedAndPutBack()
    {
        Workbench bench("a");
        const auto before = bench.box.files("case/nodes");
        save(*bench.document().store(), sketch("b"));
        for (const QString& name : bench.box.files("case/nodes").keys()) {
            if (!before.contains(name))
                bench.box.remove("case/nodes/" + name);
        }
        QTRY_VERIFY(bench.banner("notices").contains("has been put back"));
        QCOMPARE(ids(*bench.colleague()->snapshot()), "a b");
    }

    void theDoctorExplainsRepairsAndIsUndone()
    {
        Workbench bench("a");
        bench.box.write("case/meta/labels.json", R"({"node_labels":["Gone"]})");
        bench.box.write("case/nodes/w0123456789abcdef.000001.jsonl", "junk\n");
        bench.trigger("store.doctor");
        QTRY_COMPARE(bench.rows("findings"), QStringList({"1 warning", "A line that is no record", "2 notes",
                                                          "Unknown writer", "The list of labels is out of date"}));
        QVERIFY(bench.find<QTextBrowser>("findingDetail").toPlainText().contains("000001.jsonl, line 1"));
        bench.press("Save Report…");
        bench.find<QLineEdit>("fileNameEdit").setText(bench.box.path("doctor"));
        bench.press("Save");
        QTRY_VERIFY(bench.box.read("doctor.html").contains("Unknown writer"));

        bench.press("Repair…");
        QVERIFY(bench.dialogText().endsWith("Write meta/labels.json afresh."));
        bench.press("Repair");
        QTRY_COMPARE(bench.rows("findings").size(), 4);
        bench.trigger("edit.undo");
        QTRY_VERIFY(bench.box.read("case/meta/labels.json").contains("Gone"));
    }

    void aSharedGraphIsArchivedAndTheFreshOneCompacted()
    {
        Workbench bench("a>b");
        bench.trigger("store.compact");
        QVERIFY(bench.dialogText().contains("shared"));
        bench.press("Archive and Continue…");
        QSettings().setValue("newStorePlace", "usual");
        bench.find<QLineEdit>("storeName").setText("next");
        bench.press("Continue There");
        QTRY_COMPARE(bench.document().info().name, "next");
        QCOMPARE(QSettings().value("newStorePlace"), "usual");
        setValue(*bench.document().store(), "a", "x", "1");
        bench.trigger("store.compact");
        QVERIFY(bench.dialogText("finalDialog").contains("1 earlier version"));
        confirm(bench, "Compact");
        QCOMPARE(bench.graph().table(Kind::Node).versions.size(), 2U);
        bench.open("case");
        QTRY_VERIFY(bench.banner("archived").contains("“next”"));
    }

    void erasingAsksColleaguesAndShowsWhoHasNot()
    {
        Workbench bench("a>b c");
        bench.clickNode("a");
        bench.trigger("store.erase");
        QVERIFY(bench.dialogText("finalDialog").contains("cloud service may keep"));
        confirm(bench, "Erase");
        QCOMPARE(ids(bench.graph()), "b c");
        bench.trigger("show.sync");
        QTRY_VERIFY(report(bench).contains("Not yet erased by: Ben."));
        must(answerEraseRequests(*bench.colleague(), Name("Ben")));
        QTRY_VERIFY(report(bench).contains("Every writer has erased it"));
        QTRY_COMPARE(light(bench), "Up to date");
        QCOMPARE(bench.banner("erase"), "");

        const auto theirs = bench.colleague();
        must(erasePermanently(*theirs, theirs->snapshot()->find(Kind::Node, "c"), Name("Ben")));
        bench.press("Review…");
        QVERIFY(bench.dialogText("finalDialog").contains("to erase “c”"));
        confirm(bench, "Erase");
        QTRY_COMPARE(bench.banner("erase"), "");
    }
};

SKEIN_TEST(HealthTest)

} // namespace skein::test

#include "health_test.moc"
