#include "storage/fgraph/reading/provenance.h"

#include "storage/fgraph/reading/pull.h"
#include "storage/fgraph/values/digest.h"

#include <QFileInfo>

namespace skein::fgraph {

void requireTransaction(const View& view, Id tx)
{
    if (tx > view.basis() || !view.database().isTransaction(tx))
        fail(Fault::NotFound, "There is no transaction ", std::to_string(tx), ".");
}

Id previousTx(const View& view, Id tx)
{
    return std::max(genesisTx, view.sql().number("SELECT max(tx) FROM fgraph_events WHERE tx<?", tx));
}

Json provenanceOf(const View& view, Id tx)
{
    Json provenance;
    for (const Fact& fact : selectFacts(view.sql(), "e=?1 AND +tx=?1 AND +a IN (1,2,3,4,13)", tx)) {
        if (fact.attribute == sys::At || fact.attribute == sys::ImportedAt)
            provenance.set(fact.attribute == sys::At ? "at" : "imported_at", fact.value.integer);
        else if (fact.attribute == sys::Meta)
            provenance.set("meta", view.render(fact.value)["json"]);
        else
            provenance.set(fact.attribute == sys::By ? "by" : "source", fact.value.data);
    }
    if (!provenance.find("at"))
        fail(Fault::Format, "Transaction ", std::to_string(tx), " has no time. Run doctor.");
    return provenance;
}

int64_t originTime(const Json& provenance)
{
    return provenance[provenance.find("imported_at") ? "imported_at" : "at"].integer();
}

void addProvenance(Json& fact, const View& view, Id tx, const std::string& prefix)
{
    const Json provenance = provenanceOf(view, tx);
    for (const char* key : {"at", "by", "source"}) {
        if (const Json* value = provenance.find(key))
            fact.set(prefix + key, *value);
    }
}

Json receipt(const View& view, Id tx)
{
    requireTransaction(view, tx);
    Rows row = view.sql().select("SELECT event_hash,operation_id,request_hash FROM fgraph_events WHERE tx=?", tx);
    row.next();
    const auto digestIn = [&](int column) {
        return row.isNull(column) ? Json() : Json("sha256:" + hexText(row.bytes(column)));
    };
    Json result = provenanceOf(view, tx);
    result.set("read_basis_tx", view.basis());
    result.set("basis_tx", previousTx(view, tx));
    result.set("tx", tx);
    result.set("event", view.ids().get(tx).gid.toString());
    result.set("event_hash", digestIn(0));
    result.set("operation_id", row.isNull(1) ? Json() : Json(row.bytes(1)));
    result.set("request_hash", digestIn(2));
    result.set("facts",
               view.render(selectFacts(view.sql(), "e=?1 AND +tx=?1 AND a NOT IN (1,2,3,4,13) ORDER BY +id", tx)));
    return result;
}

Json history(const View& view, const Json& reference, const std::optional<std::string>& attribute)
{
    const Id entity = view.resolve(reference);
    const Id only = attribute ? view.resolveAttribute(*attribute) : 0;
    Json timeline = Json::array();
    for (const Fact& fact :
         selectFacts(view.sql(), "e=? AND ? IN (0,a) AND +tx<=? ORDER BY +tx,id", entity, only, view.basis())) {
        Json entry = view.render(fact);
        addProvenance(entry, view, fact.tx);
        if (!entry["rx"].isNull())
            addProvenance(entry, view, fact.rx, "rx_");
        timeline.push(std::move(entry));
    }
    return timeline;
}

Json why(const View& view, const Json& reference, const std::optional<std::string>& attribute)
{
    const Id subject = view.resolve(reference);
    const Id only = attribute ? view.resolveAttribute(*attribute) : 0;
    Json reasons = Json::array();
    std::map<Id, Json> transactions;
    for (const Fact& fact : view.factsOf(subject)) {
        if (only && fact.attribute != only)
            continue;
        if (!transactions.contains(fact.tx))
            transactions[fact.tx] = entity(view.at(fact.tx), fact.tx);
        Json entry = view.render(fact);
        entry.set("provenance", transactions[fact.tx]);
        reasons.push(std::move(entry));
    }
    return reasons;
}

Json diff(const View& view, const Json& from, const Json& to)
{
    const Id start = view.transactionAt(from);
    const Id end = view.transactionAt(to);
    if (start > end)
        fail(Fault::Query, "A diff goes forward in time, and transaction ", std::to_string(start), " is after ",
             std::to_string(end), ".");
    const auto between = [&](std::string_view condition) {
        return view.render(selectFacts(view.sql(), condition, start, std::min(end, view.basis())));
    };
    return Json::object({{"asserted", between("tx>? AND tx<=? ORDER BY tx,id")},
                         {"retracted", between("rx>? AND rx<=? ORDER BY rx,id")}});
}

Json statistics(const View& view)
{
    const auto count = [&](std::string_view sql) { return view.sql().number(sql, view.basis()); };
    int64_t attributes = 0;
    for (Rows names = view.sql().select("SELECT name FROM fgraph_ids WHERE +created_tx<=?", view.basis());
         names.next();)
        attributes += isAttributeName(names.bytes(0));
    Rows live = view.select("count(*)", "1");
    live.next();
    const int64_t transactions = count("SELECT count(*) FROM fgraph_events WHERE tx<=?");
    const Database& database = view.database();
    return Json::object({
        {"application_id", applicationId},
        {"format_version", formatVersion},
        {"entities", count("SELECT count(*) FROM fgraph_ids WHERE created_tx<=?") - transactions},
        {"attributes", attributes},
        {"facts", count("SELECT count(*) FROM fgraph_facts WHERE tx<=?")},
        {"live_facts", live.integer(0)},
        {"transactions", transactions},
        {"blobs", count("SELECT count(DISTINCT v) FROM fgraph_facts WHERE t IN (7,8,9) AND +tx<=?")},
        {"size", int64_t(database.isInMemory() ? 0 : QFileInfo(database.path()).size())},
    });
}

} // namespace skein::fgraph
