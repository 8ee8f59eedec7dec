#include "tests/gui/workbench.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace skein::test {

class FindPanelTest : public QObject {
    Q_OBJECT

    static QString summary(const Workbench& bench) { return bench.find<QLabel>("findSummary").text(); }

private slots:
    void conditionsNarrowTheList()
    {
        Workbench bench("anna>bob bob>hannah");
        bench.trigger("show.find");
        QTRY_COMPARE(summary(bench), "3 nodes");
        auto& key = bench.find<QComboBox>("findKey");
        QTRY_COMPARE(key.count(), 2);
        key.setCurrentText("name");
        bench.find<QComboBox>("findTest").setCurrentText("contains");
        bench.find<QLineEdit>("findValue").setText("ANN");
        QTRY_COMPARE(summary(bench), "2 nodes");
        bench.find<QAbstractButton>("selectFound").click();
        QTRY_COMPARE(bench.selectedIds(), "anna hannah");
    }

    void pathsGoFromTheFirstNodeClickedAndLightUp()
    {
        Workbench bench("a>b b>d a>c c>d a>e e>f f>d");
        bench.trigger("show.find");
        bench.find<QComboBox>("findMode").setCurrentText("Shortest paths");
        QVERIFY(bench.dialogText("findMessage").contains("Select two nodes"));
        bench.clickNode("d");
        bench.clickNode("a", Qt::ControlModifier);
        QTRY_COMPARE(summary(bench), "2 paths from “d” to “a”");
        bench.clickRow("found", 1);
        QTRY_COMPARE(bench.document().selection().size(), 5U);
        bench.find<QComboBox>("findMode").setCurrentText("All paths");
        QTRY_COMPARE(summary(bench), "3 paths from “d” to “a”");
        bench.find<QComboBox>("findDirection").setCurrentText("Along the arrows");
        QVERIFY(bench.dialogText("findMessage").contains("Nothing was found"));
    }
};

SKEIN_TEST(FindPanelTest)

} // namespace skein::test

#include "find_panel_test.moc"
