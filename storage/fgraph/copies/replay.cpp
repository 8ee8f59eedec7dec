#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/copies/line_reader.h"
#include "storage/fgraph/values/digest.h"
#include "storage/fgraph/writing/commit.h"

namespace skein::fgraph {
namespace {

/// Restates one foreign event as a request to this store.
class EventReplay {
public:
    explicit EventReplay(const View& view) : m_request(view) {}

    Report replay(const Json& event, const ForeignEvent& foreign)
    {
        const Json* txFacts = event.find("tx_facts");
        if (!event["at"].isInteger() || !event["created"].isArray() || !event["asserted"].isArray() ||
            !event["retracted"].isArray() || (txFacts && !txFacts->isArray()))
            fail(Fault::Type,
                 "An event has an integer at, and arrays for created, asserted, retracted and any tx_facts.");
        const Json importedAt = Json::object({{"instant", Atom::instant(event["at"]).integer}});
        TransactOptions options{.by = optionalText(event, "by"), .source = optionalText(event, "source")};
        if (const Json* meta = event.find("meta"))
            options.meta = *meta;

        for (const Json& selector : event["created"].items())
            m_request.add(Json::object({{"id", reserved(selector)}}));
        for (const Json& tuple : event["retracted"].items()) {
            const Json value = localValue(tuple, 4);
            m_request.addRetraction(localSelector(tuple[0]), &tuple[1], &value);
        }
        for (const Json& tuple : event["asserted"].items()) {
            const Json value = localValue(tuple, 4);
            m_request.addAssertion(localSelector(tuple[0]), tuple[1], value);
        }
        Json grouped;
        for (const Json& tuple : event["tx_facts"].items())
            grouped.slot(tuple[0].text()).push(localValue(tuple, 3));
        for (const auto& [attribute, values] : grouped.members())
            m_request.addTransactionFact(attribute, values.size() == 1 ? values[0] : values);
        m_request.addTransactionFact(systemName(sys::ImportedAt), importedAt);
        return commit(m_request, options, {}, &foreign);
    }

private:
    static std::optional<std::string> optionalText(const Json& event, const char* key)
    {
        if (event.find(key) && !event[key].isText())
            fail(Fault::Type, "An event's ", key, " is text.");
        return event.find(key) ? std::optional(event[key].text()) : std::nullopt;
    }

    Json localSelector(const Json& selector) const
    {
        if (selector.isText())
            return selector;
        const auto gid = Uuid::parseCanonical(selector["eid"].text());
        if (!gid || selector.size() != 1)
            fail(Fault::Type, R"(An event names an entity by name or as {"eid":UUID}, not as )", selector.brief(), ".");
        const Identity* known = m_request.view().ids().byGid(*gid);
        // Tokens share a table with new names, none of which can hold a line feed.
        return known ? Json(known->id) : Json::object({{"tmp", "\n" + gid->toString()}});
    }

    /// Gives an anonymous entity its number now, which a record with only an id would not.
    Json reserved(const Json& selector)
    {
        Json local = localSelector(selector);
        if (!local.isText())
            m_request.subject(local);
        return local;
    }

    Json localValue(const Json& tuple, size_t size) const
    {
        if (tuple.items().size() != size || !tuple[size - 3].isText())
            fail(Fault::Type, tuple.brief(), " is not a fact of an event.");
        const Json& value = tuple[size - 2];
        const Json& type = tuple[size - 1];
        Json target;
        const Atom checked = Atom::fromPortable(value, type, [&](const Json& selector) {
            target = localSelector(selector);
            return Id();
        });
        if (checked.tag == Tag::Ref)
            return Json::object({{"ref", std::move(target)}});
        return checked.tag == Tag::Float ? Json(checked.real) : value;
    }

    Request m_request;
};

Report applyEvent(Database& database, const Json& event)
{
    if (event.find("redacted"))
        fail(Fault::Type, "An excised event cannot be applied. Use a snapshot instead.");
    if (!event["fgraph"].is("event/1") || !hasOnlyEventFields(event))
        fail(Fault::Type, "This is not an event/1 record.");
    const auto id = parseStableId(event["event"].text());
    const uint64_t version = id ? id->high >> 12 & 15 : 0;
    if (!id || version < 1 || version > 5)
        fail(Fault::Type, "An event's id is an RFC 4122 UUID in lower case.");
    const ForeignEvent foreign{*id, eventText(event)};
    const View view(database);
    const Identity* known = view.ids().byGid(*id);
    if (!known)
        return EventReplay(view).replay(event, foreign);
    if (!view.sql().number("SELECT 1 FROM fgraph_events WHERE tx=? AND event_hash=?", known->id,
                           Blob{sha256(foreign.text)}))
        fail(Fault::Conflict, "Something else in this database has the id ", id->toString(), ".");
    return earlierReport(view, known->id);
}

} // namespace

ApplySummary applyEvents(Database& database, std::istream& lines, const std::function<void(const Report&)>& onReport)
{
    ApplySummary summary;
    database.atomically([&] {
        for (LineReader reader(lines, maxEventBytes, "the events"); reader.next();) {
            const Json event = reader.json();
            Report report;
            try {
                report = applyEvent(database, event);
            } catch (const Failure& failure) {
                fail(failure.fault(), reader.place(), ": ", failure.what());
            }
            ++(report.outcome == Report::Outcome::Applied ? summary.applied : summary.alreadyApplied);
            if (onReport)
                onReport(report);
        }
        summary.basis = database.latestTx();
    });
    return summary;
}

} // namespace skein::fgraph
