#pragma once

#include <QObject>
#include <functional>
#include <memory>

namespace skein::test {

using TestFactory = std::function<std::unique_ptr<QObject>()>;

bool registerTest(const char* file, TestFactory make);
/// Runs the test class of the file named by the first argument, or all of them.
int runTests(QStringList arguments);

#define SKEIN_TEST(Class)                                                                                              \
    const bool isRegistered##Class = registerTest(__FILE__, [] { return std::make_unique<Class>(); });

} // namespace skein::test
