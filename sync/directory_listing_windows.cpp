#include "sync/directory_listing.h"

#include "sync/windows_folder.h"

#include <algorithm>
#include <limits>

namespace skein::sync {
namespace {

// OFFLINE, RECALL_ON_OPEN and RECALL_ON_DATA_ACCESS. The second shows only in a listing.
constexpr DWORD cloudOnlyAttributes = 0x1000 | 0x40000 | 0x400000;

qint64 nanoseconds(LARGE_INTEGER time)
{
    constexpr qint64 ticksBefore1970 = 116'444'736'000'000'000;
    constexpr qint64 lastTick = ticksBefore1970 + std::numeric_limits<qint64>::max() / 100;
    return (std::clamp<qint64>(time.QuadPart, ticksBefore1970, lastTick) - ticksBefore1970) * 100;
}

quint64 fileIdOf(const FILE_ID_BOTH_DIR_INFO& found)
{
    return quint64(found.FileId.QuadPart);
}

quint64 fileIdOf(const FILE_FULL_DIR_INFO&)
{
    return 0;
}

/// Returns the error that ended the listing.
template <class Found>
DWORD readEntries(HANDLE folder, FILE_INFO_BY_HANDLE_CLASS kind, std::vector<DirectoryEntry>& entries)
{
    std::vector<LONGLONG> batch(8192); // of this type for its alignment
    while (GetFileInformationByHandleEx(folder, kind, batch.data(), DWORD(batch.size() * sizeof(LONGLONG)))) {
        for (const char* next = reinterpret_cast<const char*>(batch.data()); next;) {
            const Found& found = *reinterpret_cast<const Found*>(next);
            next = found.NextEntryOffset ? next + found.NextEntryOffset : nullptr;
            const std::wstring name(found.FileName, found.FileNameLength / sizeof(wchar_t));
            if (name == L"." || name == L"..")
                continue;
            entries.push_back({QString::fromStdWString(name),
                               (found.FileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0,
                               (found.FileAttributes & cloudOnlyAttributes) != 0,
                               {found.EndOfFile.QuadPart, nanoseconds(found.LastWriteTime),
                                nanoseconds(found.ChangeTime), fileIdOf(found)}});
        }
    }
    return GetLastError();
}

} // namespace

std::vector<DirectoryEntry> listDirectory(const QString& path, std::error_code& error)
{
    // Asked first, because opening a file might download it.
    const DWORD attributes = GetFileAttributesW(nativePath(path).c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && !(attributes & FILE_ATTRIBUTE_DIRECTORY)) {
        error = std::make_error_code(std::errc::not_a_directory);
        return {};
    }
    const WindowsFolder folder(path);
    error = folder.error();
    if (error)
        return {};
    std::vector<DirectoryEntry> entries;
    // Unlike FindFirstFile, this gives the id and the time of change, which tell a replaced file from its forerunner.
    DWORD end = readEntries<FILE_ID_BOTH_DIR_INFO>(folder.handle(), FileIdBothDirectoryInfo, entries);
    // Some network and virtual drives have no ids.
    if (entries.empty() && end != ERROR_NO_MORE_FILES)
        end = readEntries<FILE_FULL_DIR_INFO>(folder.handle(), FileFullDirectoryInfo, entries);
    // An empty drive has not even "." to find.
    if (end != ERROR_NO_MORE_FILES && end != ERROR_FILE_NOT_FOUND) {
        error.assign(int(end), std::system_category());
        return {};
    }
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    return entries;
}

} // namespace skein::sync
