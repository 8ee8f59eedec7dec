#include "tests/gui/workbench.h"
#include "tests/support/imports.h"
#include "ui/views/range_slider.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>
#include <QToolButton>
#include <QTreeWidget>

namespace skein::test {

/// Whole jobs, as a new user does them.
class InvestigationTest : public QObject {
    Q_OBJECT

private slots:
    void theGuideToDonations()
    {
        Workbench bench;
        bench.box.write("donations.csv", bench.box.read(projectPath("docs/donations.csv")));
        bench.drop("donations.csv");
        bench.choose("role1", "Property of Donor");
        QTest::keyClicks(&bench.find("label2"), "Party");
        bench.press("Next");
        bench.press("Import");
        QTRY_COMPARE(bench.graph().count(Kind::Edge), 14U);
        const auto node = [&](const char* id) { return bench.graph().find(Kind::Node, id); };

        bench.trigger("duplicates.find");
        QTRY_COMPARE(bench.rows("duplicatePairs").size(), 2);
        QCOMPARE(bench.find<QLabel>("duplicateReasons").text(),
                 "The same name but for a title or company suffix. The same Home address.");
        QTRY_VERIFY(bench.rows("duplicateSides").contains("Imported from|donations.csv, row 4|donations.csv, row 6"));
        QVERIFY(QTest::qWaitForWindowActive(&bench.find("duplicates")));
        QTest::keyClicks(&bench.find("duplicatePairs"), "1n");
        QTRY_VERIFY(bench.document().edits().isEmpty() &&
                    bench.dialogText("duplicates").contains("No likely duplicates"));
        QVERIFY(!bench.graph().isLive(node("HALLORAN FREIGHT LIMITED")) && bench.graph().isLive(node("Ingrid Marsh")));
        bench.press("Close");

        bench.trigger("show.totals");
        bench.choose("totalsSum", "Amount");
        QTRY_VERIFY(bench.rows("totals").contains("Halloran Freight Ltd|4|34,000.00"));

        bench.document().select(Selection::of({node("Tide Party"), node("Green Harbour")}));
        bench.trigger("show.find");
        bench.choose("findMode", "Shared neighbours");
        QTRY_COMPARE(bench.find<QLabel>("findSummary").text(), "2 nodes in common");

        bench.trigger("select.none");
        bench.trigger("file.private");
        QTRY_VERIFY(bench.rows("allFields").contains("Home address|9"));
        bench.find<QTreeWidget>("allFields")
            .topLevelItem(int(bench.rows("allFields").indexOf("Home address|9")))
            ->setCheckState(0, Qt::Checked);
        bench.press("Save");
        bench.settle();
        bench.trigger("file.export");
        const QByteArray table = bench.exported("donors.csv", "nodes-csv");
        QVERIFY(table.contains("Odile Farrow") && table.contains("HALLORAN FREIGHT LIMITED") &&
                !table.contains("Quay Side"));

        bench.trigger("duplicates.merged");
        bench.press("Take Apart (T)");
        QTRY_COMPARE(edgeList(bench.graph()).count("HALLORAN FREIGHT LIMITED>Green Harbour"), 2);
        bench.find<QTabBar>("duplicateTabs").setCurrentIndex(2);
        QTRY_COMPARE(bench.rows("duplicatePairs").size(), 2);
        bench.press("Suggest Again (S)");
        bench.find<QTabBar>("duplicateTabs").setCurrentIndex(0);
        QTRY_VERIFY(bench.document().edits().isEmpty() && bench.rows("duplicatePairs").size() == 1);
    }

    void whoWroteToWhomInOctober2001()
    {
        SKEIN_NEED_SHARED_DATA()
        const QString mails = sharedPath("data/enron-email/enron-edges.csv");
        Workbench bench;
        bench.box.write("enron.csv", bench.box.read(mails));
        bench.drop("enron.csv");
        bench.press("Next");
        bench.press("Import");
        QTRY_COMPARE_WITH_TIMEOUT(bench.graph().count(Kind::Node), 184U, 30'000);
        bench.settle();
        QVERIFY(!bench.canvas().frame()->isOverview && bench.canvas().frame()->labels.size() > 20);
        bench.trigger("views.time");
        QTRY_VERIFY(bench.find<RangeSlider>("rangeSlider").axis().binCount() > 0);
        const FacetCounts counts = bench.document().views().filtered()->time;
        QVERIFY(counts.column->axis.holdsOutliers(0));
        QCOMPARE(counts.bins[0], 174U);
        for (const char* field : {"rangeFrom", "rangeTo"})
            QTest::keyClicks(&bench.find(field), "2001-10\r");
        const QByteArray rows = bench.box.read(mails);
        QTRY_COMPARE(qsizetype(bench.document().views().graph()->count(Kind::Edge)), rows.count(",2001-10-"));
        bench.settle();
        bench.trigger("file.export");
        bench.find<QLineEdit>("exportTitle").setText("October 2001");
        const QByteArray page = bench.exported("october.pdf", "pdf");
        QVERIFY(page.startsWith("%PDF") && page.contains("/Font") && !page.contains("/Subtype /Image"));
        bench.find<QToolButton>("playTime").click();
        QTRY_VERIFY(bench.find<QLineEdit>("rangeFrom").text().startsWith("2002"));
        bench.find<QToolButton>("closeTime").click();
        QTRY_COMPARE(bench.document().views().graph()->count(Kind::Edge), 125'409U);
    }
};

SKEIN_TEST(InvestigationTest)

} // namespace skein::test

#include "investigation_test.moc"
