#pragma once

#include "storage/folder/folder_scan.h"
#include "storage/folder/record_batch.h"
#include "storage/progress.h"

#include <functional>

namespace skein {

/// What reading one record file came to.
struct FileReading {
    std::vector<Notice> notices;
    size_t records = 0;
    bool isSigned = false;
    std::optional<Error> failure;
};

/// Parses files on every core, in slices, so that memory does not grow with a file's size.
/// `merge(file, batch)` is called for one batch at a time and in order.
Result<std::vector<FileReading>> readRecordFiles(FileSystem& files, const QString& root,
                                                 const std::vector<RecordFile>& wanted,
                                                 const std::function<void(size_t, const RecordBatch&)>& merge,
                                                 ProgressSpan progress);

} // namespace skein
