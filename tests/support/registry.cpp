#include "tests/support/registry.h"

#include "model/job.h"

#include <QFileInfo>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>
#include <map>

namespace skein::test {

namespace {

std::map<QString, TestFactory>& testsByFile()
{
    static std::map<QString, TestFactory> tests;
    return tests;
}

} // namespace

bool registerTest(const char* file, TestFactory make)
{
    return testsByFile().emplace(QFileInfo(file).baseName(), std::move(make)).second;
}

int runTests(QStringList arguments)
{
    const QTemporaryDir home;
    for (const char* variable : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"})
        qputenv(variable, home.path().toUtf8());
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.path());
    QCoreApplication::setOrganizationName("skein");

    const QString chosen = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!chosen.isEmpty() && !testsByFile().contains(chosen))
        qFatal("There is no test called %s", qPrintable(chosen));
    int failures = 0;
    for (const auto& [name, make] : testsByFile()) {
        if (chosen.isEmpty() || name == chosen)
            failures += QTest::qExec(make().get(), arguments);
    }
    Job::waitForAll(std::chrono::seconds(10));
    return failures > 0 ? 1 : 0;
}

} // namespace skein::test
