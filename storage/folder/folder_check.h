#pragma once

#include "storage/folder/folder_loader.h"
#include "storage/graph/timestamp.h"

namespace skein {

struct CheckedFolder {
    FileSystem& files;
    QString root;
    int formatVersion;
    const FolderLoader& loader;
    const Snapshot& graph;
    std::vector<Name> ownWriters;
    Micros now;
};

struct FolderFindings {
    std::vector<Notice> findings;
    /// What a repair would leave in each file that it touches; nothing if it removes the file.
    std::map<QString, std::optional<std::string>> repairedFiles;
};

/// Adds to a loaded folder's notices what reading it does not notice. It changes nothing.
Result<FolderFindings> checkFolder(const CheckedFolder& folder, std::vector<Notice> notices, ProgressSpan progress);

} // namespace skein
