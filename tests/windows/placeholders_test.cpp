#include "storage/io/native_file.h"
#include "sync/placeholders.h"
#include "tests/windows/harness.h"

#include <windows.h>

namespace skein::test {

namespace {

WINDOWS_TEST(aSystemWithoutCloudFilesSaysSo)
{

    CHECK(sync::keepOnDevice(at(L"")) == std::errc::not_supported);
    CHECK(sync::cloudProviderOf(at(L"")) == QString());
}

WINDOWS_TEST(theProviderIsAskedToKeepAFolder)
{
    // Once loaded, it is found by its name in place of the system's.
    const HMODULE mock = LoadLibraryW(L"mock\\cldapi.dll");
    CHECK(mock && sync::canKeepOnDevice());
    CHECK(!NativeFile::makeDirectory(at(L"synced"), false) && !NativeFile::makeDirectory(at(L"local"), false));
    CHECK(sync::cloudProviderOf(at(L"synced")).toStdWString() == L"Mock Drive");
    CHECK(sync::cloudProviderOf(at(L"local")) == QString());
    CHECK(!sync::keepOnDevice(at(L"synced")) && contentOf(L"synced/pinned") == "state 1, flags 1");
    CHECK(sync::keepOnDevice(at(L"local")).value() == 390); // ERROR_CLOUD_FILE_NOT_UNDER_SYNC_ROOT
    CHECK(sync::keepOnDevice(at(L"missing")) == std::errc::no_such_file_or_directory);
    FreeLibrary(mock);
}

} // namespace

} // namespace skein::test
