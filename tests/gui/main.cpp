#include "tests/support/sandbox.h"

#include <QApplication>
#include <QLoggingCategory>

int main(int argc, char** argv)
{
    if (qgetenv("QT_QPA_PLATFORM") == "offscreen")
        qputenv("QT_QPA_PLATFORM",
                "offscreen:configfile=" + skein::test::projectPath("tests/gui/screen.json").toUtf8());
    const QApplication application(argc, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    // The offscreen platform warns of each window feature that it lacks.
    QLoggingCategory::setFilterRules("default.warning=false");
    return skein::test::runTests(QApplication::arguments());
}
