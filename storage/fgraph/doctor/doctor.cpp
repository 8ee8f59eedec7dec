#include "storage/fgraph/doctor/doctor.h"

#include "storage/fgraph/doctor/audit.h"

#include <future>

namespace skein::fgraph {
namespace {

std::vector<std::string> integrityMessages(Connection& sql)
{
    std::vector<std::string> messages;
    for (Rows rows = sql.select("PRAGMA integrity_check"); rows.next();)
        messages.emplace_back(rows.bytes(0));
    return messages;
}

/// SQLite's own check takes as long as all the others, so it gets a connection and a core of its own if it can.
std::future<std::vector<std::string>> startIntegrityCheck(Database& database)
{
    const auto access = database.secondReaderAccess();
    if (!access)
        return std::async(std::launch::deferred, [&] { return integrityMessages(database.sql()); });

    return std::async(std::launch::async,
                      [path = database.path(), access = *access, progress = database.sql().progress()] {
                          Database second(path, {access});
                          const CancelScope cancellable(second, progress);
                          return integrityMessages(second.sql());
                      });
}

} // namespace

Json Diagnosis::toJson() const
{
    Json::Array problems(damage.begin(), damage.end());
    problems.insert(problems.end(), repairable.begin(), repairable.end());
    return Json::object({{"ok", isSound()},
                         {"integrity", integrity},
                         {"problems", std::move(problems)},
                         {"repair_needed", !repairable.empty()},
                         {"repaired", wasRepaired},
                         {"fts_rows", ftsRows},
                         {"expected_fts_rows", expectedFtsRows},
                         {"fts_rows_rebuilt", wasRepaired ? ftsRows : 0},
                         {"orphaned_blobs", orphanedBlobs},
                         {"orphaned_blobs_removed", removedBlobs},
                         {"schema_problems", schemaProblems},
                         {"shape_violations", shapeViolations},
                         {"unverifiable_event_hashes", unverifiableEvents}});
}

Diagnosis diagnose(Database& database)
{
    const View view(database);
    Diagnosis diagnosis;
    diagnosis.damage = layoutProblems(view.sql());
    if (!diagnosis.damage.empty())
        return diagnosis;
    auto integrity = startIntegrityCheck(database);
    Audit audit(view, diagnosis);
    audit.checkFacts();
    audit.checkRegistry();
    audit.checkEvents();
    audit.checkConstraints();
    audit.finish();
    for (const std::string& message : integrity.get()) {
        if (diagnosis.integrity == "ok")
            diagnosis.integrity = message;
        // Newer versions of SQLite also check the full-text index here.
        if (message != "ok")
            (message.contains("FTS5") ? diagnosis.repairable : diagnosis.damage)
                .push_back("SQLite reports: " + message);
    }
    return diagnosis;
}

Diagnosis repair(Database& database)
{
    Diagnosis diagnosis;
    const auto examine = [&] {
        diagnosis = diagnose(database);
        if (!diagnosis.damage.empty())
            fail(Fault::Format, "Only a backup or a snapshot can mend this: ", diagnosis.damage.front(), ".");
    };
    database.atomically([&] {
        examine();
        Connection& sql = database.sql();
        // Deleting a row looks up its words, so they must first agree with it.
        sql.run("INSERT INTO fgraph_fts(fgraph_fts) VALUES ('rebuild')");
        sql.run("DELETE FROM fgraph_fts");
        View(database).scanFacts(0, [&](const Fact& fact) { indexText(sql, fact); });
        sql.run(std::string("DELETE FROM ").append(orphanedBlobRows));
        const int64_t removed = sql.changedRows();
        sql.run("ANALYZE");
        examine();
        diagnosis.wasRepaired = true;
        diagnosis.removedBlobs = removed;
    });
    return diagnosis;
}

} // namespace skein::fgraph
