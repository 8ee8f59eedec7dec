#include "app/cli/fgraph/invocation.h"
#include "app/cli/fgraph/mcp.h"
#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/reading/datoms.h"
#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/schema/schema.h"
#include "storage/fgraph/values/digest.h"

#include <QUrl>

namespace skein::fgraph {
namespace {

constexpr size_t maxChangesPageBytes = 192 << 10;
constexpr size_t eventChunkBytes = 128 << 10;

/// fgraph://kind/selector?parameters
struct ResourceAddress {
    std::string kind;
    std::string selector = {};
    Json parameters = {};

    static ResourceAddress parse(const std::string& uri)
    {
        const auto decoded = [](const QByteArray& part) { return QByteArray::fromPercentEncoding(part).toStdString(); };
        const auto split = [](const QByteArray& text, char mark) {
            const qsizetype at = text.indexOf(mark);
            return std::pair(at < 0 ? text : text.left(at), at < 0 ? QByteArray() : text.mid(at + 1));
        };
        const QByteArray whole = QByteArray::fromStdString(uri);
        if (!whole.startsWith("fgraph://") || !isUtf8(decoded(whole)))
            return {};
        const auto [path, query] = split(whole.mid(9), '?');
        const auto [kind, selector] = split(path, '/');
        ResourceAddress address{decoded(kind), decoded(selector)};
        for (const QByteArray& pair : query.split('&')) {
            if (const auto [name, value] = split(pair, '='); !name.isEmpty())
                address.parameters.set(decoded(name), decoded(value));
        }
        return address;
    }

    std::string uri(std::initializer_list<Json::Field> query) const
    {
        const auto encoded = [](const std::string& part) {
            return QByteArray::fromStdString(part).toPercentEncoding().toStdString();
        };
        std::string text = "fgraph://" + kind + (selector.empty() ? "" : '/' + encoded(selector));
        char separator = '?';
        for (const auto& [name, value] : query) {
            if (!value.isNull())
                text.append(1, std::exchange(separator, '&'))
                    .append(name)
                    .append("=")
                    .append(value.isText() ? encoded(value.text()) : value.canonical());
        }
        return text;
    }

    Json reference() const
    {
        if (isIntegerWord(selector))
            return integerOf(selector);
        return Uuid::parse(selector) ? Json::object({{"eid", selector}}) : Json(selector);
    }

    int64_t count(const char* name, const char* usual) const
    {
        const std::string word = parameters.find(name) ? parameters[name].text() : usual;
        if (!isIntegerWord(word) || integerOf(word) < 0 || std::to_string(integerOf(word)) != word)
            fail(Fault::Type, "The parameter ", name, " must be a plain decimal number.");
        return integerOf(word);
    }
};

/// The state of a cursor, checked against the request that it must continue.
Json continuedState(const View& view, const Json& cursor, const char* resource, const Json& request,
                    const char* counter, int64_t start)
{
    Json state =
        Json::object({{"resource", resource}, {"arguments", request}, {"basis", view.basis()}, {counter, start}});
    if (cursor.isNull())
        return state;
    const Json given = decodeCursor(cursor.text());
    state.set("basis", given["basis"].integer());
    state.set(counter, given[counter].integer());
    const Id basis = state["basis"].integer();
    if (state.canonical() != given.canonical() || basis > view.basis() || !view.database().isTransaction(basis) ||
        state[counter].integer() < start)
        fail(Fault::Type, "This cursor does not belong to this request. Start again without it.");
    return state;
}

Json schemaResource(const View& view, const ResourceAddress& address)
{
    const Json& prefix = address.parameters["prefix"];
    const Json page =
        schemaPage(view, "schema", Json::object({{"prefix", prefix}}), address.parameters["cursor"], mcpPageSize);
    Json result;
    for (const char* key : {"basis_tx", "digest", "attributes", "shapes"})
        result.set(key, page[key]);
    if (page["next_cursor"].isText())
        result.set("next_uri", address.uri({{"prefix", prefix}, {"cursor", page["next_cursor"]}}));
    return result;
}

Json entityResource(const View& view, const ResourceAddress& address)
{
    const Json& at = address.parameters["at"];
    DatomRequest request{.components = Json::array(address.reference())};
    if (const Json* cursor = address.parameters.find("cursor"))
        request.cursor = cursor->text();
    const Json page =
        datoms(at.isNull() ? view : view.at(isIntegerWord(at.text()) ? Json(integerOf(at.text())) : at), request);
    Json result = Json::object({{"basis_tx", page["basis_tx"]}, {"items", page["items"]}});
    if (page["next_cursor"].isText())
        result.set("next_uri", address.uri({{"at", at}, {"cursor", page["next_cursor"]}}));
    return result;
}

Json transactionResource(const View& view, const ResourceAddress& address)
{
    Json result = receipt(view, view.resolve(address.reference()));
    result.set("truncated", result.slot("facts").truncate(mcpPageSize));
    return result;
}

Json eventResource(const View& view, const ResourceAddress& address)
{
    const auto id = parseStableId(address.selector);
    const Json& digest = address.parameters["digest"];
    const Id basis = address.count("basis", "");
    const auto offset = size_t(address.count("offset", "0"));
    if (!id || !parseDigest(digest.text()) || !view.database().isTransaction(basis))
        fail(Fault::Type, "An event is read by its UUID, with a transaction as basis and its hash as digest.");
    const Identity* event = view.ids().byGid(*id);
    Rows row = view.sql().select("SELECT event_hash,event_data FROM fgraph_events WHERE tx=? AND tx<=?",
                                 event ? event->id : 0, basis);
    if (!row.next() || !digest.is(hexText(row.bytes(0))))
        fail(Fault::Conflict, "No event has this id and digest at this basis.");
    if (row.isNull(1))
        fail(Fault::Conflict, "This event's payload has been excised.");
    const std::string_view payload = row.bytes(1);
    parseStoredEvent(payload, *id, row.bytes(0));
    if (offset >= payload.size())
        fail(Fault::Type, "The offset is past the end of the event.");
    Json result = Json::object({{"basis_tx", basis},
                                {"event", address.selector},
                                {"event_hash", digest},
                                {"offset", offset},
                                {"encoding", "base64"},
                                {"data", base64Text(payload.substr(offset, eventChunkBytes))}});
    if (offset + eventChunkBytes < payload.size())
        result.set("next_uri",
                   address.uri({{"basis", basis}, {"offset", offset + eventChunkBytes}, {"digest", digest}}));
    return result;
}

Json changesResource(const View& view, const ResourceAddress& address)
{
    const Id since = address.count("since", "64");
    Json state = continuedState(view, address.parameters["cursor"], "changes",
                                Json::object({{"since", std::to_string(since)}}), "position", since);
    const Id basis = state["basis"].integer();
    Json result = Json::object({{"basis_tx", basis}, {"events", Json::array()}});
    Id position = state["position"].integer();
    size_t bytes = 0;
    forEachEvent(view.at(basis), position, [&](StoredEvent& event) {
        bytes += event.text.size();
        if (bytes <= maxChangesPageBytes) {
            result.slot("events").push(std::move(event.record));
            position = event.tx;
        } else if (result["events"].size() == 0) {
            const ResourceAddress chunks{"event", event.record["event"].text()};
            result.set("oversized_event",
                       Json::object(
                           {{"event", chunks.selector},
                            {"event_hash", hexText(event.hash)},
                            {"bytes", event.text.size()},
                            {"uri", chunks.uri({{"basis", basis}, {"offset", 0}, {"digest", hexText(event.hash)}})}}));
            position = event.tx;
        }
        return bytes <= maxChangesPageBytes && result["events"].size() < mcpPageSize;
    });
    state.set("position", position);
    if (position < basis)
        result.set("next_uri", address.uri({{"since", since}, {"cursor", encodeCursor(state)}}));
    return result;
}

struct ResourceTemplate {
    std::string_view kind;
    std::string_view rest;
    std::string_view name;
    std::string_view description;
    Json (*read)(const View&, const ResourceAddress&);
};

constexpr std::array<ResourceTemplate, 5> resourceTemplates = {{
    {"schema", "{?prefix,cursor}", "fgraph schema", "Attributes and shapes, 100 to a page.", schemaResource},
    {"entity", "/{selector}{?at,cursor}", "fgraph entity", "An entity's facts, now or at an earlier time.",
     entityResource},
    {"tx", "/{selector}", "fgraph transaction", "The receipt of a transaction.", transactionResource},
    {"event", "/{event}{?basis,offset,digest}", "fgraph event", "The bytes of one event, 128 KiB at a time.",
     eventResource},
    {"changes", "{?since,cursor}", "fgraph changes", "The events after a transaction, in pages.", changesResource},
}};

} // namespace

Json schemaPage(const View& view, const char* resource, const Json& request, const Json& cursor, size_t limit)
{
    Json state = continuedState(view, cursor, resource, request, "offset", 0);
    Json page = schema(view.at(state["basis"]), {request["prefix"].text(), request["include_system"].isTrue()});
    const auto first = size_t(state["offset"].integer());
    size_t position = 0;
    for (const char* list : {"attributes", "shapes"}) {
        const Json all = std::exchange(page.slot(list), Json::array());
        for (const Json& item : all.items()) {
            if (position >= first && position - first < limit)
                page.slot(list).push(item);
            ++position;
        }
    }
    if (first > position)
        fail(Fault::Type, "This cursor is past the end of the schema. Start again without it.");
    state.set("offset", first + limit);
    page.set("next_cursor", first + limit < position ? Json(encodeCursor(state)) : Json());
    return page;
}

Json listResourceTemplates()
{
    Json listed;
    for (const ResourceTemplate& one : resourceTemplates)
        listed.push(Json::object({{"uriTemplate", std::string("fgraph://").append(one.kind).append(one.rest)},
                                  {"name", one.name},
                                  {"description", one.description},
                                  {"mimeType", "application/json"}}));
    return listed;
}

Json readResource(Database& database, const std::string& uri)
{
    const ResourceAddress address = ResourceAddress::parse(uri);
    for (const ResourceTemplate& one : resourceTemplates) {
        if (one.kind == address.kind && one.rest.starts_with('/') != address.selector.empty())
            return one.read(View(database), address);
    }
    return {};
}

} // namespace skein::fgraph
