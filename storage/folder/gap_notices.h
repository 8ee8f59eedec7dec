#pragma once

#include "storage/folder/folder_scan.h"
#include "storage/graph/snapshot.h"

/// Signs in the records themselves that part of a folder is not here.
namespace skein {

std::vector<Notice> danglingEdgeNotices(const Snapshot& graph);
std::vector<Notice> partialTransactionNotices(const std::vector<std::pair<Origin, size_t>>& partial);
/// meta/labels.json names labels or types, yet there is not one record of that kind.
std::vector<Notice> missingDirectoryNotices(FileSystem& files, const QString& root, const FolderScan& scan,
                                            const Snapshot& graph);

/// Folders beside the store that a sync client made of it.
std::vector<Notice> siblingNotices(FileSystem& files, const QString& root, const QString& storeId);

} // namespace skein
