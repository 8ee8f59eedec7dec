#pragma once

#include "storage/crystal/entity.h"
#include "storage/fileset/file_set.h"
#include "storage/io/file_system.h"
#include "storage/notice.h"
#include "storage/progress.h"

namespace skein::crystal {

inline constexpr QLatin1String snapshotName("graph.json");

/// All of a snapshot but its entities.
struct SnapshotHead {
    std::optional<uint64_t> lsn = {};
    std::string unknownFields = {}; // each after a comma
    std::vector<Notice> damage = {};
};

/// Whether a file that starts so is Crystal's, and not a graph-ted-db folder's.
bool looksLikeSnapshot(std::string_view start);

/// Hands over the entities in order, from any one thread at a time. A lenient reading steps over damage.
Result<SnapshotHead> readSnapshot(FileSystem& files, const QString& path, bool isLenient,
                                  const std::function<void(std::span<const Entity>)>& take, ProgressSpan progress);

/// The versions that a snapshot of `graph` holds: vertices, then edges, hidden ones too.
std::vector<VersionRef> entitiesOf(const Snapshot& graph);
/// Spells versions on every core, and hands them over in order: each as its entity, or as its id if it is a deletion.
Status spellEntities(const Snapshot& graph, std::span<const VersionRef> versions, const Dialect& dialect,
                     const std::function<Status(size_t at, std::string_view text)>& take);

/// Writes a new file in large pieces.
class SnapshotWriter {
public:
    SnapshotWriter(FileSystem& files, QString path, const SnapshotHead& head);

    /// All vertices come before all edges.
    Status add(Kind kind, std::string_view entity);
    /// The file is durable afterwards.
    Status finish();

private:
    Status flush();
    void startEdges();

    FileSystem& m_files;
    const QString m_path;
    std::string m_text;
    bool m_isStarted = false;
    bool m_isAtEdges = false;
    bool m_needsComma = false;
};

} // namespace skein::crystal
