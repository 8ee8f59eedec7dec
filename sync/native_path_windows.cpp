#include "sync/native_path.h"

#include <windows.h>

namespace skein::sync {

std::filesystem::path nativePath(const QString& path)
{
    const std::wstring given = path.toStdWString();
    std::wstring full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
    const DWORD length = GetFullPathNameW(given.c_str(), DWORD(full.size()), full.data(), nullptr);
    if (length == 0 || length >= full.size())
        return given;
    full.resize(length);
    // Without a prefix Windows refuses longer names of folders, and OneDrive allows 400 characters.
    constexpr size_t longestPlain = MAX_PATH - 13;
    if (full.size() <= longestPlain || full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)"))
        return full;
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC\)" + full.substr(2) : LR"(\\?\)" + full;
}

} // namespace skein::sync
