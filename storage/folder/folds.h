#pragma once

#include "storage/folder/folder_scan.h"
#include "storage/folder/journal.h"

namespace skein {

/// A fold puts a writer's latest small bundles of one directory into one, line for line.

/// The bundles to fold now, oldest first, or none.
std::vector<Piece> bundlesToFold(const Journal::State& journal, const FolderScan& scan);
/// Our files that are still there although others have replaced them.
QStringList foldedFiles(const Journal::State& journal, const FolderScan& scan);
/// Such files that a sync client has emptied or cut. They lack nothing that matters, but readers have to be told.
QStringList cutFoldedFiles(const Journal::State& journal, const FolderScan& scan);
/// Tells readers which files replace which.
Status writeFoldRecord(FileSystem& files, const QString& root, const Journal::State& journal);

/// Every writer's record of folds.
class FoldRecords {
public:
    void update(FileSystem& files, const QString& root, const FolderScan& scan);
    /// Replacements that are not here although a file that they replace has gone.
    const std::vector<Notice>& awaited() const { return m_awaited; }
    /// A spoilt bundle whose records somebody has put back in a file of their own.
    bool isMadeGood(const QString& path) const { return m_madeGood.contains(path); }
    bool isReplaced(const QString& path) const { return m_replaced.contains(path); }

private:
    std::map<QString, sync::FileStatus> m_read;
    std::map<QString, QStringList> m_folds;
    std::vector<Notice> m_awaited;
    QSet<QString> m_replaced;
    QSet<QString> m_madeGood;
};

} // namespace skein
