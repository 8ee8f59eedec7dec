#include "sync/directory_listing.h"

#include <QFile>

#include <algorithm>
#include <cstring>
#include <memory>

#include <dirent.h>
#include <sys/stat.h>
#include <sys/xattr.h>

namespace skein::sync {
namespace {

qint64 nanoseconds(const timespec& time)
{
    return qint64(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
}

#ifdef __APPLE__

FileStatus statusOf(const struct stat& info)
{
    return {info.st_size, nanoseconds(info.st_mtimespec), nanoseconds(info.st_ctimespec), info.st_ino};
}

bool isPlaceholder(const QByteArray& directory, const char* name, const struct stat& info)
{
    return (info.st_flags & SF_DATALESS) != 0 ||
           (info.st_size == 0 &&
            getxattr((directory + '/' + name).constData(), "com.dropbox.placeholder", nullptr, 0, 0, 0) >= 0);
}

#else

FileStatus statusOf(const struct stat& info)
{
    return {info.st_size, nanoseconds(info.st_mtim), nanoseconds(info.st_ctim), info.st_ino};
}

bool isPlaceholder(const QByteArray& directory, const char* name, const struct stat& info)
{
    return info.st_size == 1 &&
           getxattr((directory + '/' + name).constData(), "user.nextcloud.hydrate_exec", nullptr, 0) >= 0;
}

#endif

} // namespace

std::vector<DirectoryEntry> listDirectory(const QString& path, std::error_code& error)
{
    error.clear();
    const QByteArray native = QFile::encodeName(path);
    const std::unique_ptr<DIR, int (*)(DIR*)> directory(opendir(native.constData()), closedir);
    std::vector<DirectoryEntry> entries;
    while (directory) {
        errno = 0;
        const dirent* entry = readdir(directory.get());
        if (!entry)
            break;
        if (std::strcmp(entry->d_name, ".") == 0 || std::strcmp(entry->d_name, "..") == 0)
            continue;
        struct stat info{};
        if (fstatat(dirfd(directory.get()), entry->d_name, &info, 0) != 0) {
            if (errno == ENOENT || errno == ELOOP)
                continue;
            break;
        }
        if (S_ISREG(info.st_mode) || S_ISDIR(info.st_mode)) {
            entries.push_back({QFile::decodeName(entry->d_name), S_ISDIR(info.st_mode),
                               isPlaceholder(native, entry->d_name, info), statusOf(info)});
        }
    }
    if (errno != 0) {
        error.assign(errno, std::generic_category());
        return {};
    }
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    return entries;
}

} // namespace skein::sync
