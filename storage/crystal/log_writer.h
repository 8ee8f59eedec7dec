#pragma once

#include "storage/crystal/recovery.h"

namespace skein::crystal {

/// Appends to a directory's log and replaces its snapshot, keeping `position` true of both.
class LogWriter {
public:
    LogWriter(FileSystem& files, QString root, LogPosition& position)
        : m_files(files), m_root(std::move(root)), m_position(position)
    {
    }

    QString walPath() const { return m_root + u'/' + walName; }
    /// Whatever follows the last whole transaction.
    Status cutTail();
    /// The records of one transaction, in one write and one sync.
    Status append(uint64_t lsn, std::string bytes);
    /// Writes a snapshot at `lsn` through `fill`, then drops the part of the log that it replaces.
    Status checkpoint(uint64_t lsn, const std::function<Status(SnapshotWriter&)>& fill,
                      const std::function<Status()>& checkUnchanged);
    /// Brings the log's mark up to date after appending.
    Status markLog();

private:
    FileSystem& m_files;
    const QString m_root;
    LogPosition& m_position;
};

/// The records of one of Skein's transactions. Edges are deleted first and put last.
/// Nothing if they would take `tooManyBytes`.
std::optional<std::string> encodeTransaction(const Snapshot& graph, std::span<const VersionRef> versions, uint64_t lsn,
                                             ByteOrder order, const Dialect& dialect, size_t tooManyBytes);
Status addGraph(SnapshotWriter& writer, const Snapshot& graph, const Dialect& dialect, ProgressSpan progress);

} // namespace skein::crystal
