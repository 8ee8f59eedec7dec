#pragma once

#include "storage/fileset/filed_graph.h"
#include "storage/graph/graph_builder.h"
#include "storage/io/frame_log.h"

#include <mutex>

namespace skein {

/// The history of a store whose format has none, in app data and shared by this device's processes.
/// It is one line of steps: our edits, and what was found in the files.
class KeptHistory {
public:
    /// Every other function needs one.
    struct Session {
        std::unique_lock<std::mutex> guard;
        std::unique_ptr<FileLock> lock;
    };

    /// Without a directory, nothing is kept.
    KeptHistory(FileSystem& files, const QString& directory);

    /// How the files were when that directory last saw them.
    static FiledGraph lastSeenIn(FileSystem& files, const QString& directory);
    Name writer() const { return m_writer; }
    /// Takes in what other processes have added.
    Result<Session> open();

    SnapshotPtr graph() { return m_builder->snapshot(); }
    FiledGraph filed();
    bool isBlank() const { return m_steps.empty() && m_filed.marks.empty(); }
    bool wasDamaged() const { return m_wasDamaged; }
    bool hasWaiting() const { return m_lastForFiles > m_filed.publishedUpTo; }
    /// Of those that belong in the files.
    const Stamp& lastEdit() const { return m_lastForFiles; }
    /// The edits that the files lack, without what another program has written over since.
    std::vector<std::vector<VersionRef>> waitingTransactions();

    /// The first step of a blank history. It stays in memory until keep() or another step, since it is the whole graph.
    /// `read` sets the marks and notices of what it reads.
    Status begin(Micros time, const std::function<Status(const ElementSink&, FiledGraph&)>& read);
    Status keep();
    Result<Stamp> addEdit(const ChangeSet& changes, Name author, Micros now);
    /// Records that the files are now as `filed` says, with whatever another program changed.
    Status addFound(const ChangeSet& changes, const FiledGraph& filed, Micros time);

    /// After these, this and every other KeptHistory of the directory fail with ErrorCode::Rewritten.
    Status erase(const Erasures& erasures);
    Status forgetThePast();

private:
    struct Step {
        Stamp stamp;
        Name author = {};
        FiledGraph filed = {}; // afterwards, and without a graph
        PerKind<Index> begin = {};
        PerKind<Index> end = {};
    };
    using Changes = std::function<void(const ElementSink&)>;

    static std::string labelOf(const Step& step);
    static std::optional<Step> stepOf(std::string_view label);
    Status catchUp();
    Status replay(Step step, std::span<const FrameLog::Frame> parts);
    void apply(Step step, const Changes& changes);
    Changes changesOf(const Step& step);
    static Status append(FrameLog& log, const Step& step, const Changes& changes);
    Status add(const Step& step, const ChangeSet& changes);
    Status rewrite(const std::function<Status(FrameLog&)>& write);

    void reset();

    FileSystem& m_files;
    const QString m_path;
    const Name m_writer;
    std::mutex m_mutex;
    std::optional<FrameLog> m_log;
    std::optional<Error> m_failure;
    std::unique_ptr<GraphBuilder> m_builder;
    std::vector<Step> m_steps; // those with changes
    PerKind<Index> m_versionCounts;
    FiledGraph m_filed;
    Stamp m_lastForFiles;
    std::optional<Step> m_unkept;
    bool m_hasBadBody = false;
    bool m_wasDamaged = false;
};

} // namespace skein
