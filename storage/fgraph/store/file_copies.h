#pragma once

#include "storage/device/device.h"
#include "storage/fgraph/file/view.h"

namespace skein::fgraph {

/// These never leave half a file, and only saveSnapshot() replaces one.
Status createFile(const QString& path, const Device& device, const std::function<void(Database&)>& fill = {});
Status restoreToNewFile(const QString& snapshotPath, const QString& path, const Device& device, ProgressSpan progress);
/// Throws as the engine does.
void saveSnapshot(const View& view, const QString& path);

} // namespace skein::fgraph
