#pragma once

#include "storage/store.h"

#include <QTemporaryDir>

namespace skein {

/// Takes from other users whatever access they have to a directory, as after it was restored from a backup.
void closeToOthers(const QString& directory);

/// A private directory in app data for the length of one task. If a crash leaves it behind, trimAppData() removes it.
QTemporaryDir scratchDirectory(const Device& device);

/// Opens a store as a colleague would see it, without this device's app data, for as long as `look` runs.
Status lookAsStranger(const QString& path, const Device& device, const std::function<Status(const Store&)>& look,
                      ProgressSpan progress = {});

/// The backups, and the files and bytes that were set aside, in a store's directory in app data.
QStringList spareCopiesIn(const QString& directory);
/// With whatever an interrupted write left there.
Status removeSpareCopies(FileSystem& files, const QString& directory);

/// Removes a store's directory in app data, all at once as far as other processes can tell.
Status removeAppData(const Device& device, const QString& directory);

inline constexpr qint64 mostCacheBytes = qint64(2) << 30;
/// At most once a day, removes what crashes left behind, and then the caches of the stores that have gone unused the
/// longest until the rest fit. A cache is a layout, or a copy of an fgraph file that holds nothing of this device's.
void trimAppData(const Device& device, qint64 mostBytes = mostCacheBytes);

} // namespace skein
