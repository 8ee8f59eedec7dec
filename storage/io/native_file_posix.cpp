#include "storage/io/native_file.h"

#include <QFile>

#include <cstdio>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace skein {
namespace {

std::error_code lastError()
{
    return {errno, std::generic_category()};
}

template <class Call>
std::error_code retried(const Call& call)
{
    while (call() < 0) {
        if (errno != EINTR)
            return lastError();
    }
    return {};
}

int openFlags(NativeFile::Mode mode)
{
    switch (mode) {
    case NativeFile::Mode::CreateNew:
        return O_WRONLY | O_CREAT | O_EXCL;
    case NativeFile::Mode::Append:
        return O_WRONLY | O_CREAT | O_APPEND;
    case NativeFile::Mode::Modify:
        return O_WRONLY;
    case NativeFile::Mode::Lock:
        return O_RDWR | O_CREAT;
    default:
        return O_RDONLY;
    }
}

} // namespace

std::error_code NativeFile::open(const QString& path, Mode mode)
{
    const auto error =
        retried([&] { return m_handle = ::open(QFile::encodeName(path), openFlags(mode) | O_CLOEXEC, 0666); });
    return error == std::errc::is_a_directory && mode == Mode::Lock ? open(path, Mode::Read) : error;
}

std::error_code NativeFile::readAt(qint64 offset, char* buffer, size_t& length) const
{
    const size_t wanted = std::exchange(length, 0);
    for (ssize_t count = 1; count > 0 && length < wanted; length += size_t(count)) {
        if (const auto error = retried(
                [&] { return count = pread(int(m_handle), buffer + length, wanted - length, offset + off_t(length)); }))
            return error;
    }
    return {};
}

std::error_code NativeFile::write(std::string_view bytes) const
{
    for (ssize_t count = 0; !bytes.empty(); bytes.remove_prefix(size_t(count))) {
        if (const auto error = retried([&] { return count = ::write(int(m_handle), bytes.data(), bytes.size()); }))
            return error;
    }
    return {};
}

std::error_code NativeFile::resize(qint64 size) const
{
    return retried([&] { return ftruncate(int(m_handle), size); });
}

std::error_code NativeFile::sync() const
{
#ifdef __APPLE__
    if (fcntl(int(m_handle), F_FULLFSYNC) == 0)
        return {};
#endif
    return retried([&] { return fsync(int(m_handle)); });
}

std::error_code NativeFile::lock(bool wait) const
{
    return retried([&] { return flock(int(m_handle), wait ? LOCK_EX : LOCK_EX | LOCK_NB); });
}

std::error_code NativeFile::close()
{
    return m_handle >= 0 && ::close(int(std::exchange(m_handle, -1))) != 0 ? lastError() : std::error_code();
}

std::error_code NativeFile::rename(const QString& from, const QString& to, bool replace)
{
    const QByteArray source = QFile::encodeName(from);
    const QByteArray target = QFile::encodeName(to);
    if (!replace) {
#ifdef __APPLE__
        const int result = renamex_np(source, target, RENAME_EXCL);
#else
        const int result = renameat2(AT_FDCWD, source, AT_FDCWD, target, RENAME_NOREPLACE);
#endif
        if (result == 0)
            return {};
        // FUSE and network mounts often lack the flag.
        if (errno != EINVAL && errno != ENOTSUP && errno != ENOSYS)
            return lastError();
        if (access(target, F_OK) == 0)
            return std::make_error_code(std::errc::file_exists);
    }
    return retried([&] { return ::rename(source, target); });
}

std::error_code NativeFile::makeDirectory(const QString& path, bool isPrivate)
{
    return retried([&] { return mkdir(QFile::encodeName(path), isPrivate ? 0700 : 0777); });
}

std::error_code NativeFile::syncDirectory(const QString& path)
{
    NativeFile directory;
    if (const auto error = directory.open(path, Mode::Read))
        return error;
    const auto error = directory.sync();
    const bool unsupported = error == std::errc::invalid_argument || error == std::errc::not_supported ||
                             error == std::errc::function_not_supported;
    return unsupported ? std::error_code() : error;
}

bool NativeFile::isOpenInSqlite(const QString& path)
{
    NativeFile file;
    struct flock range{};
    range.l_type = F_WRLCK;
    range.l_start = 0x40000000; // SQLite's lock page
    range.l_len = 512;
    return !file.open(path, Mode::Read) && fcntl(int(file.m_handle), F_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

} // namespace skein
