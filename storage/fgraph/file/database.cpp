#include "storage/fgraph/file/database.h"

#include "storage/fgraph/file/fact_table.h"
#include "storage/fgraph/values/digest.h"
#include "storage/graph/timestamp.h"

#include <QDeadlineTimer>
#include <QFileInfo>

#include <thread>

namespace skein::fgraph {
namespace {

/// SQLite does not wait for this lock, which two programs creating one file both want.
void useWriteAheadLog(Connection& sql)
{
    for (const QDeadlineTimer deadline(busyTimeout);; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        try {
            if (Rows mode = sql.select("PRAGMA journal_mode=WAL"); mode.next() && mode.bytes(0) == "wal")
                return;
            fail(Fault::Io, "This file system does not support SQLite's write-ahead log.");
        } catch (const Failure& failure) {
            if (failure.fault() != Fault::Conflict || deadline.hasExpired())
                throw;
        }
    }
}

} // namespace

Database::Database(const QString& path, const Settings& settings) : m_path(path), m_settings(settings)
{
    const bool isWritable = settings.access == Access::Write;
    if (settings.workBudget <= 0)
        fail(Fault::Type, "The query budget must be above zero.");
    if (path.isEmpty())
        fail(Fault::Format, "The database path is empty.");
    if (!isWritable && isInMemory())
        fail(Fault::ReadOnly, "A database in memory starts empty, so it cannot be opened read-only.");
    if (!isWritable && !QFileInfo::exists(path))
        fail(Fault::NotFound, "There is no database at ", Json(path.toStdString()).brief(), ".");

    connect(settings.access);
    const bool isInitialised = checkFile();
    if (!isWritable && !isInitialised)
        fail(Fault::Format, "This file is empty. Run init on it first.");
    m_sql->runScript("PRAGMA foreign_keys=OFF; PRAGMA cache_size=-131072; PRAGMA temp_store=MEMORY");
    if (!isWritable) {
        m_sql->runScript("PRAGMA query_only=ON");
        return;
    }
    m_sql->setCheckpointOnClose(true);
    m_sql->runScript("PRAGMA synchronous=FULL; PRAGMA wal_autocheckpoint=10000; PRAGMA secure_delete=ON");
    if (!isInMemory())
        useWriteAheadLog(*m_sql);
    if (!isInitialised)
        atomically([this] { writeGenesis(); });
}

void Database::connect(Access access)
{
    m_sql = std::make_unique<Connection>(m_path, access);
    m_ids = std::make_unique<Identities>(*m_sql);
}

bool Database::checkFile()
{
    const QString real = isInMemory() ? QString() : QFileInfo(m_path).canonicalFilePath();
    const QString log = real + QStringLiteral("-wal");
    const bool hasLog = QFileInfo(log).size() > 0;
    // Closing would otherwise fold a foreign file's log into it.
    m_sql->setCheckpointOnClose(!hasLog);
    try {
        m_sql->run("PRAGMA schema_version");
    } catch (const Failure&) {
        if (m_settings.access != Access::Read || !m_sql->wasRefusedSidecars() || QFileInfo::exists(log) ||
            QFileInfo::exists(real + QStringLiteral("-shm")))
            throw;
        m_settings.access = Access::Immutable;
        connect(Access::Immutable);
    }
    m_sql->runScript("BEGIN");
    const bool isInitialised = hasFormat(*m_sql);
    // SQLite notices missing pages, but reads the rest of a cut page as zeros.
    if (!hasLog && QFileInfo(real).size() % m_sql->number("PRAGMA page_size") != 0)
        fail(Fault::Format, "This file is cut short, or is not an fgraph database.");
    m_sql->runScript("COMMIT");
    return isInitialised;
}

void Database::writeGenesis()
{
    // Another process may have done this while we waited for the lock.
    if (hasFormat(*m_sql))
        return;
    createTables(*m_sql);
    const int64_t at = nextTime();
    std::vector<Identity> identities;
    for (Id id = sys::At; id <= sys::ShapeClosed; ++id)
        identities.push_back({id, std::string(systemName(id)), {}, genesisTx});
    identities.push_back({genesisTx, {}, genesisEvent, genesisTx});
    m_ids->insert(std::move(identities));
    std::vector<Fact> facts = genesisFacts(at);
    insertFacts(*m_sql, facts);
    const std::string event = genesisEventText(at);
    m_sql->run("INSERT INTO fgraph_events VALUES (?,?,?,NULL,NULL)", genesisTx, Blob{sha256(event)}, event);
    m_sql->run("INSERT INTO fgraph_meta VALUES ('next_id',?),('created_at',?)", firstUserId, at);
}

Id Database::latestTx()
{
    return std::max(genesisTx, m_sql->number("SELECT max(tx) FROM fgraph_events"));
}

bool Database::isTransaction(Id id)
{
    return m_sql->number("SELECT 1 FROM fgraph_events WHERE tx=?", id);
}

int64_t Database::nextTime()
{
    const int64_t now = Atom::instant(m_settings.clock.value_or(systemTime())).integer;
    Rows newest = m_sql->select(
        "SELECT v FROM fgraph_facts INDEXED BY fgraph_avet WHERE a=1 AND t=5 AND tx=e ORDER BY v DESC LIMIT 1");
    if (!newest.next() || now > newest.integer(0))
        return now;
    return Atom::instant(Atom::instant(newest.integer(0)).integer + microsPerSecond).integer;
}

Id Database::nextId()
{
    const Id next = m_sql->number("SELECT value FROM fgraph_meta WHERE key='next_id' AND typeof(value)='integer'");
    if (next < firstUserId)
        fail(Fault::Format, "The file's next_id is missing or invalid. Run doctor.");
    return next;
}

void Database::requireWritable() const
{
    if (m_settings.access != Access::Write)
        fail(Fault::ReadOnly, "This database is open for reading only.");
}

std::optional<Access> Database::secondReaderAccess() const
{
    if (isInMemory() || isWriting())
        return std::nullopt;
    return m_settings.access == Access::Immutable ? Access::Immutable : Access::Read;
}

void Database::atomically(const std::function<void()>& work)
{
    requireWritable();
    const bool isNested = isWriting();
    if (isNested && !m_sql->isInTransaction())
        fail(Fault::Io, "An earlier failure has already undone this transaction.");
    // Open views stay pinned by their basis.
    if (!isNested && m_sql->isInTransaction())
        m_sql->runScript("COMMIT");
    m_sql->runScript(isNested ? "SAVEPOINT nested" : "BEGIN IMMEDIATE");
    ++m_writeDepth;
    try {
        work();
        m_sql->checkCancelled();
        m_sql->runScript(isNested ? "RELEASE nested" : "COMMIT");
        --m_writeDepth;
    } catch (...) {
        --m_writeDepth;
        m_ids->forget();
        // After some errors, such as a full disk, SQLite has rolled back by itself.
        if (m_sql->isInTransaction())
            m_sql->runScript(isNested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK");
        throw;
    }
}

} // namespace skein::fgraph
