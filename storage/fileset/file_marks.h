#pragma once

#include "storage/io/file_system.h"

#include <QHash>
#include <QStringList>

namespace skein {

/// Tells one content of a file from another, whatever a sync client does to its times.
struct FileMark {
    qint64 size = -1; // of an absent file
    uint64_t hash = 0;

    /// Of the file's first `most` bytes.
    static Result<FileMark> of(FileSystem& files, const QString& path,
                               qint64 most = std::numeric_limits<qint64>::max());
    static FileMark ofBytes(std::string_view bytes);
    bool isAbsent() const { return size < 0; }

    friend bool operator==(const FileMark&, const FileMark&) = default;
};

/// By position in FileSet::names().
using FileMarks = std::vector<FileMark>;

/// Reads a file again only if its status has changed.
class MarkCache {
public:
    /// Files that are not in `listing` are absent.
    Result<FileMarks> marksOf(FileSystem& files, const QStringList& paths,
                              const std::vector<sync::DirectoryEntry>& listing);
    void clear() { m_known.clear(); }

private:
    QHash<QString, std::pair<sync::FileStatus, FileMark>> m_known;
};

} // namespace skein
