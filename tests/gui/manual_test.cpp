#include "tests/gui/workbench.h"
#include "ui/help/manual_page.h"

#include <QDir>
#include <QLineEdit>
#include <QRegularExpression>

namespace skein::test {

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void everyPageIsListedAndEveryLinkLeadsSomewhere()
    {
        const QString contents = ManualPage::textOf("README.md");
        const QStringList names = QDir(projectPath("docs")).entryList({"*.md"});
        QVERIFY(names.size() > 20);
        const QRegularExpression link(R"(\]\((?!https:)([^)]+)\))");
        ManualPage page;
        for (const QString& name : names) {
            QVERIFY2(name == u"README.md" || contents.contains(u'(' + name + u')'), qPrintable(name));
            for (const QRegularExpressionMatch& found : link.globalMatch(ManualPage::textOf(name))) {
                const QString target = (found.captured(1).startsWith(u'#') ? name : QString()) + found.captured(1);
                QVERIFY2(target.contains(u".md") ? page.present(target) : QFile::exists(":/manual/" + target),
                         qPrintable(name + " > " + target));
            }
        }
    }

    void itOpensFromHelpAndIsSearched()
    {
        Workbench bench;
        bench.trigger("help.manual");
        auto& page = bench.find<QTextBrowser>("manualPage");
        QVERIFY(page.toPlainText().startsWith("Getting started"));
        bench.find<QLineEdit>("manualSearch").setText("EXCISION");
        QVERIFY(bench.rows("manualContents").contains("fgraph files"));
        QVERIFY(!bench.rows("manualContents").contains("Getting started"));
        QVERIFY(!page.extraSelections().isEmpty());
        bench.find<QAbstractButton>("manualBack").click();
        QVERIFY(page.toPlainText().startsWith("Getting started"));
    }

    void aGuidesExampleOpensInTheImportWizard()
    {
        Workbench bench;
        bench.trigger("help.investigating");
        emit bench.find<QTextBrowser>("manualPage").anchorClicked(QUrl("donations.csv"));
        QTRY_VERIFY(bench.dialogText("importDialog").contains("The first rows make"));
    }
};

SKEIN_TEST(ManualTest)

} // namespace skein::test

#include "manual_test.moc"
