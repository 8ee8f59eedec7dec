#include "tests/gui/widget_checks.h"
#include "tests/gui/workbench.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QMenuBar>
#include <QTabWidget>

namespace skein::test {

/// Opens every menu, panel and dialog on a screen of 1280 by 720.
class TourTest : public QObject {
    Q_OBJECT

    QStringList m_blemishes;

    static void rest()
    {
        for (int round = 0; round < 4; ++round) {
            Job::waitForAll(std::chrono::seconds(10));
            QTest::qWait(2);
        }
    }

    void look(QWidget& shown, const QString& name)
    {
        rest();
        m_blemishes << blemishesIn(shown, QStringLiteral("%1-%2").arg(QTest::currentDataTag(), name));
        if (shown.width() > 1280 || shown.height() > 720)
            m_blemishes << "too large: " + name;
    }

    void lookAtDialogs(const Workbench& bench, const QString& name)
    {
        rest();
        for (const QPointer<QDialog> dialog : bench.window->findChildren<QDialog*>()) {
            if (!dialog || !dialog->isVisible())
                continue;
            if (!qobject_cast<QFileDialog*>(dialog))
                look(*dialog, "dialog-" + name);
            if (dialog && dialog->objectName() == u"importDialog") {
                dialog->accept();
                look(*dialog, "dialog-review");
            }
            if (dialog)
                dialog->reject();
        }
        bench.window->activateWindow();
    }

    void lookAtMenus(const Workbench& bench)
    {
        int number = 0;
        for (const QAction* title : bench.window->menuBar()->actions()) {
            QMenu& menu = *title->menu();
            menu.popup({});
            look(menu, QStringLiteral("menu-%1").arg(++number));
            QStringList keys;
            for (const QAction* action : menu.actions()) {
                if (action->isVisible())
                    keys << QKeySequence::mnemonic(action->text()).toString();
            }
            keys.removeAll(QString());
            if (keys.removeDuplicates() > 0)
                m_blemishes << "one letter for two commands: " + title->text();
            menu.hide();
        }
    }

    /// Tries those not yet `tried` that show a panel or ask something.
    void tryCommands(Workbench& bench, const Selection& selection, QStringList& tried)
    {
        static const QStringList showing{"store.doctor", "story.walk",  "views.time",
                                         "facts.why",    "help.manual", "help.about"};
        for (QAction* action : bench.window->commands().all()) {
            bench.document().select(selection);
            const QString id = action->objectName();
            const bool asks = action->text().endsWith(u'…');
            if (!action->isEnabled() || tried.contains(id) ||
                !(asks || id.startsWith(u"show.") || showing.contains(id)))
                continue;
            tried << id;
            action->trigger();
            rest();
            if (!asks && !id.startsWith(u"help."))
                look(*bench.window, id);
            for (int tab = 1; id == u"show.history" && tab < 3; ++tab) {
                bench.showTab("historyTabs", tab);
                look(*bench.window, id + QString::number(tab));
            }
            lookAtDialogs(bench, id);
        }
    }

private slots:
    void nothingIsClippedNamelessOrUntranslatable_data()
    {
        QTest::addColumn<int>("fewestCommands");
        QTest::newRow("sample") << 45;
        QTest::newRow("story") << 25;
        QTest::newRow("fgraph") << 18;
        QTest::newRow("crystal") << 18;
        QTest::newRow("empty") << 18;
    }

    void nothingIsClippedNamelessOrUntranslatable()
    {
        QFETCH(int, fewestCommands);
        const QString kind = QTest::currentDataTag();
        const MarkingTranslator translator;
        m_blemishes.clear();
        Workbench bench;
        bench.window->resize(1280, 690);
        look(*bench.window, "welcome");
        if (kind == u"sample") {
            bench.window->openPaths({projectPath("docs/donations.csv")});
            lookAtDialogs(bench, "import");
            bench.trigger("file.sample");
        } else if (kind == u"story") {
            bench.box.write(
                "tale.twee",
                ":: Start\nThe tide is out. [[Walk on->Quay]] [[Turn back->Inn]]\n\n:: Quay\nNobody is here.\n");
            bench.drop("tale.twee");
            look(bench.find("storyImportDialog"), "dialog-import");
            bench.find<QAbstractButton>("accept").click();
        } else {
            const auto store = bench.box.createAs(kind == u"empty" ? "folder" : kind);
            if (kind != u"empty")
                save(*store, sketch("Ada>Ben Ben>Cy"), "Ana");
            bench.open();
        }
        QTRY_VERIFY(bench.document().isOpen() && (kind == u"empty" || bench.graph().count(Kind::Node) > 0));
        bench.settle();
        QStringList tried;
        if (kind != u"sample")
            tried = {"file.new", "file.newStory", "help.manual", "help.about", "help.palette"};
        tryCommands(bench, kind == u"empty" || kind == u"sample" ? Selection() : ElementRef{Kind::Node, 0}, tried);
        lookAtMenus(bench);
        if (kind == u"sample") {
            tried.removeOne("show.inspector");
            for (const Selection& selection : {Selection({0}, {}), Selection({0, 1}, {}), Selection({}, {0})})
                tryCommands(bench, selection, tried);
        }
        m_blemishes.removeDuplicates();
        for (const QString& blemish : m_blemishes)
            qInfo("%s", qUtf8Printable(blemish));
        QCOMPARE(m_blemishes.size(), 0);
        QVERIFY(tried.size() >= fewestCommands);
    }
};

SKEIN_TEST(TourTest)

} // namespace skein::test

#include "tour_test.moc"
