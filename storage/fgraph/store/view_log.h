#pragma once

#include "storage/graph/change_set.h"
#include "storage/graph/graph_builder.h"
#include "storage/io/frame_log.h"

namespace skein::fgraph {

/// Pins and styles of a store that has no place for them, kept in app data. Callers hold a lock across its use.
class ViewLog {
public:
    ViewLog(FileSystem& files, const QString& directory) : m_log(files, directory + "/views") {}

    Status catchUp(GraphBuilder& builder);
    /// Writes those of the changes that are views.
    Status add(const ChangeSet& changes, const Stamp& stamp, Name author, GraphBuilder& builder);

private:
    FrameLog m_log;
};

} // namespace skein::fgraph
