#include "storage/io/native_file.h"

#include "sync/native_path.h"

#include <algorithm>
#include <utility>

#include <windows.h>

namespace skein {
namespace {

using sync::nativePath;

constexpr size_t largestTransfer = size_t(1) << 30;

std::error_code outcome(BOOL succeeded)
{
    return succeeded ? std::error_code() : std::error_code(int(GetLastError()), std::system_category());
}

HANDLE handleOf(qintptr handle)
{
    return reinterpret_cast<HANDLE>(handle);
}

bool isDirectory(const std::filesystem::path& path)
{
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

/// Sync clients and virus scanners hold files briefly.
template <class Call>
std::error_code retriedWhileShared(const Call& call)
{
    for (DWORD pause = 10;; pause *= 2) {
        const std::error_code error = call();
        const bool isHeld = error.category() == std::system_category() &&
                            (error.value() == ERROR_ACCESS_DENIED || error.value() == ERROR_SHARING_VIOLATION);
        if (pause > 1000 || !isHeld)
            return error;
        Sleep(pause);
    }
}

} // namespace

std::error_code NativeFile::open(const QString& path, Mode mode)
{
    // With the right to append but not to write, each write goes to the end, wherever others have moved it.
    const DWORD access = mode == Mode::Read     ? GENERIC_READ
                         : mode == Mode::Append ? FILE_GENERIC_WRITE & ~FILE_WRITE_DATA
                                                : GENERIC_READ | GENERIC_WRITE;
    const DWORD creation = mode == Mode::CreateNew                      ? CREATE_NEW
                           : mode == Mode::Append || mode == Mode::Lock ? OPEN_ALWAYS
                                                                        : OPEN_EXISTING;
    const auto native = nativePath(path);
    return retriedWhileShared([&] {
        m_handle = reinterpret_cast<qintptr>(CreateFileW(native.c_str(), access,
                                                         FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                                         nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr));
        const auto error = outcome(m_handle != -1);
        // Windows denies access to a folder in the same words as to a file that is held for a moment.
        if (!error || !isDirectory(native))
            return error;
        return std::make_error_code(mode == Mode::CreateNew ? std::errc::file_exists : std::errc::is_a_directory);
    });
}

std::error_code NativeFile::readAt(qint64 offset, char* buffer, size_t& length) const
{
    const size_t wanted = std::exchange(length, 0);
    LARGE_INTEGER position{};
    position.QuadPart = offset;
    auto error = outcome(SetFilePointerEx(handleOf(m_handle), position, nullptr, FILE_BEGIN));
    for (DWORD count = 1; !error && count > 0 && length < wanted; length += count) {
        error = outcome(ReadFile(handleOf(m_handle), buffer + length, DWORD(std::min(wanted - length, largestTransfer)),
                                 &count, nullptr));
    }
    return error;
}

std::error_code NativeFile::write(std::string_view bytes) const
{
    std::error_code error;
    for (DWORD count = 0; !error && !bytes.empty(); bytes.remove_prefix(count)) {
        error = outcome(WriteFile(handleOf(m_handle), bytes.data(), DWORD(std::min(bytes.size(), largestTransfer)),
                                  &count, nullptr));
    }
    return error;
}

std::error_code NativeFile::resize(qint64 size) const
{
    LARGE_INTEGER position{};
    position.QuadPart = size;
    return outcome(SetFilePointerEx(handleOf(m_handle), position, nullptr, FILE_BEGIN) &&
                   SetEndOfFile(handleOf(m_handle)));
}

std::error_code NativeFile::sync() const
{
    return outcome(FlushFileBuffers(handleOf(m_handle)));
}

std::error_code NativeFile::lock(bool wait) const
{
    OVERLAPPED start{};
    const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    const auto error = outcome(LockFileEx(handleOf(m_handle), flags, 0, 1, 0, &start));
    return error.value() == ERROR_LOCK_VIOLATION ? std::make_error_code(std::errc::operation_would_block) : error;
}

std::error_code NativeFile::close()
{
    return outcome(m_handle == -1 || CloseHandle(handleOf(std::exchange(m_handle, -1))));
}

std::error_code NativeFile::rename(const QString& from, const QString& to, bool replace)
{
    const auto source = nativePath(from);
    const auto target = nativePath(to);
    const DWORD flags = MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0);
    return retriedWhileShared([&] { return outcome(MoveFileExW(source.c_str(), target.c_str(), flags)); });
}

// App data inherits the profile's access list, which is already private.
std::error_code NativeFile::makeDirectory(const QString& path, bool)
{
    const auto native = nativePath(path);
    return outcome(CreateDirectoryW(native.c_str(), nullptr));
}

// NTFS journals names, and rename() writes through.
std::error_code NativeFile::syncDirectory(const QString&)
{
    return {};
}

bool NativeFile::isOpenInSqlite(const QString& path)
{
    const auto native = nativePath(path);
    const HANDLE handle =
        CreateFileW(native.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(handle);
    return false;
}

} // namespace skein
