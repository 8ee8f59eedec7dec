#pragma once

#include <QString>

#include <string>

namespace skein::test {

bool addTest(const char* name, void (*run)());
void check(bool holds, const char* condition, const char* file, int line);

/// A path in the running test's own empty folder, with forward slashes as Skein writes them.
QString at(const std::wstring& name);
void put(const std::wstring& name, const std::string& bytes);
std::string contentOf(const std::wstring& name);

} // namespace skein::test

#define CHECK(condition) skein::test::check(bool(condition), #condition, __FILE__, __LINE__)
#define WINDOWS_TEST(name)                                                                                             \
    void name();                                                                                                       \
    const bool name##IsAdded = addTest(#name, name);                                                                   \
    void name()
