#include "sync/directory_listing.h"

#include <QDir>

#include <algorithm>

#include <windows.h>

namespace skein::sync {
namespace {

// OFFLINE, RECALL_ON_OPEN and RECALL_ON_DATA_ACCESS. The second shows only in a listing.
constexpr DWORD cloudOnlyAttributes = 0x1000 | 0x40000 | 0x400000;

qint64 nanoseconds(const FILETIME& time)
{
    constexpr qint64 ticksBefore1970 = 116'444'736'000'000'000;
    const qint64 ticks = qint64(time.dwHighDateTime) << 32 | time.dwLowDateTime;
    return std::max<qint64>(ticks - ticksBefore1970, 0) * 100;
}

} // namespace

std::vector<DirectoryEntry> listDirectory(const QString& path, std::error_code& error)
{
    error.clear();
    const std::wstring pattern = QDir::toNativeSeparators(path + QLatin1String("/*")).toStdWString();
    WIN32_FIND_DATAW found{};
    const HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr,
                                           FIND_FIRST_EX_LARGE_FETCH);
    if (search == INVALID_HANDLE_VALUE) {
        if (const DWORD cause = GetLastError(); cause != ERROR_FILE_NOT_FOUND)
            error.assign(int(cause), std::system_category());
        return {};
    }
    std::vector<DirectoryEntry> entries;
    do {
        const QString name = QString::fromWCharArray(found.cFileName);
        if (name == u"." || name == u"..")
            continue;
        const qint64 size = qint64(found.nFileSizeHigh) << 32 | found.nFileSizeLow;
        entries.push_back({name,
                           (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0,
                           (found.dwFileAttributes & cloudOnlyAttributes) != 0,
                           {size, nanoseconds(found.ftLastWriteTime), nanoseconds(found.ftCreationTime), 0}});
    } while (FindNextFileW(search, &found));
    if (const DWORD cause = GetLastError(); cause != ERROR_NO_MORE_FILES)
        error.assign(int(cause), std::system_category());
    FindClose(search);
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    return entries;
}

} // namespace skein::sync
