#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/writing/commit.h"

#include <set>

namespace skein::fgraph {
namespace {

/// Looks only where an event names identities, never inside a value.
bool eventMentions(const Json& event, const Json& selector)
{
    const auto isTarget = [&](const Json& candidate) {
        return selector.isText() ? candidate.is(selector.text()) : candidate["eid"].is(selector["eid"].text());
    };
    if (std::ranges::any_of(event["created"].items(), isTarget))
        return true;
    for (const std::string_view list : {"asserted", "retracted", "tx_facts"}) {
        const size_t value = list == "tx_facts" ? 1 : 2;
        for (const Json& tuple : event[list].items()) {
            if (isTarget(tuple[0]) || isTarget(tuple[value - 1]) || isTarget(tuple[value]["ref"]))
                return true;
        }
    }
    return false;
}

/// Clears the payloads, and returns the sorted ids of their events.
Json redactEvents(const View& view, Id entity, const std::vector<Fact>& erased)
{
    std::set<Id> transactions;
    for (const Fact& fact : erased)
        transactions.insert({fact.tx, fact.rx ? fact.rx : fact.tx});
    const Json selector = view.ids().selector(entity);
    forEachEvent(view, genesisTx, [&](const StoredEvent& event) {
        if (eventMentions(event.record, selector))
            transactions.insert(event.tx);
        return true;
    });
    std::set<std::string> events;
    for (const Id tx : transactions) {
        view.sql().run("UPDATE fgraph_events SET event_data=NULL WHERE tx=?", tx);
        events.insert(view.ids().get(tx).gid.toString());
    }
    return Json::Array(events.begin(), events.end());
}

Report eraseEntity(const View& view, Id entity, const OperationKey& key)
{
    Database& database = view.database();
    const std::string name = view.ids().label(entity).brief();
    if (entity <= genesisTx || database.isTransaction(entity))
        fail(Fault::Unsupported, name, " is a system entity or a transaction, which cannot be excised.");
    if (view.select("1", "a=11 AND t=0 AND v=?2", entity).next())
        fail(Fault::Conflict, name, " has already been excised.");

    Report report = startTransaction(view, database.nextId());
    view.ids().insert({{report.tx, {}, report.event, report.tx}});
    report.retracted = factsToExcise(database, entity);
    Json event = emptyEvent(report.event, report.at);
    event.set("redacted", true);
    event.set("redacts", redactEvents(view, entity, report.retracted));
    for (Fact& fact : report.retracted) {
        deleteFact(view.sql(), fact);
        fact.rx = report.tx;
    }
    collectBlobs(view.sql(), report.retracted);
    // The full-text index keeps the words of deleted rows until it is rewritten.
    view.sql().run("INSERT INTO fgraph_fts(fgraph_fts) VALUES ('rebuild')");
    report.asserted = {{0, report.tx, sys::At, {Tag::Instant, report.at}, report.tx},
                       {0, report.tx, sys::Excised, Atom::ref(entity), report.tx}};
    insertFacts(view.sql(), report.asserted);
    finishTransaction(database, report.tx, eventText(event), key);
    return report;
}

} // namespace

std::vector<Fact> factsToExcise(Database& database, Id entity)
{
    return selectFacts(database.sql(), "e=?1 OR a=?1 OR (t=0 AND v=?1) ORDER BY id", entity);
}

Report excise(Database& database, const Json& reference, const Guards& guards)
{
    return guardedWrite(
        database, guards, [&] { return Json::object({{"operation", "excise"}, {"ref", reference}}).canonical(); },
        [&](const View& view, const OperationKey& key) { return eraseEntity(view, view.resolve(reference), key); });
}

bool scrub(Database& database)
{
    database.requireWritable();
    database.sql().run("VACUUM");
    return database.sql().number("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
}

} // namespace skein::fgraph
