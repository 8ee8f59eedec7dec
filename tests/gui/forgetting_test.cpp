#include "tests/gui/workbench.h"
#include "ui/welcome/recent_stores.h"

#include <QCheckBox>
#include <QDir>

namespace skein::test {

class ForgettingTest : public QObject {
    Q_OBJECT

    static void agree(const Workbench& bench)
    {
        bench.find("finalDialog").findChild<QCheckBox*>()->setChecked(true);
        bench.press("Forget");
    }

private slots:
    void nothingOfTheStoreStaysOnTheDevice_data()
    {
        QTest::addColumn<QString>("format");
        for (const char* format : {"folder", "fgraph", "crystal", "mgraph"})
            QTest::newRow(format) << format;
    }

    void nothingOfTheStoreStaysOnTheDevice()
    {
        QFETCH(QString, format);
        Workbench bench;
        save(*bench.box.createAs(format), sketch("a>b"));
        bench.open();
        bench.document().edit("Add", [](const Snapshot&) { return sketch("c"); });
        bench.trigger("store.forget");
        QVERIFY(bench.dialogText("finalDialog").contains("Undo and Redo"));
        agree(bench);
        QTRY_VERIFY(!bench.document().isOpen());
        QVERIFY(Job::waitForAll(std::chrono::seconds(60)));
        QCOMPARE(QDir(Device::current().appDataRoot + "/stores").entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList());
        QCOMPARE(bench.box.files(Device::current().appDataRoot).keys(), QStringList{"trimmed"});
        QVERIFY(RecentStore::all().isEmpty());
        bench.open();
        QCOMPARE(ids(bench.graph()), "a b c");
    }

    void whatAnotherProgramAddsMeanwhileIsAskedAbout()
    {
        Workbench bench;
        save(*bench.box.createAs("crystal"), sketch("a>b"));
        bench.open();
        bench.trigger("store.forget");
        QVERIFY(bench.dialogText("finalDialog").contains("none will be lost"));
        setValue(*must(Store::open(bench.box.path("case"))), "a", "name", "'Ada'");
        agree(bench);
        QVERIFY(bench.dialogText("finalDialog").contains("History: 1 earlier version"));
        QVERIFY(bench.document().isOpen());
    }
};

SKEIN_TEST(ForgettingTest)

} // namespace skein::test

#include "forgetting_test.moc"
