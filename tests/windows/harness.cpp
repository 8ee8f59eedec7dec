#include "tests/windows/harness.h"

#include "storage/io/native_file.h"

#include <cstdio>
#include <vector>

namespace skein::test {

namespace {

std::vector<std::pair<std::string, void (*)()>>& tests()
{
    static std::vector<std::pair<std::string, void (*)()>> all;
    return all;
}

std::wstring folder;
bool hasFailed = false;

} // namespace

bool addTest(const char* name, void (*run)())
{
    tests().emplace_back(name, run);
    return true;
}

void check(bool holds, const char* condition, const char* file, int line)
{
    if (!holds)
        std::printf("%s:%d: %s\n", file, line, condition);
    hasFailed |= !holds;
}

QString at(const std::wstring& name)
{
    return QString::fromStdWString(folder + L'/' + name);
}

void put(const std::wstring& name, const std::string& bytes)
{
    NativeFile file;
    CHECK(!file.open(at(name), NativeFile::Mode::CreateNew) && !file.write(bytes) && !file.sync() && !file.close());
}

std::string contentOf(const std::wstring& name)
{
    NativeFile file;
    std::string bytes(4096, '\0');
    size_t length = bytes.size();
    CHECK(!file.open(at(name), NativeFile::Mode::Read) && !file.readAt(0, bytes.data(), length));
    return bytes.substr(0, length);
}

} // namespace skein::test

/// Runs every test in a new folder under the current one.
int main()
{
    using namespace skein::test;
    int failed = 0;
    for (const auto& [name, run] : tests()) {
        folder.assign(name.begin(), name.end());
        hasFailed = false;
        CHECK(!skein::NativeFile::makeDirectory(QString::fromStdWString(folder), false));
        run();
        std::printf("%s %s\n", hasFailed ? "FAIL" : "PASS", name.c_str());
        failed += hasFailed;
    }
    std::printf("%d passed, %d failed\n", int(tests().size()) - failed, failed);
    return failed == 0 ? 0 : 1;
}
