#pragma once

#include "storage/fgraph/failure.h"
#include "storage/fgraph/values/atom.h"
#include "storage/progress.h"

#include <chrono>
#include <map>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace skein::fgraph {

constexpr std::chrono::milliseconds busyTimeout{5000};

struct Blob {
    std::string_view bytes;
};

enum class StorageClass { Integer = 1, Real, Text, Blob, Null };

/// One run of a prepared statement. Parameters are bound in order.
class Rows {
public:
    Rows(sqlite3_stmt* statement, std::vector<sqlite3_stmt*>& pool) : m_statement(statement), m_pool(&pool) {}
    Rows(Rows&& other) noexcept;
    ~Rows();

    void bind(int64_t number);
    void bindReal(double number);
    void bind(std::string_view text);
    void bind(Blob blob);
    void bind(std::nullopt_t);
    void bind(Tag tag) { bind(int64_t(tag)); }
    /// As the `v` column holds it.
    void bind(const Atom& value);
    template <class T>
    void bindIf(bool isPresent, const T& value)
    {
        isPresent ? bind(value) : bind(std::nullopt);
    }

    bool next();
    StorageClass storageClass(int column) const;
    bool isNull(int column) const { return storageClass(column) == StorageClass::Null; }
    int64_t integer(int column) const;
    double real(int column) const;
    /// Text or a blob, valid until next().
    std::string_view bytes(int column) const;

private:
    void checkBinding(int status) const;

    sqlite3_stmt* m_statement;
    std::vector<sqlite3_stmt*>* m_pool;
    int m_bound = 0;
};

enum class Access {
    Write, // creates a missing file
    Read,
    Immutable, // takes no lock and makes no -wal or -shm file, so nothing may change the file meanwhile
};

/// A SQLite connection that keeps its prepared statements. One thread at a time.
class Connection {
public:
    /// ":memory:" is a private database in memory.
    Connection(const QString& path, Access access);
    Connection(const Connection&) = delete;
    ~Connection();

    template <class... Arguments>
    Rows select(std::string_view sql, const Arguments&... arguments)
    {
        Rows rows = prepare(sql);
        (rows.bind(arguments), ...);
        return rows;
    }
    template <class... Arguments>
    void run(std::string_view sql, const Arguments&... arguments)
    {
        select(sql, arguments...).next();
    }
    /// The first cell, or zero.
    template <class... Arguments>
    int64_t number(std::string_view sql, const Arguments&... arguments)
    {
        Rows rows = select(sql, arguments...);
        return rows.next() ? rows.integer(0) : 0;
    }
    template <class... Arguments>
    std::vector<int64_t> numbers(std::string_view sql, const Arguments&... arguments)
    {
        std::vector<int64_t> column;
        for (Rows rows = select(sql, arguments...); rows.next();)
            column.push_back(rows.integer(0));
        return column;
    }
    /// Several statements, which cancelling does not interrupt.
    void runScript(const std::string& sql);
    /// Inserts many rows to a statement. `target` is like "table(a,b)".
    void insertRows(std::string_view target, size_t count, const std::function<void(Rows&, size_t)>& bindRow);
    void copyTo(Connection& target);

    bool isInTransaction() const;
    int64_t changedRows() const;
    bool wasRefusedSidecars() const;
    void setCheckpointOnClose(bool isEnabled);
    /// For work that reads each page once, where filling a large cache only costs time.
    void useSmallCache() { runScript("PRAGMA cache_size=-2000"); }
    const ProgressSpan& progress() const { return m_progress; }
    void setProgress(const ProgressSpan& progress) { m_progress = progress; }
    void checkCancelled() const;

private:
    Rows prepare(std::string_view sql);

    sqlite3* m_handle = nullptr;
    std::map<std::string, std::vector<sqlite3_stmt*>, std::less<>> m_idleStatements;
    ProgressSpan m_progress;
};

} // namespace skein::fgraph
