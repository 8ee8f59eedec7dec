#pragma once

#include "storage/folder/file_layout.h"
#include "storage/io/file_system.h"
#include "storage/notice.h"

#include <QSet>
#include <map>

namespace skein {

struct RecordFile {
    QString path; // from the root; for a stub, the path of the file that it stands for
    RecordPlace place;
    RecordFileName name;
    sync::FileStatus status;
    bool isCopy = false;
    bool isCloudOnly = false;

    /// Reading it would give a stand-in, and would not download it.
    bool isStub() const { return isCloudOnly && (status.size <= 1 || hasStubName); }
    bool hasStubName = false;
};

/// What is in a folder store, from names and metadata alone.
struct FolderScan {
    std::vector<RecordFile> files; // nodes before edges, so that few edges have to wait for their nodes
    QSet<QString> registeredWriters;
    QStringList directories; // absolute
    std::map<QString, sync::FileStatus> foldRecords;
    std::vector<Notice> notices;
    bool sawEverything = true; // false if some directory could not be listed

    static Result<FolderScan> of(FileSystem& files, const QString& root);
};

} // namespace skein
