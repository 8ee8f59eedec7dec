#pragma once

#include "storage/crystal/snapshot_file.h"
#include "storage/crystal/wal.h"
#include "storage/fileset/file_set.h"

namespace skein::crystal {

/// Positions in FileSet::names().
enum FileRole : qsizetype { SnapshotFile, WalFile };

/// Where a directory's log stands.
struct LogPosition {
    FileMarks marks = {}; // of the files that this is true of
    SnapshotHead head = {};
    ByteOrder order = ByteOrder::Little;
    size_t walEnd = 0;     // where the next record goes
    uint64_t lsn = 0;      // of the last committed transaction
    uint64_t lastUsed = 0; // by any record that stays in the log
    std::vector<Notice> notices = {};
};

/// Replays the log over the snapshot, as FileSet::read() does. `dialect` may be null.
Result<LogPosition> recover(FileSystem& files, const FileSource& source, const ElementSink& take, Dialect* dialect,
                            ProgressSpan progress);

/// A strict reading of a directory, for those who keep no history of it.
Result<std::pair<SnapshotPtr, LogPosition>> recoverGraph(FileSystem& files, const QString& root, Dialect& dialect);

/// The bytes that were appended to the log since `position`; nothing if it changed in another way.
std::optional<std::string> appendedSince(FileSystem& files, const QString& walPath, const LogPosition& position);
/// What those bytes change in `graph`, if they are whole transactions. Moves `position` past them.
std::optional<ChangeSet> replayAppended(std::string_view bytes, const Snapshot& graph, LogPosition& position,
                                        Dialect* dialect);

} // namespace skein::crystal
