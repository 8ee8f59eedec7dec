#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/copies/line_reader.h"
#include "storage/fgraph/copies/snapshot.h"
#include "storage/fgraph/doctor/doctor.h"
#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/values/digest.h"
#include "storage/fgraph/writing/commit.h"

#include <set>

namespace skein::fgraph {
namespace {

Uuid snapshotUuid(const Json& text)
{
    const auto id = parseStableId(text.text());
    if (!id)
        fail(Fault::Type, text.brief(), " is not an RFC 4122 UUID in lower case.");
    return *id;
}

std::string snapshotDigest(const Json& text)
{
    const auto digest = parseDigest(text.text());
    if (!digest)
        fail(Fault::Type, "A hash is 64 hexadecimal digits in lower case, unlike ", text.brief(), ".");
    return *digest;
}

/// Turns the receipts and facts of a snapshot into rows.
class SnapshotLoader {
public:
    explicit SnapshotLoader(Database& database) : m_database(database), m_ids(database.ids()) {}

    void addReceipt(const Json& receipt)
    {
        if (!receipt.hasExactly(
                {"event", "at", "origin_at", "event_hash", "event_data", "operation_id", "request_hash", "created"}) ||
            !receipt["created"].isArray())
            fail(Fault::Type, "A receipt of the snapshot has missing, unknown or malformed fields.");
        const Uuid event = snapshotUuid(receipt["event"]);
        const Id tx = m_nextId + Id(receipt["created"].size());
        std::vector<Identity> identities = newIdentities(receipt["created"], {tx, {}, event, tx});
        const std::string hash = snapshotDigest(receipt["event_hash"]);
        const int64_t originAt = Atom::instant(receipt["origin_at"]).integer;
        m_times[tx] = {Atom::instant(receipt["at"]).integer, originAt};

        std::optional<std::string> text;
        if (const Json& data = receipt["event_data"]; !data.isNull()) {
            text = eventText(data);
            if (const std::string_view problem = eventProblem(data, *text, event, hash); !problem.empty())
                fail(Fault::Type, "Event ", event.toString(), " ", problem, ".");
            if (data["at"].integer() != originAt || !createsTheSame(data["created"], receipt["created"]))
                fail(Fault::Conflict, "Event ", event.toString(),
                     " and its receipt disagree on its time or on what it created.");
        }
        OperationKey key;
        if (!receipt["operation_id"].isNull() || !receipt["request_hash"].isNull()) {
            checkOperationId(receipt["operation_id"]);
            key = {receipt["operation_id"].text(), snapshotDigest(receipt["request_hash"])};
        }
        m_ids.insert(std::move(identities));
        insertEvent(m_database.sql(), tx, hash, text, key);
        m_nextId = tx + 1;
    }

    void addFact(const Json& tuple)
    {
        if (tuple.items().size() != 6 || !tuple[1].isText())
            fail(Fault::Type, "A fact of a snapshot is [entity, attribute name, value, type, event, event or null].");
        Fact fact{0, resolve(tuple[0])};
        checkAttributeName(tuple[1]);
        fact.attribute = resolve(tuple[1]);
        fact.tx = transactionOf(tuple[4]);
        if (!fact.tx)
            fail(Fault::NotFound, "The snapshot has no receipt for event ", tuple[4].brief(), ".");
        fact.value = Atom::fromPortable(tuple[2], tuple[3], [this](const Json& target) { return resolve(target); });
        if (!tuple[5].isNull()) {
            fact.rx = transactionOf(tuple[5]);
            if (fact.rx <= fact.tx)
                fail(Fault::Conflict, "A fact is retracted by event ", tuple[5].brief(),
                     ", which is unknown or not later.");
        }
        m_pendingBytes += sizeof(Fact) + fact.value.data.size();
        m_pending.push_back(std::move(fact));
        if (m_pendingBytes > 8 * maxValueBytes)
            flush();
    }

    void finish()
    {
        flush();
        createFactIndices(m_database.sql());
        m_database.sql().run("UPDATE fgraph_meta SET value=? WHERE key='next_id'", m_nextId);
        const View view(m_database);
        for (const auto& [tx, times] : m_times) {
            const Json provenance = provenanceOf(view, tx);
            if (times != std::pair(provenance["at"].integer(), originTime(provenance)))
                fail(Fault::Conflict, "The receipt of event ", m_ids.get(tx).gid.toString(),
                     " and its facts disagree on its time.");
        }
    }

private:
    static Identity described(const Json& selector)
    {
        if (selector.isText())
            return {0, selector.text()};
        return {0, {}, snapshotUuid(selector.only("eid") ? selector["eid"] : selector)};
    }

    const Identity* lookUp(const Json& selector)
    {
        return selector.isText() ? m_ids.byName(selector.text()) : m_ids.byGid(described(selector).gid);
    }

    Id resolve(const Json& selector)
    {
        const Identity* identity = lookUp(selector);
        if (!identity)
            fail(Fault::NotFound, "No receipt of the snapshot creates ", selector.brief(), ".");
        return identity->id;
    }

    Id transactionOf(const Json& event)
    {
        const Identity* identity = m_ids.byGid(snapshotUuid(event));
        return identity && identity->id == identity->createdTx && identity->id != genesisTx ? identity->id : 0;
    }

    std::vector<Identity> newIdentities(const Json& created, const Identity& transaction)
    {
        if (m_ids.byGid(transaction.gid))
            fail(Fault::Conflict, "The snapshot uses the UUID ", transaction.gid.toString(), " twice.");
        std::vector<Identity> identities;
        std::set<std::pair<std::string_view, Uuid>> seen = {{"", transaction.gid}};
        for (const Json& selector : created.items()) {
            Identity identity = described(selector);
            if (lookUp(selector) || !seen.emplace(selector.text(), identity.gid).second)
                fail(Fault::Conflict, "The snapshot creates ", selector.brief(), " twice.");
            if (selector.isText())
                checkEntityName(identity.name);
            identity.id = m_nextId + Id(identities.size());
            identity.createdTx = transaction.id;
            identities.push_back(std::move(identity));
        }
        identities.push_back(transaction);
        return identities;
    }

    /// An event merged from another store also lists names that this one already had.
    bool createsTheSame(const Json& inEvent, const Json& inReceipt)
    {
        size_t matched = 0;
        for (const Json& selector : inEvent.items()) {
            if (selector.canonical() == inReceipt[matched].canonical())
                ++matched;
            else if (!lookUp(selector))
                return false;
        }
        return matched == inReceipt.size();
    }

    void flush()
    {
        insertFacts(m_database.sql(), m_pending);
        m_pending.clear();
        m_pendingBytes = 0;
    }

    Database& m_database;
    Identities& m_ids;
    Id m_nextId = firstUserId;
    std::map<Id, std::pair<int64_t, int64_t>> m_times;
    std::vector<Fact> m_pending;
    size_t m_pendingBytes = 0;
};

void restampGenesis(Connection& sql, int64_t at)
{
    const std::string event = genesisEventText(at);
    sql.run("UPDATE fgraph_meta SET value=? WHERE key='created_at'", at);
    sql.run("UPDATE fgraph_facts SET v=? WHERE e=64 AND a=1", at);
    sql.run("UPDATE fgraph_events SET event_hash=?,event_data=? WHERE tx=64", Blob{sha256(event)}, event);
}

void loadRecords(LineReader& reader, const Json& header, SnapshotLoader& loader)
{
    Sha256 digest;
    std::string line = header.canonical() + '\n';
    int64_t receipts = 0;
    int64_t facts = 0;
    std::string lastEvent = genesisEvent.toString();
    // A damaged stream is better reported by its checksum than by whatever the damage happens to break.
    std::optional<Failure> firstFailure;
    Json record;
    while (true) {
        digest.add(line);
        if (!reader.next())
            fail(Fault::Type, "The snapshot is cut short: it has no end record.");
        record = reader.json();
        if (record["fgraph"].is("end"))
            break;
        const Json* fact = record.only("fact");
        const Json* receipt = facts == 0 ? record.only("receipt") : nullptr;
        if (!fact && !receipt)
            fail(Fault::Type, reader.place(), " is out of place. Receipts come first, then facts.");
        line.clear();
        record.appendCanonical(line);
        line += '\n';
        ++(fact ? facts : receipts);
        if (receipt)
            lastEvent = (*receipt)["event"].text();
        try {
            if (!firstFailure)
                fact ? loader.addFact(*fact) : loader.addReceipt(*receipt);
        } catch (const Failure& failure) {
            if (failure.fault() == Fault::Cancelled || failure.fault() == Fault::Io)
                throw;
            firstFailure.emplace(failure.fault(), reader.place() + ": " + failure.what());
        }
    }
    if (reader.next() || !record["sha256"].isText())
        fail(Fault::Type, "The snapshot must finish with one end record that has its checksum.");
    if (!record["sha256"].is(hexText(digest.finish())))
        fail(Fault::Conflict, "The snapshot does not match its checksum.");
    if (!record["receipts"].isInteger() || !record["facts"].isInteger() || record["receipts"].integer() != receipts ||
        record["facts"].integer() != facts)
        fail(Fault::Type, "The snapshot's end record miscounts its receipts or facts.");
    if (!header["basis"].is(lastEvent))
        fail(Fault::Conflict, "The snapshot's basis is not its last event.");
    if (firstFailure)
        fail(firstFailure->fault(), firstFailure->what());
}

} // namespace

void restoreSnapshot(Database& database, std::istream& lines)
{
    database.requireWritable();
    LineReader reader(lines, maxSnapshotRecordBytes, "the snapshot");
    const Json header = reader.next() ? reader.json() : Json();
    if (!header["fgraph"].is("snapshot/1") || header["format"].integer() != formatVersion)
        fail(Fault::Type, "This does not start like a snapshot/1 of format 2.");
    const int64_t createdAt = Atom::instant(header["created_at"]).integer;
    database.atomically([&] {
        if (database.latestTx() != genesisTx)
            fail(Fault::Conflict, "A snapshot can be restored only into a new database. To merge, use apply.");
        restampGenesis(database.sql(), createdAt);
        dropFactIndices(database.sql());
        SnapshotLoader loader(database);
        loadRecords(reader, header, loader);
        loader.finish();
        if (const Diagnosis found = diagnose(database); !found.isSound())
            fail(Fault::Format,
                 "The snapshot does not describe a sound database: ", found.toJson()["problems"].brief());
    });
}

} // namespace skein::fgraph
