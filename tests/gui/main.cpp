#include "tests/support/registry.h"

#include <QApplication>
#include <QLoggingCategory>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    // The offscreen platform warns of each window feature that it lacks.
    QLoggingCategory::setFilterRules("default.warning=false");
    return skein::test::runTests(QApplication::arguments());
}
