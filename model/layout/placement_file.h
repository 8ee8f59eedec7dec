#pragma once

#include "model/layout/placement.h"
#include "storage/io/file_system.h"

/// The layout's positions in app data, by node id.
namespace skein {

Status savePlacement(FileSystem& files, const QString& path, const Snapshot& graph, const Placement& placement);
/// Empty if there is no file. A damaged file is set aside, and is an error.
Result<Placement> loadPlacement(FileSystem& files, const QString& path, const Snapshot& graph);

} // namespace skein
