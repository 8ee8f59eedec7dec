#pragma once

#include "storage/result.h"
#include "sync/directory_listing.h"

#include <memory>
#include <string>
#include <string_view>

namespace skein {

/// Held until destroyed, or until the process dies.
class FileLock {
public:
    virtual ~FileLock() = default;
};

/// Every file call that a store makes, so that tests can fail each one. Any thread.
/// No file is held open between calls, since a sync client may replace it at any time.
class FileSystem {
public:
    enum class WriteMode { CreateNew, Append };

    static FileSystem& real();
    virtual ~FileSystem() = default;

    virtual Result<std::vector<sync::DirectoryEntry>> list(const QString& directory) = 0;
    virtual Result<qint64> size(const QString& path) = 0;
    /// Appends up to `length` bytes to `out`; fewer only at the end of the file.
    virtual Status read(const QString& path, qint64 offset, size_t length, std::string& out) = 0;
    /// The bytes are on the disk when this returns; a new file's name needs syncDirectory() too.
    virtual Status write(const QString& path, std::string_view bytes, WriteMode mode) = 0;
    virtual Status truncate(const QString& path, qint64 size) = 0;
    /// Without `replace`, an existing target is ErrorCode::AlreadyExists.
    virtual Status rename(const QString& from, const QString& to, bool replace) = 0;
    virtual Status remove(const QString& path) = 0;
    /// One level. A private directory is closed to other users.
    virtual Status makeDirectory(const QString& path, bool isPrivate) = 0;
    virtual Status syncDirectory(const QString& path) = 0;
    /// Excludes other threads and processes. Without `wait`, null means that it is taken. Some systems can
    /// lock a directory too, which makes no file.
    virtual Result<std::unique_ptr<FileLock>> lock(const QString& path, bool wait) = 0;

    bool exists(const QString& path) { return bool(size(path)); }
    Result<std::string> readAll(const QString& path, size_t limit);
    /// Durably creates what is missing of `relative` under `root`. The root itself must exist.
    Status makeDirectories(const QString& root, const QString& relative, bool isPrivate = false);
    Status makePath(const QString& path, bool isPrivate = false);
    /// Like makePath(), but ErrorCode::AlreadyExists unless the place is free or an empty directory.
    Status makeFreshDirectory(const QString& path);
    /// The file appears whole or not at all, and durably.
    Status writeWhole(const QString& path, std::string_view bytes, bool replace);
};

QString parentOf(const QString& path);
QString fileNameOf(const QString& path);
Error fileError(const QString& path, std::error_code cause);

} // namespace skein
