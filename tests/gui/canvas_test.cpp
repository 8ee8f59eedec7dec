#include "tests/gui/workbench.h"

#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QWheelEvent>

namespace skein::test {

class CanvasTest : public QObject {
    Q_OBJECT

private slots:
    void allViewsShareOneSelection()
    {
        Workbench bench("a>b b>c");
        bench.clickNode("b");
        QTRY_COMPARE(bench.find<QLabel>("inspectorTitle").text(), "b");
        QCOMPARE(bench.rows("connections"), QStringList({"a|LINKS_TO", "c|LINKS_TO"}));
        auto& table = bench.find<QTableView>("nodeTable");
        QTRY_COMPARE(table.currentIndex().data().toString(), "b");

        table.horizontalHeader()->setSortIndicator(0, Qt::DescendingOrder);
        QTRY_VERIFY(bench.rows("nodeTable").first().startsWith("c|"));
        bench.clickRow("nodeTable", 0);
        QCOMPARE(bench.selectedIds(), "c");
        bench.clickNode("a", Qt::ControlModifier);
        QCOMPARE(bench.selectedIds(), "a c");
    }

    void aRubberBandSelectsWhatIsInside()
    {
        Workbench bench("a>b b>c");
        bench.drag(bench.positionOf("a") - QPoint(30, 30), bench.positionOf("a") + QPoint(30, 30), Qt::ShiftModifier);
        QTRY_COMPARE(bench.selectedIds(), "a");
    }

    void zoomKeepsWhatIsUnderTheCursor()
    {
        Workbench bench("a>b b>c");
        const QPoint a = bench.positionOf("a");
        const QPoint c = bench.positionOf("c");
        QWheelEvent wheel(a, a, {}, {0, 480}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&bench.canvas(), &wheel);
        QVERIFY((bench.positionOf("a") - a).manhattanLength() <= 3);
        QVERIFY((bench.positionOf("c") - a).manhattanLength() > 2 * (c - a).manhattanLength());
        bench.trigger("view.fit");
        QCOMPARE(bench.positionOf("c"), c);
    }

    void aDraggedNodeStaysThroughLayoutsAndRestarts()
    {
        Workbench bench("a>b b>c");
        const auto place = [&](const char* node) {
            return (*bench.document().layout().placement())[bench.graph().find(Kind::Node, node).index];
        };
        const QPoint target = bench.positionOf("a") + QPoint(40, 90);
        bench.drag(bench.positionOf("a"), target);
        QTRY_VERIFY(place("a").pin);
        QVERIFY((bench.positionOf("a") - target).manhattanLength() <= 2);
        const Point pinned = place("a").position();
        bench.trigger("layout.again");
        bench.settle();
        const NodePlace other = place("c");
        bench.restart();
        bench.open();
        QVERIFY(place("a").position() == pinned);
        QVERIFY(place("c") == other);
    }

    void parallelEdgesAndLoopsCanEachBePicked()
    {
        Workbench bench("a>b b>a a>a");
        QStringList picked;
        const FramePtr frame = bench.canvas().frame();
        for (const EdgeShape& shape : frame->edges) {
            QTest::mouseClick(&bench.canvas(), Qt::LeftButton, {}, shape.middle().toPoint());
            picked << bench.selectedIds();
            bench.settle();
        }
        picked.sort();
        QCOMPARE(picked, QStringList({"a>a", "a>b", "b>a"}));
    }

    void aLargeGraphIsNoBlotAndItsLabelsStayApart()
    {
        SKEIN_NEED_SHARED_DATA();
        Workbench bench;
        bench.drop(sharedPath("data/github-followers/git_edges.csv"));
        bench.press("Next");
        bench.press("Import");
        QTRY_COMPARE_WITH_TIMEOUT(bench.graph().count(Kind::Edge), 289'003U, 60'000);
        for (const double zoom : {1, 6, 6}) {
            bench.canvas().zoomBy(zoom);
            bench.settle();
            const Frame& frame = *bench.canvas().frame();
            const QImage small = frame.image.scaled(60, 40, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            int darkest = 255;
            for (int pixel = 0; pixel < 60 * 40; ++pixel)
                darkest = std::min(darkest, small.pixelColor(pixel % 60, pixel / 60).value());
            QVERIFY(darkest > 80 && darkest < 240);
            QVERIFY(frame.labels.size() > 1);
            for (const Label& label : frame.labels)
                QCOMPARE(std::count_if(frame.labels.begin(), frame.labels.end(),
                                       [&](const Label& other) { return other.box.intersects(label.box); }),
                         1);
        }
    }
};

SKEIN_TEST(CanvasTest)

} // namespace skein::test

#include "canvas_test.moc"
