#include "storage/fgraph/file/sql.h"

#include <QFileInfo>
#include <QUrl>

#include <sqlite3.h>

namespace skein::fgraph {
namespace {

[[noreturn]] void failFromSqlite(sqlite3* handle)
{
    const std::string_view cause = sqlite3_errmsg(handle);
    switch (sqlite3_errcode(handle) & 0xff) {
    case SQLITE_INTERRUPT:
        fail(Fault::Cancelled, "Cancelled.");
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        fail(Fault::Conflict, "Another program is writing to the database. Try again.");
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
        fail(Fault::Io, "The database could not be read or written: ", cause, ".");
    default:
        fail(Fault::Format, "The file is damaged, or is not an fgraph database: ", cause, ".");
    }
}

const char* neverNull(std::string_view bytes)
{
    return bytes.empty() ? "" : bytes.data();
}

} // namespace

Rows::Rows(Rows&& other) noexcept
    : m_statement(std::exchange(other.m_statement, nullptr)), m_pool(other.m_pool), m_bound(other.m_bound)
{
}

Rows::~Rows()
{
    if (!m_statement)
        return;
    sqlite3_reset(m_statement);
    m_pool->push_back(m_statement);
}

void Rows::checkBinding(int status) const
{
    if (status != SQLITE_OK)
        failFromSqlite(sqlite3_db_handle(m_statement));
}

void Rows::bind(int64_t number)
{
    checkBinding(sqlite3_bind_int64(m_statement, ++m_bound, number));
}

void Rows::bindReal(double number)
{
    checkBinding(sqlite3_bind_double(m_statement, ++m_bound, number));
}

void Rows::bind(std::string_view text)
{
    checkBinding(
        sqlite3_bind_text64(m_statement, ++m_bound, neverNull(text), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(Blob blob)
{
    checkBinding(
        sqlite3_bind_blob64(m_statement, ++m_bound, neverNull(blob.bytes), blob.bytes.size(), SQLITE_TRANSIENT));
}

void Rows::bind(std::nullopt_t)
{
    checkBinding(sqlite3_bind_null(m_statement, ++m_bound));
}

void Rows::bind(const Atom& value)
{
    if (value.tag == Tag::Text || value.tag == Tag::Json)
        bind(value.data);
    else if (value.tag == Tag::Bytes || value.isIndirect())
        bind(Blob{value.isIndirect() ? value.key : value.data});
    else if (value.tag == Tag::Float)
        bindReal(value.real);
    else
        bind(value.integer);
}

bool Rows::next()
{
    const int status = sqlite3_step(m_statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        failFromSqlite(sqlite3_db_handle(m_statement));
    return status == SQLITE_ROW;
}

StorageClass Rows::storageClass(int column) const
{
    return StorageClass(sqlite3_column_type(m_statement, column));
}

int64_t Rows::integer(int column) const
{
    return sqlite3_column_int64(m_statement, column);
}

double Rows::real(int column) const
{
    return sqlite3_column_double(m_statement, column);
}

std::string_view Rows::bytes(int column) const
{
    const auto* start = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return {start, size_t(sqlite3_column_bytes(m_statement, column))};
}

Connection::Connection(const QString& path, Access access)
{
    // Counting memory takes a global lock on every allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    QByteArray location = path.toUtf8();
    if (location != ":memory:") {
        location = "file:" + QUrl::toPercentEncoding(QFileInfo(path).absoluteFilePath());
        location += access == Access::Immutable ? "?immutable=1" : "";
    }
    const int mode = access == Access::Write ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    if (sqlite3_open_v2(location.constData(), &m_handle, mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr)) {
        sqlite3_close(m_handle);
        fail(Fault::Io, Json(path.toStdString()).brief(), " cannot be opened as a database.");
    }
    sqlite3_busy_timeout(m_handle, int(busyTimeout.count()));
    sqlite3_db_config(m_handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_progress_handler(
        m_handle, 1000, [](void* progress) { return int(static_cast<ProgressSpan*>(progress)->isCancelled()); },
        &m_progress);
}

Connection::~Connection()
{
    for (const auto& [sql, statements] : m_idleStatements) {
        for (sqlite3_stmt* statement : statements)
            sqlite3_finalize(statement);
    }
    sqlite3_close(m_handle);
}

Rows Connection::prepare(std::string_view sql)
{
    auto entry = m_idleStatements.find(sql);
    if (entry == m_idleStatements.end())
        entry = m_idleStatements.try_emplace(std::string(sql)).first;
    auto& pool = entry->second;
    sqlite3_stmt* statement = nullptr;
    if (!pool.empty()) {
        statement = pool.back();
        pool.pop_back();
    } else if (sqlite3_prepare_v2(m_handle, sql.data(), int(sql.size()), &statement, nullptr) != SQLITE_OK) {
        failFromSqlite(m_handle);
    }
    return {statement, pool};
}

void Connection::runScript(const std::string& sql)
{
    const ProgressSpan watched = std::exchange(m_progress, {});
    const int status = sqlite3_exec(m_handle, sql.c_str(), nullptr, nullptr, nullptr);
    m_progress = watched;
    if (status != SQLITE_OK)
        failFromSqlite(m_handle);
}

void Connection::insertRows(std::string_view target, size_t count, const std::function<void(Rows&, size_t)>& bindRow)
{
    std::string row = "(?";
    for (auto commas = std::ranges::count(target, ','); commas > 0; --commas)
        row += ",?";
    row += ')';
    size_t done = 0;
    for (const size_t batch : {64U, 8U, 1U}) {
        if (count - done < batch)
            continue;
        // OR FAIL spares the statement journal; the caller's transaction undoes a partial insert.
        std::string sql = "INSERT OR FAIL INTO " + std::string(target) + " VALUES " + row;
        for (size_t more = 1; more < batch; ++more)
            sql.append(",").append(row);
        while (count - done >= batch) {
            Rows rows = prepare(sql);
            for (const size_t end = done + batch; done < end; ++done)
                bindRow(rows, done);
            rows.next();
        }
    }
}

void Connection::copyTo(Connection& target)
{
    sqlite3_backup* copy = sqlite3_backup_init(target.m_handle, "main", m_handle, "main");
    if (!copy)
        failFromSqlite(target.m_handle);
    const int status = sqlite3_backup_step(copy, -1);
    if (sqlite3_backup_finish(copy) != SQLITE_OK || status != SQLITE_DONE)
        fail(Fault::Io, "The copy could not be written: ", sqlite3_errstr(status), ".");
}

bool Connection::isInTransaction() const
{
    return !sqlite3_get_autocommit(m_handle);
}

int64_t Connection::changedRows() const
{
    return sqlite3_changes64(m_handle);
}

bool Connection::wasRefusedSidecars() const
{
    const int cause = sqlite3_extended_errcode(m_handle);
    return cause == SQLITE_READONLY_DIRECTORY || cause == SQLITE_CANTOPEN;
}

void Connection::setCheckpointOnClose(bool isEnabled)
{
    sqlite3_db_config(m_handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, int(!isEnabled), nullptr);
}

void Connection::checkCancelled() const
{
    if (m_progress.isCancelled())
        fail(Fault::Cancelled, "Cancelled.");
}

} // namespace skein::fgraph
