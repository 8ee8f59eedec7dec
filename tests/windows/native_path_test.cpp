#include "storage/io/native_file.h"
#include "sync/directory_listing.h"
#include "sync/native_path.h"
#include "tests/windows/harness.h"

namespace skein::test {

namespace {

std::wstring native(const std::wstring& path)
{
    return sync::nativePath(QString::fromStdWString(path)).native();
}

// Wine has no limit of 260 characters, so only the spelling shows that Windows would take these.
WINDOWS_TEST(longPathsAreSpeltForWindows)
{
    const std::wstring name(250, L'n');
    CHECK(native(L"C:/cases/a") == LR"(C:\cases\a)");
    CHECK(native(L"C:/cases/x/../" + name) == LR"(\\?\C:\cases\)" + name);
    CHECK(native(L"//server/share/" + name) == LR"(\\?\UNC\server\share\)" + name);
    CHECK(native(LR"(\\?\C:\)" + name) == LR"(\\?\C:\)" + name);
    CHECK(native(L"").empty());
}

WINDOWS_TEST(longPathsWork)
{
    const std::wstring outer(200, L'a');
    const std::wstring inner = outer + L'/' + std::wstring(200, L'b');
    CHECK(!NativeFile::makeDirectory(at(outer), false) && !NativeFile::makeDirectory(at(inner), false));
    put(inner + L"/a", "text");
    CHECK(!NativeFile::rename(at(inner + L"/a"), at(inner + L"/b"), false) && contentOf(inner + L"/b") == "text");
    std::error_code error;
    CHECK(sync::listDirectory(at(inner), error).size() == 1 && !error);
}

} // namespace

} // namespace skein::test
