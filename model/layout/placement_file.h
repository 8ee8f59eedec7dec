#pragma once

#include "model/layout/placement.h"
#include "storage/io/file_system.h"

namespace skein {

inline QString positionsPathIn(const QString& appData)
{
    return appData + "/positions";
}

/// The layout's positions by node id, as app data holds them.
std::string packPlacement(const Snapshot& graph, const Placement& placement);
Status savePlacement(FileSystem& files, const QString& path, const Snapshot& graph, const Placement& placement);
/// Empty if there is no file. A damaged file is set aside, and is an error.
Result<Placement> loadPlacement(FileSystem& files, const QString& path, const Snapshot& graph);

} // namespace skein
