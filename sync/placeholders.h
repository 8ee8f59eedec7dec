#pragma once

#include <QString>
#include <system_error>

namespace skein::sync {

/// Whether this system has a call that keeps a synced folder's files on the device.
bool canKeepOnDevice();
/// Asks the sync client to download everything under a folder and never to evict it.
std::error_code keepOnDevice(const QString& folder);
/// The sync client that the system itself knows to serve a path, if any.
QString cloudProviderOf(const QString& path);

/// Makes reads on the calling thread fetch a cloud-only file, or fail instead, where the system has such a choice.
void setThreadFetches(bool fetches);

} // namespace skein::sync
