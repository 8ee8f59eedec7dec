#include "storage/fgraph/copies/events.h"

#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/values/digest.h"

#include <ostream>

namespace skein::fgraph {
namespace {

bool isSoundRedaction(const Json& event)
{
    std::string_view previous;
    for (const Json& target : event["redacts"].items()) {
        if (!parseStableId(target.text()) || target.text() <= previous)
            return false;
        previous = target.text();
    }
    return event.size() == 8 && event["redacts"].isArray() &&
           event["created"].size() + event["asserted"].size() + event["retracted"].size() == 0;
}

} // namespace

Json portableTuple(Identities& ids, const Fact& fact)
{
    return Json::array(ids.selector(fact.entity), ids.selector(fact.attribute),
                       fact.value.toWire([&](Id id) { return ids.selector(id); }), typeName(fact.value.tag));
}

bool hasOnlyEventFields(const Json& event)
{
    return event.hasKeysAmong(
        {"fgraph", "event", "at", "created", "asserted", "retracted", "by", "source", "meta", "tx_facts"});
}

std::string eventText(const Json& event)
{
    std::string text = event.canonical();
    if (text.size() > maxEventBytes)
        fail(Fault::TooLarge, "An event may have 8454144 bytes, and this one has ", std::to_string(text.size()),
             ". Split the transaction.");
    return text;
}

std::string_view eventProblem(const Json& event, std::string_view text, const Uuid& id, std::string_view hash)
{
    if (sha256(text) != hash)
        return "does not match its hash";
    if (!event["fgraph"].is("event/1") || !event["event"].is(id.toString()))
        return "carries another event's id or version";
    if (!attempt([&] { Atom::instant(event["at"]); }))
        return "has no valid time";
    if (!event["created"].isArray() || !event["asserted"].isArray() || !event["retracted"].isArray())
        return "lacks one of created, asserted and retracted";
    if (event["redacted"].isTrue())
        return isSoundRedaction(event) ? "" : "is a malformed excision";
    if (!hasOnlyEventFields(event))
        return "has an unknown field";
    if ((event.find("by") && !event["by"].isText()) || (event.find("source") && !event["source"].isText()) ||
        (event.find("tx_facts") && !event["tx_facts"].isArray()))
        return "has a malformed by, source or tx_facts";
    return {};
}

Json parseStoredEvent(std::string_view text, const Uuid& id, std::string_view hash)
{
    Json event;
    std::string canonical;
    canonical.reserve(text.size());
    const bool isJson = text.size() <= maxEventBytes && attempt([&] {
                            event = Json::parse(text);
                            event.appendCanonical(canonical);
                        });
    const std::string_view problem =
        isJson && canonical == text ? eventProblem(event, text, id, hash) : "is not canonical JSON";
    if (!problem.empty())
        fail(Fault::Format, "Event ", id.toString(), " ", problem, ".");
    return event;
}

void forEachEvent(const View& view, Id since, const std::function<bool(StoredEvent&)>& visit)
{
    if (since < genesisTx)
        fail(Fault::Type, "Events follow a transaction, so the starting point is at least 64.");
    Rows rows = view.sql().select("SELECT tx,event_hash,event_data FROM fgraph_events WHERE tx>? AND tx<=? ORDER BY tx",
                                  since, view.basis());
    while (rows.next()) {
        view.sql().checkCancelled();
        StoredEvent event{rows.integer(0), std::string(rows.bytes(1))};
        const Uuid id = view.ids().get(event.tx).gid;
        event.hasPayload = !rows.isNull(2);
        if (event.hasPayload) {
            event.text = rows.bytes(2);
            event.record = parseStoredEvent(event.text, id, event.hash);
        } else {
            event.record = Json::object({{"fgraph", "event/1"},
                                         {"event", id.toString()},
                                         {"at", originTime(provenanceOf(view, event.tx))},
                                         {"redacted", true},
                                         {"event_hash", hexText(event.hash)}});
            event.text = event.record.canonical();
        }
        if (!visit(event))
            return;
    }
}

void writeEvents(const View& view, Id since, std::ostream& out)
{
    forEachEvent(view, since, [&](StoredEvent& event) {
        writeBytes(out, event.text += '\n');
        return true;
    });
}

void writeBytes(std::ostream& out, std::string_view bytes)
{
    if (!out.write(bytes.data(), std::streamsize(bytes.size())).flush())
        fail(Fault::Io, "The output could not be written.");
}

} // namespace skein::fgraph
