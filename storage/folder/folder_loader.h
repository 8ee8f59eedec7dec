#pragma once

#include "storage/folder/file_reader.h"
#include "storage/folder/shared_graph.h"

#include <map>

namespace skein {

/// Keeps a graph up to date with a folder's record files, reading each only when it has changed.
/// One thread at a time.
class FolderLoader {
public:
    /// Which of the files that may be only in the cloud are read.
    enum class Fetching { None, Unflagged, All };

    struct KnownFile {
        sync::FileStatus status;
        FileReading reading = {};
        size_t recordsAdded = 0;
        std::shared_ptr<const VersionSet> versions = {}; // null for a file that we wrote and never read

        bool isDamaged() const;
    };

    FolderLoader(FileSystem& files, QString root, SharedGraph& graph)
        : m_files(files), m_root(std::move(root)), m_graph(graph)
    {
    }

    void setFetching(Fetching fetching) { m_fetching = fetching; }
    Fetching fetching() const { return m_fetching; }
    /// Returns whether any file came, went or changed.
    Result<bool> load(ProgressSpan progress);
    /// Spares reading a file that we have just written from records that the graph already has.
    void expectOwnFile(const QString& path, qint64 size) { m_expected[path] = size; }

    const FolderScan& scan() const { return m_scan; }
    /// Null if the file has not been read.
    const KnownFile* known(const QString& path) const;
    std::vector<Notice> notices() const;

private:
    /// False if a file vanished before it was read, so that its replacement has to be looked for.
    Result<bool> loadOnce(ProgressSpan progress);
    std::vector<RecordFile> changedFiles();

    FileSystem& m_files;
    QString m_root;
    SharedGraph& m_graph;
    Fetching m_fetching = Fetching::Unflagged;
    FolderScan m_scan;
    std::map<QString, KnownFile> m_known;
    std::map<QString, qint64> m_expected;
    bool m_hasChanged = true;
};

} // namespace skein
