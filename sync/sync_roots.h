#pragma once

#include <QStringList>

namespace skein::sync {

/// The name of the FUSE file system that fetches `path` from elsewhere, such as "rclone", or nothing. Such a mount
/// cannot say which files are on the device. It never touches the mount.
QString remoteMountOf(const QString& path);
QString remoteMountOf(const QString& path, const QByteArray& mountInfo);

/// The sync clients that seem to manage a path. Some leave no sign, so none is no proof. It looks at every
/// ancestor, and blocks for as long as their mounts do.
QStringList clientsOf(const QString& path);

} // namespace skein::sync
