#include "storage/io/native_file.h"
#include "sync/directory_listing.h"
#include "tests/windows/harness.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <windows.h>

namespace skein::test {

namespace {

// Wine has no placeholders and no drives without file ids, so its answers are altered on their way to the listing.
std::map<std::wstring, DWORD> addedAttributes;
bool driveHasIds = true;

BOOL WINAPI alteredInformation(HANDLE handle, FILE_INFO_BY_HANDLE_CLASS kind, void* buffer, DWORD size)
{
    static const auto real = reinterpret_cast<decltype(&alteredInformation)>(
        reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"kernel32"), "GetFileInformationByHandleEx")));
    if (kind == FileIdBothDirectoryInfo && !driveHasIds) {
        SetLastError(ERROR_INVALID_PARAMETER);
        return FALSE;
    }
    if (!real(handle, kind, buffer, size))
        return FALSE;
    for (auto* next = static_cast<char*>(buffer); kind == FileIdBothDirectoryInfo;) {
        auto* entry = reinterpret_cast<FILE_ID_BOTH_DIR_INFO*>(next);
        entry->FileAttributes |= addedAttributes[{entry->FileName, entry->FileNameLength / sizeof(wchar_t)}];
        if (entry->NextEntryOffset == 0)
            break;
        next += entry->NextEntryOffset;
    }
    return TRUE;
}

extern "C" {
// NOLINTNEXTLINE: the linker's name for the import.
auto* __imp_GetFileInformationByHandleEx = alteredInformation;
}

std::vector<sync::DirectoryEntry> listed()
{
    std::error_code error;
    auto entries = sync::listDirectory(at(L""), error);
    CHECK(!error);
    return entries;
}

void checkSmallFolder()
{
    CHECK(listed().empty());
    put(L"é", "12345");
    put(L"B", "");
    CHECK(!NativeFile::makeDirectory(at(L"a"), false));
    const auto entries = listed();
    CHECK(entries.size() == 3);
    CHECK(entries.at(0).name.toStdWString() == L"B" && !entries.at(0).isDirectory && !entries.at(0).isCloudOnly);
    CHECK(entries.at(1).name.toStdWString() == L"a" && entries.at(1).isDirectory);
    CHECK(entries.at(2).name.toStdWString() == L"é" && entries.at(2).status.size == 5);
    const auto age =
        std::chrono::system_clock::now().time_since_epoch() - std::chrono::nanoseconds(entries.at(2).status.modified);
    CHECK(std::chrono::abs(age) < std::chrono::hours(1));
}

WINDOWS_TEST(aFolderIsListedInOrder)
{
    checkSmallFolder();
}

WINDOWS_TEST(aDriveWithoutFileIdsIsListed)
{
    driveHasIds = false;
    checkSmallFolder();
    driveHasIds = true;
}

WINDOWS_TEST(aLargeFolderIsListedWhole)
{
    constexpr size_t count = 500;
    for (size_t number = 0; number < count; ++number)
        CHECK(!NativeFile().open(at(std::wstring(100, L'n') + std::to_wstring(number)), NativeFile::Mode::CreateNew));
    const auto entries = listed();
    CHECK(entries.size() == count);
    CHECK(std::ranges::adjacent_find(entries, {}, &sync::DirectoryEntry::name) == entries.end());
}

WINDOWS_TEST(whatIsNoFolderSaysSo)
{
    put(L"file", "");
    std::error_code error;
    CHECK(sync::listDirectory(at(L"missing"), error).empty() && error == std::errc::no_such_file_or_directory);
    CHECK(sync::listDirectory(at(L"file"), error).empty() && error == std::errc::not_a_directory);
}

WINDOWS_TEST(aReplacedFileHasAnotherId)
{
    put(L"wal.bin", "old");
    const sync::FileStatus before = listed().at(0).status;
    CHECK(contentOf(L"wal.bin") == "old" && listed().at(0).status == before);
    put(L"next", "new");
    CHECK(!NativeFile::rename(at(L"next"), at(L"wal.bin"), true));
    CHECK(listed().at(0).status.fileId != before.fileId);
}

WINDOWS_TEST(placeholdersAreCloudOnly)
{
    addedAttributes = {{L"cloud, offline", 0x1000},    {L"cloud, recalled on open", 0x40000},
                       {L"cloud, OneDrive", 0x501620}, {L"cloud, OneDrive in disguise", 0x500020},
                       {L"cloud, pinned", 0x480020},   {L"here, pinned", 0x80420},
                       {L"here, unpinned", 0x100420}};
    for (const auto& [name, attributes] : addedAttributes)
        put(name, "text");
    const auto entries = listed();
    CHECK(entries.size() == 7);
    for (const auto& entry : entries)
        CHECK(entry.isCloudOnly == entry.name.toStdWString().starts_with(L"cloud"));
}

} // namespace

} // namespace skein::test
