#pragma once

#include "storage/fgraph/file/identities.h"

namespace skein::fgraph {

constexpr int64_t defaultWorkBudget = 100'000;

struct Settings {
    Access access = Access::Write;
    int64_t workBudget = defaultWorkBudget;
    /// A fixed clock reading and a seed for event ids make a file repeatable.
    std::optional<int64_t> clock = {};
    std::optional<std::string> eventSeed = {};
};

/// One open fgraph file. One thread at a time; another thread opens its own.
/// Read it through a View, and write to it with the functions of transact.h.
class Database {
public:
    /// ":memory:" is a new database in memory. A file of any other format is refused untouched.
    explicit Database(const QString& path, const Settings& settings = {});

    const QString& path() const { return m_path; }
    bool isInMemory() const { return m_path == u":memory:"; }
    const Settings& settings() const { return m_settings; }
    Connection& sql() { return *m_sql; }
    Identities& ids() { return *m_ids; }

    Id latestTx();
    bool isTransaction(Id id);
    /// The clock, or a second after the newest transaction if the clock is not later than that.
    int64_t nextTime();
    Id nextId();

    /// All that `work` writes becomes durable together, or not at all if it throws. Calls nest.
    void atomically(const std::function<void()>& work);
    bool isWriting() const { return m_writeDepth > 0; }
    void requireWritable() const;
    /// How another thread can read the same state, unless only this connection can see it.
    std::optional<Access> secondReaderAccess() const;

private:
    friend class View;
    void connect(Access access);
    bool checkFile();
    void writeGenesis();

    QString m_path;
    Settings m_settings;
    std::unique_ptr<Connection> m_sql;
    std::unique_ptr<Identities> m_ids;
    int m_writeDepth = 0;
    int m_openViews = 0;
};

/// While this lives, cancelling `progress` from any thread ends the database's work with Fault::Cancelled.
class CancelScope {
public:
    CancelScope(Database& database, const ProgressSpan& progress) : m_sql(database.sql()), m_outer(m_sql.progress())
    {
        m_sql.setProgress(progress);
    }
    CancelScope(const CancelScope&) = delete;
    ~CancelScope() { m_sql.setProgress(m_outer); }

private:
    Connection& m_sql;
    ProgressSpan m_outer;
};

} // namespace skein::fgraph
