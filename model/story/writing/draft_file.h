#pragma once

#include "storage/io/file_system.h"
#include "storage/store.h"

namespace skein {

/// What a writer has typed into a passage.
struct Typing {
    Uuid passage = {};
    QString base = {}; // the text that it was typed over
    QString sent = {}; // an earlier state that may have been committed since
    QString text = {};

    /// Puts it on top of whatever the passage says by now, and brings the passage back if it was deleted.
    Result<ChangeSet> onto(const Snapshot& graph) const;
};

/// Typing that is not yet a version, in the store's app data. It is locked for as long as its window lives, so that
/// another window recovers it only after a crash. One thread at a time, never the UI thread.
class DraftFile {
public:
    explicit DraftFile(const QString& appData);

    Status write(const Typing& typing);
    Status remove();

    /// Those that no window holds, now held by the caller. One that cannot be read is set aside and named in `damaged`.
    static std::vector<std::pair<std::shared_ptr<DraftFile>, Typing>> abandonedIn(const QString& appData,
                                                                                  QStringList& damaged);
    static size_t countIn(const QString& appData);

private:
    QString m_path;
    std::unique_ptr<FileLock> m_lock;
};

} // namespace skein
