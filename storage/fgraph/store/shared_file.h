#pragma once

#include "storage/fgraph/database.h"
#include "storage/io/file_system.h"

namespace skein::fgraph {

/// A SQLite file in a folder that a sync client may touch, handled as bytes only.

/// Changes whenever the file or its log does. Empty if the file is absent.
Result<std::string> markOf(FileSystem& files, const QString& path);
bool hasLog(FileSystem& files, const QString& path);
/// Copies the file, and perhaps its log, folding that in. Nothing is synced to the disk.
Status copyDatabase(FileSystem& files, const QString& from, const QString& to, bool withLog);
Status syncFile(const QString& path);
void removeDatabase(FileSystem& files, const QString& path);
/// Puts `source` in the file's place, unless that has another mark, has a log, or is open in another program.
Status replaceDatabase(FileSystem& files, const QString& source, const QString& path, const std::string& expectedMark);

/// Runs `work` on a database. A failure names `shownPath`.
Status withDatabase(const QString& path, Access access, const QString& shownPath,
                    const std::function<void(Database&)>& work);

} // namespace skein::fgraph
