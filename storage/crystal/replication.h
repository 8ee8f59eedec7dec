#pragma once

#include "storage/crystal/log_writer.h"
#include "storage/crystal_directory.h"

namespace skein::crystal {

/// The primary's side: turns a directory into lines for a follower. It only reads.
class Streamer {
public:
    using Write = std::function<Status(std::string_view)>;

    /// Without `after`, it starts with a snapshot.
    Streamer(FileSystem& files, QString root, std::optional<uint64_t> after)
        : m_files(files), m_root(std::move(root)), m_sent(after)
    {
    }

    /// Sends what has been committed since the last call, and a status first if this is the first.
    Status catchUp(const Write& write);
    Status sendStatus(const Write& write) const;

private:
    Status startOver(const Write& write);
    Status sendTransactions(std::span<const WalRecord> records, const Write& write);
    Result<std::vector<sync::FileStatus>> statuses() const;

    FileSystem& m_files;
    const QString m_root;
    std::optional<uint64_t> m_sent;
    std::optional<LogPosition> m_position;
    std::vector<sync::FileStatus> m_seen;
};

/// The follower's side: applies those lines to a directory, under the primary's numbers and without validating.
class Follower {
public:
    /// Makes the directory if need be. It refuses one that holds a graph of its own.
    static Result<std::unique_ptr<Follower>> open(FileSystem& files, const QString& root,
                                                  qint64 maxWalBytes = CheckpointSettings().maxWalBytes);
    /// Where to resume; nothing if a snapshot is needed.
    static Result<std::optional<uint64_t>> positionOf(FileSystem& files, const QString& root);

    Follower(FileSystem& files, QString root, qint64 maxWalBytes)
        : m_files(files), m_root(std::move(root)), m_maxWalBytes(maxWalBytes)
    {
    }

    /// Durable when it returns, but for the entities of a snapshot before its end.
    Status take(std::string_view line);
    bool isInsideSnapshot() const { return m_snapshot.has_value(); }

private:
    using Members = std::map<std::string_view, std::string_view>;

    Status takeTransaction(Members& members);
    Status installSnapshot();
    Status checkpoint();

    FileSystem& m_files;
    const QString m_root;
    const qint64 m_maxWalBytes;
    std::unique_ptr<FileLock> m_lock;
    LogPosition m_position;
    std::optional<SnapshotWriter> m_snapshot;
    uint64_t m_snapshotLsn = 0;
};

} // namespace skein::crystal
