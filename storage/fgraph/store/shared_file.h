#pragma once

#include "storage/fgraph/file/database.h"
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
/// `approve` has the last word once the bytes are there. Gives the new mark, unless someone has written since.
Result<std::string> replaceDatabase(FileSystem& files, const QString& source, const QString& path,
                                    const std::string& expectedMark, const std::function<Status()>& approve = {});

/// Runs `work` on a database. A failure names `shownPath`.
Status withDatabase(const QString& path, Access access, const QString& shownPath,
                    const std::function<void(Database&)>& work);

} // namespace skein::fgraph
