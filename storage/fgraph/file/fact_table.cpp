#include "storage/fgraph/file/fact_table.h"

namespace skein::fgraph {
namespace {

StorageClass storageClassOf(const Atom& value)
{
    if (value.tag == Tag::Text || value.tag == Tag::Json)
        return StorageClass::Text;
    if (value.tag == Tag::Bytes || value.isIndirect())
        return StorageClass::Blob;
    return value.tag == Tag::Float ? StorageClass::Real : StorageClass::Integer;
}

ValueState loadBlob(Connection& sql, Atom& value)
{
    Rows blob = sql.select("SELECT data FROM fgraph_blobs WHERE hash=?", value);
    if (!blob.next())
        return ValueState::BlobMissing;
    const bool isRightClass = blob.storageClass(0) == (value.isText() ? StorageClass::Text : StorageClass::Blob);
    value.data = blob.bytes(0);
    return isRightClass && value.isWellFormed() ? ValueState::Sound : ValueState::BlobMalformed;
}

void unindexText(Connection& sql, const Fact& fact)
{
    if (fact.value.isText())
        sql.run("DELETE FROM fgraph_fts WHERE rowid=?", fact.id);
}

/// Hops from one attribute to the next in the index, since no index starts with the value.
std::vector<Id> attributesHolding(Connection& sql, Tag tag)
{
    return sql.numbers("WITH RECURSIVE used(id) AS (SELECT min(a) FROM fgraph_facts UNION ALL "
                       "SELECT (SELECT min(a) FROM fgraph_facts WHERE a>used.id) FROM used WHERE id IS NOT NULL) "
                       "SELECT id FROM used WHERE EXISTS (SELECT 1 FROM fgraph_facts WHERE a=used.id AND t=?)",
                       tag);
}

} // namespace

ValueState decodeFact(Connection& sql, const Rows& rows, Fact& fact)
{
    constexpr int valueColumn = 3;
    fact.id = rows.integer(0);
    fact.entity = rows.integer(1);
    fact.attribute = rows.integer(2);
    const int64_t tag = rows.integer(4);
    fact.tx = rows.integer(5);
    fact.rx = rows.integer(6);

    Atom& value = fact.value;
    value.tag = tag < 0 || tag > int64_t(Tag::Json) ? Tag::Int : Tag(tag);
    value.integer = 0;
    value.real = 0;
    value.data.clear();
    value.key.clear();
    const StorageClass stored = rows.storageClass(valueColumn);
    if (int64_t(value.tag) != tag || stored != storageClassOf(value))
        return ValueState::Malformed;
    if (stored == StorageClass::Integer)
        value.integer = rows.integer(valueColumn);
    else if (stored == StorageClass::Real)
        value.real = rows.real(valueColumn);
    else
        (value.isIndirect() ? value.key : value.data) = rows.bytes(valueColumn);
    if (value.isIndirect())
        return loadBlob(sql, value);
    return value.isWellFormed() ? ValueState::Sound : ValueState::Malformed;
}

void readFact(Connection& sql, const Rows& rows, Fact& fact)
{
    if (decodeFact(sql, rows, fact) != ValueState::Sound)
        fail(Fault::Format, "The value of fact ", std::to_string(fact.id),
             " is damaged. Run doctor, and restore a backup.");
}

std::vector<Fact> readFacts(Connection& sql, Rows rows)
{
    std::vector<Fact> facts;
    while (rows.next())
        readFact(sql, rows, facts.emplace_back());
    return facts;
}

void insertFacts(Connection& sql, std::span<Fact> facts)
{
    int64_t last = sql.number("SELECT max(coalesce((SELECT seq FROM sqlite_sequence WHERE name='fgraph_facts'),0),"
                              "coalesce((SELECT max(id) FROM fgraph_facts),0))");
    if (last > INT64_MAX - int64_t(facts.size()))
        fail(Fault::TooLarge, "This file has used up its fact numbers.");
    sql.insertRows("fgraph_facts(id,e,a,v,t,tx,rx)", facts.size(), [&](Rows& rows, size_t index) {
        Fact& fact = facts[index];
        fact.id = ++last;
        rows.bind(fact.id);
        rows.bind(fact.entity);
        rows.bind(fact.attribute);
        rows.bind(fact.value);
        rows.bind(fact.value.tag);
        rows.bind(fact.tx);
        rows.bindIf(fact.rx != 0, fact.rx);
    });
    for (const Fact& fact : facts) {
        if (fact.value.isIndirect()) {
            Rows rows = sql.select("INSERT OR IGNORE INTO fgraph_blobs VALUES (?,?)", fact.value);
            fact.value.isText() ? rows.bind(fact.value.data) : rows.bind(Blob{fact.value.data});
            rows.next();
        }
        indexText(sql, fact);
    }
}

void indexText(Connection& sql, const Fact& fact)
{
    if (fact.value.isText() && !fact.rx)
        sql.run("INSERT INTO fgraph_fts(rowid,text) VALUES (?,?)", fact.id, fact.value.data);
}

void retractFact(Connection& sql, const Fact& fact, Id tx)
{
    unindexText(sql, fact);
    sql.run("UPDATE OR FAIL fgraph_facts SET rx=? WHERE id=?", tx, fact.id);
}

void deleteFact(Connection& sql, const Fact& fact)
{
    unindexText(sql, fact);
    sql.run("DELETE FROM fgraph_facts WHERE id=?", fact.id);
}

void collectBlobs(Connection& sql, std::span<const Fact> facts)
{
    std::map<Tag, std::vector<Id>> holders;
    for (const Fact& fact : facts) {
        const Atom& value = fact.value;
        if (!value.isIndirect())
            continue;
        if (!holders.contains(value.tag))
            holders[value.tag] = attributesHolding(sql, value.tag);
        if (std::ranges::none_of(holders[value.tag], [&](Id attribute) {
                return sql.number("SELECT 1 FROM fgraph_facts WHERE a=? AND t=? AND v=?", attribute, value.tag, value);
            }))
            sql.run("DELETE FROM fgraph_blobs WHERE hash=?", value);
    }
}

} // namespace skein::fgraph
