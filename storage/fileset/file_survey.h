#pragma once

#include "storage/fileset/file_set.h"

namespace skein {

/// What the names in a store's directory say, before any file is opened.
struct FileSurvey {
    /// Conflict copies that were most likely made together.
    struct Copies {
        QStringList names;
        FileSource source; // with the store's own files where there is no copy
    };

    std::vector<sync::DirectoryEntry> listing;
    std::vector<Copies> copies = {};
    std::vector<Notice> cloudOnly = {};
    Micros lastModified = 0;

    /// With `fetches`, a file that reading would download counts as being here.
    static Result<FileSurvey> of(const FileSet& format, bool fetches);
    bool hasSameFilesAs(const FileSurvey& other) const;
};

} // namespace skein
