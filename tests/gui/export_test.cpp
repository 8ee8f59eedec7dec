#include "model/export/private_fields.h"
#include "tests/gui/workbench.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPrintDialog>
#include <QPrinter>
#include <QStatusBar>
#include <QTreeWidget>

namespace skein::test {

class ExportTest : public QObject {
    Q_OBJECT

    static void chooseFormat(const Workbench& bench, const char* id)
    {
        auto& formats = bench.find<QComboBox>("exportFormat");
        formats.setCurrentIndex(formats.findData(id));
    }
    static void openImported(Workbench& bench, const char* file)
    {
        bench.box.copy(sharedPath("inputs"), "inputs");
        bench.drop(QString("inputs/") + file);
        bench.press("Import");
        QTRY_VERIFY(bench.graph().count(Kind::Node) > 0);
        bench.settle();
    }

private slots:
    void theViewTheSelectionOrEverything()
    {
        Workbench bench("ada>bo bo>cyrus cyrus>dina");
        bench.clickNode("ada");
        bench.clickNode("bo", Qt::ControlModifier);
        bench.trigger("file.export");
        QCOMPARE(bench.find<QComboBox>("exportFormat").currentText(), "PNG picture");
        chooseFormat(bench, "svg");
        QTRY_COMPARE(bench.find<QLabel>("exportSummary").text(), "2 nodes and 1 edge");
        QVERIFY(!bench.find<QLabel>("exportPreview").pixmap().isNull());
        bench.find<QLineEdit>("exportTitle").setText("Two & more");
        const QByteArray picture = bench.exported("part.svg");
        QVERIFY(picture.contains(">ada<") && picture.contains(">Two &amp; more<") && !picture.contains("cyrus"));

        bench.trigger("select.none");
        Camera close = bench.canvas().camera();
        const Point dina = bench.canvas().frame()->scene->nodes[bench.graph().find(Kind::Node, "dina").index].at;
        bench.canvas().setCamera({{dina.x, dina.y}, Camera::closest, close.size});
        bench.trigger("file.export");
        chooseFormat(bench, "graphml");
        QTRY_COMPARE(bench.find<QLabel>("exportSummary").text(), "4 nodes and 3 edges");
        QVERIFY(!bench.find("scopeSelection").isEnabled());
        bench.press("What is in view");
        const QByteArray file = bench.exported("view.graphml");
        QVERIFY(file.contains("dina") && !file.contains("cyrus"));
    }

    void privateFieldsStayBehindUnlessTicked()
    {
        Workbench bench("ada>bo");
        setValue(*bench.colleague(), "ada", "home", "'SECRET Street'", "Ben");
        QTRY_VERIFY_WITH_TIMEOUT(!valueOf(bench.graph(), "ada", "home").isEmpty(), 20'000);
        bench.trigger("file.private");
        QTRY_COMPARE(bench.rows("allFields").value(0), "home|1");
        bench.find<QTreeWidget>("allFields").topLevelItem(0)->setCheckState(0, Qt::Checked);
        bench.press("Save");
        QTRY_VERIFY(isPrivateField(bench.graph(), Name("home")));

        bench.trigger("file.export");
        chooseFormat(bench, "nodes-csv");
        const QByteArray table = bench.exported("without.csv");
        QVERIFY(table.contains("ada") && !table.contains("SECRET"));
        bench.trigger("file.export");
        bench.find<QTreeWidget>("privateTicks").topLevelItem(0)->setCheckState(0, Qt::Checked);
        QVERIFY(bench.exported("with.csv").contains("SECRET Street"));

        bench.trigger("file.share");
        QTRY_COMPARE(bench.find<QLabel>("copySummary").text(), "The copy holds 2 nodes and 1 edge");
        QVERIFY(!bench.rows("copyFields").join(u' ').contains("home"));
        bench.press("Write the Copy");
        QTRY_VERIFY(bench.window->statusBar()->currentMessage().contains("clean copy"));
        const QByteArray copy = bench.box.files("case (clean copy)").values().join();
        QVERIFY(copy.contains("ada") && !copy.contains("SECRET") && !copy.contains("Ben") && !copy.contains("Ana"));

        bench.clickNode("ada");
        QTRY_VERIFY(bench.rows("properties").contains("home|SECRET Street"));
        bench.clickRow("properties", int(bench.rows("properties").size()) - 1);
        bench.find<QAbstractButton>("lockProperty").click();
        QTRY_VERIFY(!isPrivateField(bench.graph(), Name("home")));
    }

    void aPictureIsCopiedAndPrinted()
    {
        Workbench bench("ada>bo");
        QApplication::clipboard()->clear();
        bench.trigger("edit.copyPicture");
        QTRY_COMPARE(QApplication::clipboard()->image().size(), bench.canvas().size() * 2);
        const QColor onScreen = bench.canvas().frame()->image.pixelColor(bench.positionOf("ada"));
        QCOMPARE(QApplication::clipboard()->image().pixelColor(bench.positionOf("ada") * 2), onScreen);

        bench.trigger("file.print");
        bench.press("Print…");
        auto& dialog = bench.find<QPrintDialog>("printDialog");
        dialog.printer()->setOutputFileName(bench.box.path("paper.pdf"));
        dialog.done(QDialog::Accepted);
        QTRY_COMPARE(bench.window->statusBar()->currentMessage(), "Sent to the printer");
        QVERIFY(bench.box.read("paper.pdf").contains("/Font"));
    }

    void importedPositionsColoursAndGroupsAreDrawn()
    {
        SKEIN_NEED_SHARED_DATA();
        Workbench bench;
        openImported(bench, "20-no-sides.canvas");
        const auto card = [&](const char* id) {
            return bench.canvas().frame()->scene->nodes[bench.graph().find(Kind::Node, id).index];
        };
        QCOMPARE(card("a").at, (Point{-200, -70}));
        const FramePtr frame = bench.canvas().frame();
        QCOMPARE(frame->image.pixelColor(bench.positionOf("a")), QColor(0x2fa866));
        const std::vector<GroupBox> boxes = placeGroups(Projection(*frame->scene, frame->view));
        QCOMPARE(boxes.size(), 1U);
        QCOMPARE(boxes[0].name, "Suspects");
        QVERIFY(boxes[0].area.contains(bench.positionOf("a")) && !boxes[0].area.contains(bench.positionOf("b")));

        bench.trigger("layout.again");
        QTRY_VERIFY(card("a").at != (Point{-200, -70}));
        bench.trigger("edit.undo");
        QTRY_COMPARE(card("a").at, (Point{-200, -70}));
    }
};

SKEIN_TEST(ExportTest)

} // namespace skein::test

#include "export_test.moc"
