#pragma once

#include <QString>

#include <system_error>
#include <vector>

namespace skein::sync {

/// Compare these for inequality only: sync clients move times backwards.
struct FileStatus {
    qint64 size = 0;
    qint64 modified = 0; // nanoseconds since 1970
    qint64 changed = 0;
    quint64 fileId = 0;

    friend bool operator==(const FileStatus&, const FileStatus&) = default;
};

struct DirectoryEntry {
    QString name;
    bool isDirectory = false;
    bool isCloudOnly = false; // the system says that reading it would download it
    FileStatus status = {};
};

/// Files and directories, sorted by name, from their metadata alone: nothing is opened or downloaded.
/// It blocks for as long as the mount does.
std::vector<DirectoryEntry> listDirectory(const QString& path, std::error_code& error);

} // namespace skein::sync
