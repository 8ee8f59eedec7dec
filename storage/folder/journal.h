#pragma once

#include "storage/folder/file_layout.h"
#include "storage/io/frame_log.h"

#include <map>
#include <mutex>

namespace skein {

/// Some lines of one transaction, all for one directory.
struct JournalPart {
    RecordPlace place;
    qint64 offset = 0; // in the journal, which also identifies and orders parts
    size_t size = 0;   // compressed
    uint64_t hash = 0;
    size_t lineBytes = 0;
};

struct EncodedPart {
    RecordPlace place;
    std::string compressed;
    size_t lineBytes = 0;
};

/// Bytes at one place in one of our files, and the parts that they can be made from again.
struct Piece {
    RecordPlace place;
    RecordFileName name;
    qint64 fileOffset = 0;
    size_t size = 0;
    qint64 firstPart = 0; // the parts of `place` with offsets in [firstPart, endPart)
    qint64 endPart = 0;

    QString path() const;
};

struct PublishPlan {
    std::vector<Piece> pieces;
    QStringList retired; // our files that these pieces make unnecessary
    qint64 publishedUpTo = 0;
};

/// Every line that this device has written to one folder, and which file each went to. It is the
/// write-ahead record of new transactions, and the copy from which lost files are restored.
class Journal {
public:
    struct State {
        QString writer; // empty until the first write
        QString machineId;
        std::vector<JournalPart> parts;
        qint64 publishedUpTo = 0;
        std::map<QString, std::vector<Piece>> files;
        std::optional<PublishPlan> unfinished;
        /// The end of every file that was ever planned, which tells our own files from a clone's.
        std::map<QString, qint64> plannedEnds;
        std::map<std::string, int> lastSequence; // by directory, for the present writer
        qint64 damageNoted = 0;

        std::span<const JournalPart> partsBetween(qint64 first, qint64 end) const;
        std::span<const JournalPart> pendingParts() const;
    };

    /// The journal, up to date and locked against other threads and processes. Hold it briefly, and never
    /// while touching the folder.
    class Session {
    public:
        const State& state() const { return m_journal->m_state; }
        Status addTransaction(const std::vector<EncodedPart>& parts);
        Status takeNewWriterId(const QString& machineId);
        Status beginPublishing(const PublishPlan& plan);
        Status finishPublishing();
        /// True if there was damage not seen before. A copy of the damaged file is kept.
        Result<bool> setDamageAside();

    private:
        friend class Journal;
        Status append(uint32_t type, std::string label, std::string_view body = {});

        Journal* m_journal = nullptr;
        std::unique_lock<std::mutex> m_threadLock;
        std::unique_ptr<FileLock> m_processLock;
    };

    Journal(FileSystem& files, const QString& directory);

    Result<Session> open();
    /// Appends a part's lines to `out`. Needs no session.
    Status readLines(const JournalPart& part, std::string& out) const;

private:
    Status apply(const FrameLog::Frame& frame);

    FileSystem& m_files;
    FrameLog m_log;
    std::mutex m_mutex;
    State m_state;
    std::optional<Error> m_refusal;
};

} // namespace skein
