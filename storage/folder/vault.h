#pragma once

#include "storage/folder/folder_loader.h"
#include "storage/folder/journal.h"

namespace skein {

/// This device's copy of the versions that it has read from other writers' files. Each is kept once, however
/// often its writer rewrites the file. While the files that they came from are unchanged, nothing is read from
/// here but the versions that no file holds any more. One thread at a time.
class Vault {
public:
    using IsOwn = std::function<bool(const RecordFile&)>;

    Vault(FileSystem& files, const QString& directory, SharedGraph& graph);

    /// Notes what the folder holds now.
    void follow(const FolderLoader& loader, const IsOwn& isOwn);
    /// Merges into the graph whatever the folder's files may lack.
    Status recall();
    /// Keeps what is new, of as many writers as `mostVersions` allows.
    Status keep(size_t mostVersions);
    Status rewrite(const RecordRewrite& change);
    bool hasSeenAnything() const;

    /// Whether a file is smaller than it has been seen to be.
    bool hasShrunk(const RecordFile& file) const;
    /// Current versions that no file holds, by the file that they were last seen in.
    std::map<QString, VersionSet> missing(const Snapshot& graph) const;

    /// Those, and the other lost versions of their writers' transactions, without which these never become whole.
    VersionSet toPutBack(const Snapshot& graph) const;

private:
    using FileMark = std::pair<qint64, qint64>; // size and time

    struct Source {
        FileMark mark;
        bool isAccountedFor = false; // its versions are in `kept`
    };
    struct KeptPart {
        JournalPart part;
        bool holdsOrphans = false;
        bool isMerged = false;
    };
    /// One writer's files in one directory, among which a rewrite moves versions.
    struct Group {
        std::map<QString, Source> sources;
        std::vector<KeptPart> parts;
        std::map<QString, std::pair<FileMark, std::shared_ptr<const VersionSet>>> files;
        VersionSet present, seen, kept, orphans;
        bool isObscured = false; // some file is there but could not be read
        bool needsKeeping = false;
    };

    Status apply(const FrameLog::Frame& frame);
    Status catchUp();
    Status mergeWhatIsNeeded(Group& group);
    Status keepGroup(const std::string& name, Group& group, const Snapshot& graph);
    Status keepVersions(const std::string& name, const VersionSet& versions, bool areOrphans, const Snapshot& graph);
    VersionSet missingOf(const Group& group, const Snapshot& graph) const;

    FileSystem& m_files;
    FrameLog m_log;
    SharedGraph& m_graph;
    std::map<std::string, Group> m_groups;
    VersionSet m_present; // in any file, ours too
    std::string m_sourcesToAdd;
};

} // namespace skein
