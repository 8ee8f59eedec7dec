#include "storage/crystal/replication.h"

#include "tests/gui/workbench.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QToolButton>

namespace skein::test {

class StoreFormatsTest : public QObject {
    Q_OBJECT

    static void openNew(Workbench& bench, const QString& format)
    {
        save(*bench.box.createAs(format), sketch("a>b b>c"));
        bench.open();
    }
    static void pressAndSwitch(Workbench& bench, const QString& button)
    {
        const auto before = bench.document().store();
        bench.press(button);
        QTRY_VERIFY(bench.document().store() != before);
        bench.settle();
    }

private slots:
    void editsUndoAndOtherWriters_data()
    {
        QTest::addColumn<QString>("format");
        QTest::newRow("crystal") << "crystal";
        QTest::newRow("mgraph") << "mgraph";
    }

    void editsUndoAndOtherWriters()
    {
        QFETCH(QString, format);
        Workbench bench;
        openNew(bench, format);
        bench.clickNode("a");
        bench.trigger("edit.delete");
        bench.press("Delete");
        QTRY_COMPARE(ids(bench.graph()), "b c");
        save(*bench.colleague(), sketch("d"));
        QTRY_COMPARE(ids(bench.graph()), "b c d");
        bench.trigger("edit.undo");
        QTRY_COMPARE(ids(bench.graph()), "a b c d");
        bench.trigger("file.close");
        QVERIFY(Job::waitForAll(std::chrono::seconds(60)));
        QTRY_COMPARE(ids(*bench.colleague()->snapshot(), Kind::Edge), "a>b b>c");
    }

    void aConflictCopyIsComparedWhileTheGraphIsReadOnly()
    {
        Workbench bench;
        openNew(bench, "crystal");
        bench.box.copy("case", "theirs");
        save(*bench.box.open("theirs", "colleague"), sketch("d"));
        bench.box.move("theirs/wal.bin", "case/wal (conflicted copy).bin");
        QTRY_VERIFY(bench.banner("rivals").contains("read-only"));
        QVERIFY(!bench.document().isEditable());
        bench.press("Compare");
        QTRY_VERIFY(bench.document().diff());
        QCOMPARE(bench.document().diff()->tally.text(), "Added 1 node");
        pressAndSwitch(bench, "Merge");
        QCOMPARE(ids(bench.graph()), "a b c d");
        QVERIFY(bench.document().isEditable());
    }

    void aCorruptStoreIsSalvaged()
    {
        Workbench bench;
        {
            const auto store =
                must(Store::create(bench.box.path("case"), {.device = bench.box.device("maker"), .format = "crystal"}));
            for (const char* node : {"first", "second", "third"})
                save(*store, sketch(node));
        }
        bench.box.write("case/wal.bin", bench.box.read("case/wal.bin").replace("second", "secant"));
        bench.window->openPaths({bench.box.path("case")});
        QVERIFY(bench.dialogText().contains("is corrupt"));
        pressAndSwitch(bench, "Show What Is Readable");
        bench.press("Salvage…");
        QTRY_VERIFY(bench.find<QPlainTextEdit>("losses").toPlainText().contains("is corrupt"));
        pressAndSwitch(bench, "Salvage");
        QCOMPARE(bench.document().info().name, "case salvaged");
        QCOMPARE(ids(bench.graph()), "first third");
        QVERIFY(bench.document().isEditable());
    }

    void convertingAsksBeforeItLosesAnything()
    {
        Workbench bench;
        save(*bench.box.createAs("mgraph"),
             lines("{'kind':'node','id':'a'}\n{'kind':'vector','id':'a','property':'No Folder','values':[1]}"));
        bench.open();
        bench.trigger("store.convert");
        QTRY_VERIFY(bench.find<QPlainTextEdit>("losses").toPlainText().contains("No Folder"));
        QVERIFY(!bench.find("accept").isEnabled());
        auto& format = bench.find<QComboBox>("storeFormat");
        format.setCurrentIndex(format.findData("crystal"));
        QTRY_VERIFY(bench.find("accept").isEnabled());
        QVERIFY(bench.dialogText("convertDialog").contains("stay with the original"));
        pressAndSwitch(bench, "Convert");
        QCOMPARE(bench.document().info().format, "crystal");
        QCOMPARE(bench.graph().count(Kind::Vector), 1U);
    }

    void aSchemaRuleRefusesAnEditAndSettingsAreKept()
    {
        Workbench bench;
        openNew(bench, "crystal");
        bench.trigger("crystal.schema");
        bench.press("Add a Rule");
        const auto fields = bench.find("schemaRules").findChildren<QLineEdit*>();
        fields[0]->setText("Person");
        fields[1]->setText("born");
        bench.find("schemaRules").findChild<QCheckBox*>()->setChecked(true);
        bench.press("Save");
        QTRY_VERIFY(!bench.isShowing("schemaDialog"));
        bench.document().edit("Add",
                              [](const Snapshot&) { return lines("{'kind':'node','id':'p','labels':['Person']}"); });
        QVERIFY(bench.dialogText().contains("needs “born”"));
        bench.find<QDialog>("message").reject();

        bench.trigger("crystal.settings");
        bench.find<QSpinBox>("flushInterval").setValue(1);
        bench.press("Save");
        QTRY_COMPARE(bench.document().store()->crystal()->settings().flushSeconds, 1);
        bench.document().edit("Add", [](const Snapshot&) { return sketch("late"); });
        QTRY_VERIFY_WITH_TIMEOUT(bench.box.read("case/graph.json").contains("late"), 30'000);
    }

    void namedGraphsAreCreatedSwitchedRenamedAndDeleted()
    {
        Workbench bench;
        openNew(bench, "crystal");
        const auto answer = [&](const char* action, const char* name, const char* button) {
            bench.trigger(action);
            bench.find<QLineEdit>("answer").setText(name);
            pressAndSwitch(bench, button);
            QTRY_COMPARE(bench.find<QToolButton>("graphSwitcher").text(), name);
        };
        answer("crystal.create", "plot", "Create");
        QCOMPARE(ids(bench.graph()), "");
        answer("crystal.rename", "story", "Rename");
        auto& switcher = bench.find<QToolButton>("graphSwitcher");
        for (const auto& [row, title] : {std::pair(0, "Default graph"), {1, "story"}}) {
            emit switcher.menu()->aboutToShow();
            switcher.menu()->actions()[row]->trigger();
            QTRY_COMPARE(switcher.text(), title);
        }
        bench.trigger("crystal.delete");
        pressAndSwitch(bench, "Delete");
        QCOMPARE(ids(bench.graph()), "a b c");
        QVERIFY(bench.box.files("case/graphs").isEmpty());
    }

    void aFollowerIsLiveAndReadOnly()
    {
        Workbench bench;
        const auto primary = bench.box.createAs("crystal", "primary");
        save(*primary, sketch("a"));
        const auto follower = must(crystal::Follower::open(FileSystem::real(), bench.box.path("case")));
        crystal::Streamer streamer(FileSystem::real(), bench.box.path("primary"), {});
        const auto pass = [&](std::string_view text) -> Status {
            for (const QString& line : toQString(text).split(u'\n', Qt::SkipEmptyParts))
                SKEIN_TRY(follower->take(line.toStdString()));
            return {};
        };
        must(streamer.catchUp(pass));
        bench.open();
        QVERIFY(bench.banner("readOnly").contains("follows another"));
        QVERIFY(!bench.document().isEditable());
        save(*primary, sketch("a>b"));
        must(streamer.catchUp(pass));
        QTRY_COMPARE(ids(bench.graph(), Kind::Edge), "a>b");
    }
};

SKEIN_TEST(StoreFormatsTest)

} // namespace skein::test

#include "store_formats_test.moc"
