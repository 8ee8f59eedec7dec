#pragma once

#include "storage/device/device.h"
#include "storage/folder/file_layout.h"
#include "storage/folder/logged_parts.h"
#include "storage/graph/erasures.h"
#include "storage/io/frame_log.h"
#include "storage/progress.h"

#include <bitset>
#include <map>
#include <mutex>
#include <set>

namespace skein {

/// Bytes at one place in one of our files, and the parts that they can be made from again.
struct Piece {
    RecordPlace place;
    RecordFileName name;
    qint64 fileOffset = 0;
    size_t size = 0;
    qint64 firstPart = 0; // the parts of `place` with numbers in [firstPart, endPart)
    qint64 endPart = 0;

    QString path() const;
};

struct PublishPlan {
    std::vector<Piece> pieces;
    QStringList retired; // our files that these pieces make unnecessary
    qint64 publishedUpTo = 0;
    bool deletesAtOnce = false; // rather than a few files at a time, later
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
        /// Every file that was ever planned, which tells our own files from a clone's.
        struct Planned {
            qint64 end = 0;
            bool isRetired = false;
        };
        std::map<QString, Planned> planned;
        std::map<std::string, int> lastSequence; // by directory, for the present writer
        qint64 damageNoted = 0;
        std::vector<Name> writers;            // every id that this device has had
        std::map<QString, QStringList> folds; // files, and those that they replaced
        std::set<QString> outdated;           // files that hold lines which a rewrite has changed
        bool mergesOutdated = false;
        QStringList madeGood; // other writers' spoilt bundles whose records we have written again
        Erasures erasures;

        bool hasWorkLeft() const { return !pendingParts().empty() || unfinished || !outdated.empty(); }

        std::span<const JournalPart> partsBetween(qint64 first, qint64 end) const;
        std::span<const JournalPart> pendingParts() const;
    };

    /// The journal, up to date and locked against other threads and processes. Hold it briefly, and never
    /// while touching the folder.
    class Session {
    public:
        const State& state() const { return m_journal->m_state; }
        Status addTransaction(std::vector<EncodedPart> parts);
        Status takeNewWriterId(const Device& device);
        Status beginPublishing(const PublishPlan& plan);
        Status finishPublishing();
        Status noteMadeGood(const QStringList& paths);
        /// True if there was damage not seen before. A copy of the damaged file is kept.
        Result<bool> setDamageAside();
        /// Rewrites the journal, and notes the files that are to follow. Everything must have been published.
        Status rewrite(const RecordRewrite& change, const Erasures& erasures, bool mergesFiles, ProgressSpan progress);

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
    Status readLines(const JournalPart& part, std::string& out) const { return readPart(m_log, part, out); }

private:
    Status apply(const FrameLog::Frame& frame);

    FileSystem& m_files;
    FrameLog m_log;
    std::mutex m_mutex;
    State m_state;
    std::optional<Error> m_refusal;
};

} // namespace skein
