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
    /// Whether some of the file could not be read. A copy of it is then set aside.
    bool setDamageAside() const { return m_log.damageEnd() > 0 && m_log.setCopyAside(); }
    /// Writes those of the changes that are views.
    Status add(const ChangeSet& changes, const Stamp& stamp, Name author, GraphBuilder& builder);
    /// Takes every state of these views out of the file. If there were any, it must be opened again.
    Status erase(const std::vector<Uuid>& ids);

private:
    FrameLog m_log;
};

} // namespace skein::fgraph
