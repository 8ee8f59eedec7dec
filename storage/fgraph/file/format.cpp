#include "storage/fgraph/file/format.h"

#include <algorithm>

namespace skein::fgraph {
namespace {

struct SystemAttribute {
    std::string_view name;
    std::string_view type;
    std::string_view doc;
};

constexpr std::array<SystemAttribute, sys::ShapeClosed> systemAttributes = {{
    {"fgraph/at", "instant", "Wall-clock time of the transaction (UTC microseconds)."},
    {"fgraph/by", "text", "Author of the transaction (person or agent)."},
    {"fgraph/source", "text", "Provenance of the transaction (document, conversation, tool)."},
    {"fgraph/meta", "json", "Free-form JSON metadata on the transaction."},
    {"fgraph/many", "bool", "Schema: attribute holds multiple values per entity."},
    {"fgraph/unique", "bool", "Schema: live values of this attribute are unique; enables upsert."},
    {"fgraph/nohistory", "bool", "Schema: superseded values are deleted instead of kept as history."},
    {"fgraph/type", "text", "Schema: enforced value type (bool,int,float,text,instant,bytes,vector,json,ref)."},
    {"fgraph/dims", "int", "Schema: vector dimensions for vector attributes."},
    {"fgraph/doc", "text", "Schema: human/agent documentation for an attribute."},
    {"fgraph/excised", "ref", "Audit marker: entity was physically excised at this transaction."},
    {"fgraph/undoes", "ref", "Audit marker: this transaction undoes another transaction."},
    {"fgraph/imported-at", "instant", "Original source timestamp retained when an import rebases transaction time."},
    {"fgraph/vector-model", "text", "Schema: opaque identity of the embedding model used by a vector attribute."},
    {"fgraph/shape", "ref", "Validation: shape assigned to an entity."},
    {"fgraph/shape-required", "ref", "Validation: attribute required by a shape."},
    {"fgraph/shape-allowed", "ref", "Validation: attribute allowed by a closed shape."},
    {"fgraph/shape-closed", "bool", "Validation: reject application attributes not allowed by the shape."},
}};

struct SchemaObject {
    std::string_view name;
    std::string_view sql;

    bool isFactIndex() const { return sql.contains(" ON fgraph_facts "); }
};

// Peers compare these with their own, so only letter case and the length of a gap may differ.
constexpr std::array<SchemaObject, 15> schemaObjects = {{
    {"fgraph_meta", "CREATE TABLE fgraph_meta ( key TEXT NOT NULL PRIMARY KEY, value ANY NOT NULL ) STRICT"},
    {"fgraph_ids", "CREATE TABLE fgraph_ids ( id INTEGER NOT NULL PRIMARY KEY, name TEXT UNIQUE, gid BLOB UNIQUE, "
                   "created_tx INTEGER NOT NULL, CHECK ((name IS NULL) <> (gid IS NULL)), CHECK (gid IS NULL OR "
                   "(typeof(gid) = 'blob' AND length(gid) = 16)), CHECK (created_tx >= 64) ) STRICT"},
    {"fgraph_ids_created", "CREATE INDEX fgraph_ids_created ON fgraph_ids (created_tx, id)"},
    {"fgraph_events",
     "CREATE TABLE fgraph_events ( tx INTEGER NOT NULL PRIMARY KEY, event_hash BLOB NOT NULL, event_data TEXT, "
     "operation_id TEXT UNIQUE, request_hash BLOB, CHECK (typeof(event_hash) = 'blob' AND length(event_hash) = 32), "
     "CHECK (event_data IS NULL OR typeof(event_data) = 'text'), CHECK (request_hash IS NULL OR (typeof(request_hash) "
     "= 'blob' AND length(request_hash) = 32)), CHECK ((operation_id IS NULL) = (request_hash IS NULL)) ) STRICT"},
    {"fgraph_facts", "CREATE TABLE fgraph_facts ( id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, e INTEGER NOT NULL, a "
                     "INTEGER NOT NULL, v ANY NOT NULL, t INTEGER NOT NULL, tx INTEGER NOT NULL, rx INTEGER, CHECK (t "
                     "BETWEEN 0 AND 10), CHECK (rx IS NULL OR rx > tx) ) STRICT"},
    {"fgraph_blobs", "CREATE TABLE fgraph_blobs ( hash BLOB NOT NULL PRIMARY KEY, data ANY NOT NULL ) STRICT"},
    {"fgraph_fts", R"(CREATE VIRTUAL TABLE fgraph_fts USING fts5( text, tokenize = "unicode61 remove_diacritics 2" ))"},
    {"fgraph_eavt", "CREATE UNIQUE INDEX fgraph_eavt ON fgraph_facts (e, a, v, t) WHERE rx IS NULL"},
    {"fgraph_avet", "CREATE INDEX fgraph_avet ON fgraph_facts (a, t, v, e, tx, rx, id)"},
    {"fgraph_vaet", "CREATE INDEX fgraph_vaet ON fgraph_facts (v, a, e) WHERE rx IS NULL AND t = 0"},
    {"fgraph_hist", "CREATE INDEX fgraph_hist ON fgraph_facts (e, a, tx)"},
    {"fgraph_txin", "CREATE INDEX fgraph_txin ON fgraph_facts (tx)"},
    {"fgraph_txout", "CREATE INDEX fgraph_txout ON fgraph_facts (rx) WHERE rx IS NOT NULL"},
    {"fgraph_view", "CREATE VIEW fgraph_view AS SELECT f.id, f.e, i.name AS attribute, CASE WHEN f.t IN (7, 8, 9) THEN "
                    "(SELECT b.data FROM fgraph_blobs b WHERE b.hash = f.v) ELSE f.v END AS value, f.t AS tag, f.tx, "
                    "f.rx FROM fgraph_facts f JOIN fgraph_ids i ON i.id = f.a"},
    {"fgraph_now", "CREATE VIEW fgraph_now AS SELECT * FROM fgraph_view WHERE rx IS NULL"},
}};

constexpr std::array<std::string_view, 5> fullTextTables = {"fgraph_fts_config", "fgraph_fts_content",
                                                            "fgraph_fts_data", "fgraph_fts_docsize", "fgraph_fts_idx"};

QByteArray comparableSql(std::string_view sql)
{
    return QByteArray(sql.data(), qsizetype(sql.size())).simplified().toLower();
}

bool isAttributePart(std::string_view part)
{
    const auto isAlphanumeric = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
    return !part.empty() && isAlphanumeric(part[0]) &&
           std::ranges::all_of(part, [&](char c) { return isAlphanumeric(c) || c == '.' || c == '_' || c == '-'; });
}

bool isSystemName(std::string_view name)
{
    return std::ranges::contains(systemAttributes, name, &SystemAttribute::name);
}

void refuseReservedName(std::string_view name, Fault fault)
{
    if (name.starts_with("fgraph/") && !isSystemName(name))
        fail(fault, Json(name).brief(), " is in the namespace that fgraph keeps for itself.");
}

} // namespace

std::string_view systemName(Id attribute)
{
    return systemAttributes.at(size_t(attribute - 1)).name;
}

bool isAttributeName(std::string_view name)
{
    const size_t slash = name.find('/');
    return slash != std::string_view::npos && isAttributePart(name.substr(0, slash)) &&
           isAttributePart(name.substr(slash + 1));
}

bool isPlainName(std::string_view name)
{
    uint8_t previous = 0;
    for (const uint8_t byte : name) {
        if (byte < 0x20 || byte == 0x7f || (previous == 0xc2 && byte < 0xa0))
            return false;
        previous = byte;
    }
    return !name.empty() && name.size() <= 512 && isUtf8(name);
}

void checkEntityName(std::string_view name)
{
    if (!isPlainName(name))
        fail(Fault::Type, "A name is 1 to 512 bytes of UTF-8 without control characters, unlike ", Json(name).brief(),
             ".");
    refuseReservedName(name, Fault::Schema);
}

void checkAttributeName(const Json& name, Fault fault)
{
    if (!isAttributeName(name.text()))
        fail(fault, name.brief(), " is not an attribute. Write one like person/name, in lower case with one slash.");
    refuseReservedName(name.text(), fault);
}

bool hasFormat(Connection& sql)
{
    const int64_t application = sql.number("PRAGMA application_id");
    const int64_t version = sql.number("PRAGMA user_version");
    if (application == 0 && version == 0 &&
        !sql.number("SELECT count(*) FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*'"))
        return false;
    if (application != applicationId)
        fail(Fault::Format, "This SQLite file belongs to another application.");
    if (version != formatVersion)
        fail(Fault::Format, "This file has fgraph format ", std::to_string(version), ", and only format 2 is known.");
    if (const auto problems = layoutProblems(sql); !problems.empty())
        fail(Fault::Format, "This is not a sound fgraph file: ", problems.front(), ".");
    return true;
}

std::vector<std::string> layoutProblems(Connection& sql)
{
    std::vector<std::string> problems;
    std::vector<SchemaObject> missing(schemaObjects.begin(), schemaObjects.end());
    for (Rows rows = sql.select("SELECT name,type,sql FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*'");
         rows.next();) {
        const std::string_view name = rows.bytes(0);
        if (const auto known = std::ranges::find(missing, name, &SchemaObject::name); known != missing.end()) {
            if (comparableSql(known->sql) != comparableSql(rows.bytes(2)))
                problems.push_back(std::string(name) + " is defined differently");
            missing.erase(known);
        } else if (rows.bytes(1) != "table" || !std::ranges::contains(fullTextTables, name)) {
            problems.push_back(Json(name).brief() + " does not belong to the format");
        }
    }
    for (const SchemaObject& object : missing)
        problems.push_back(std::string(object.name) + " is missing");
    return problems;
}

void createTables(Connection& sql)
{
    for (const SchemaObject& object : schemaObjects)
        sql.runScript(std::string(object.sql));
    sql.runScript("PRAGMA application_id=" + std::to_string(applicationId) +
                  "; PRAGMA user_version=" + std::to_string(formatVersion));
}

void dropFactIndices(Connection& sql)
{
    for (const SchemaObject& object : schemaObjects) {
        if (object.isFactIndex())
            sql.run("DROP INDEX " + std::string(object.name));
    }
}

void createFactIndices(Connection& sql)
{
    for (const SchemaObject& object : schemaObjects) {
        if (object.isFactIndex())
            sql.run(object.sql);
    }
}

Json emptyEvent(const Uuid& id, int64_t at)
{
    return Json::object({{"asserted", Json::array()},
                         {"at", at},
                         {"created", Json::array()},
                         {"event", id.toString()},
                         {"fgraph", "event/1"},
                         {"retracted", Json::array()}});
}

std::vector<Fact> genesisFacts(int64_t at)
{
    std::vector<Fact> facts;
    const auto add = [&](Id entity, Id attribute, Atom value) {
        facts.push_back({int64_t(facts.size()) + 1, entity, attribute, std::move(value), genesisTx});
    };
    add(genesisTx, sys::At, {Tag::Instant, at});
    for (Id id = sys::At; id <= sys::ShapeClosed; ++id)
        add(id, sys::Type, Atom::text(std::string(systemAttributes[id - 1].type)));
    for (Id id = sys::At; id <= sys::ShapeClosed; ++id)
        add(id, sys::Doc, Atom::text(std::string(systemAttributes[id - 1].doc)));
    add(sys::ShapeRequired, sys::Many, Atom::boolean(true));
    add(sys::ShapeAllowed, sys::Many, Atom::boolean(true));
    return facts;
}

std::string genesisEventText(int64_t at)
{
    Json event = emptyEvent(genesisEvent, at);
    for (const SystemAttribute& attribute : systemAttributes)
        event.slot("created").push(attribute.name);
    return event.canonical();
}

} // namespace skein::fgraph
