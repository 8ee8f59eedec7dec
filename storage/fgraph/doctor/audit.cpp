#include "storage/fgraph/doctor/audit.h"

#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/schema/constraints.h"
#include "storage/fgraph/values/digest.h"

namespace skein::fgraph {
namespace {

/// Runs a check that reads values, and says whether damage stopped it.
bool isBlockedByDamage(const std::function<void()>& check)
{
    try {
        check();
        return false;
    } catch (const Failure& failure) {
        if (failure.fault() != Fault::Format)
            throw;
        return true;
    }
}

} // namespace

Audit::Audit(const View& view, Diagnosis& diagnosis) : m_view(view), m_diagnosis(diagnosis)
{
    view.ids().preload();
    for (const Id tx : view.sql().numbers("SELECT e FROM fgraph_facts WHERE a=1 AND tx=e AND +rx IS NULL"))
        m_transactions.insert(tx);
}

void Audit::checkFactIds(const Fact& fact)
{
    const Id target = fact.value.tag == Tag::Ref ? fact.value.integer : fact.entity;
    m_highestId = std::max({m_highestId, fact.entity, fact.attribute, target, fact.tx, fact.rx});
    bool isUnknown = false;
    bool isEarly = false;
    for (const Id id : {fact.entity, fact.attribute, target}) {
        const Identity* identity = m_view.ids().byId(id);
        isUnknown |= !identity;
        isEarly |= identity && identity->createdTx > fact.tx;
    }
    count("facts with an invalid number", fact.id <= 0);
    count("facts that mention an unregistered entity", isUnknown);
    count("facts older than an entity that they mention", isEarly);
    count("facts asserted by an unknown transaction", !m_transactions.contains(fact.tx));
    count("facts retracted by an unknown or earlier transaction",
          fact.rx && (fact.rx <= fact.tx || !m_transactions.contains(fact.rx)));
}

void Audit::checkFacts()
{
    Connection& sql = m_view.sql();
    std::vector<Fact> genesis;
    Rows indexed = sql.select("SELECT id,c0 FROM fgraph_fts_content ORDER BY id");
    bool isIndexStale = false;
    Fact fact;
    for (Rows rows = sql.select("SELECT * FROM fgraph_facts ORDER BY id"); rows.next();) {
        const ValueState state = decodeFact(sql, rows, fact);
        count("facts with a malformed value", state == ValueState::Malformed);
        count("facts whose blob is missing", state == ValueState::BlobMissing);
        count("facts whose blob does not match its hash", state == ValueState::BlobMalformed);
        checkFactIds(fact);
        ++m_factsByAttribute[fact.attribute];
        if (fact.tx == genesisTx || fact.entity <= genesisTx)
            genesis.push_back(fact);
        if (fact.value.isText() && !fact.rx) {
            ++m_diagnosis.expectedFtsRows;
            isIndexStale =
                isIndexStale || !indexed.next() || indexed.integer(0) != fact.id || indexed.bytes(1) != fact.value.data;
        }
    }
    for (const auto& [attribute, facts] : m_factsByAttribute) {
        if (!attempt([this, id = attribute] { checkAttributeName(m_view.ids().label(id)); }))
            m_counts["facts whose attribute has no valid name"] += facts;
    }
    checkGenesis(genesis);

    m_diagnosis.ftsRows = sql.number("SELECT count(*) FROM fgraph_fts_content");
    if (isIndexStale || m_diagnosis.ftsRows != m_diagnosis.expectedFtsRows ||
        m_diagnosis.ftsRows != sql.number("SELECT count(*) FROM fgraph_fts_docsize"))
        m_diagnosis.repairable.emplace_back("the full-text index is out of date");
    m_diagnosis.orphanedBlobs = sql.number(std::string("SELECT count(*) FROM ").append(orphanedBlobRows));
    if (m_diagnosis.orphanedBlobs > 0)
        m_diagnosis.repairable.push_back("blobs that no fact uses: " + std::to_string(m_diagnosis.orphanedBlobs));
}

void Audit::checkGenesis(const std::vector<Fact>& found)
{
    Rows createdAt =
        m_view.sql().select("SELECT value FROM fgraph_meta WHERE key='created_at' AND typeof(value)='integer'");
    const auto fields = [](const Fact& fact) {
        return std::tie(fact.id, fact.entity, fact.attribute, fact.value, fact.tx, fact.rx);
    };
    std::vector<Fact> original;
    std::ranges::copy_if(found, std::back_inserter(original), [](const Fact& fact) {
        return fact.tx == genesisTx || (fact.entity == genesisTx && fact.attribute == sys::At);
    });
    if (!createdAt.next() || !std::ranges::equal(original, genesisFacts(createdAt.integer(0)), {}, fields, fields))
        m_diagnosis.damage.emplace_back("the facts of transaction 64 or created_at have been altered");
}

void Audit::checkRegistry()
{
    Identities& ids = m_view.ids();
    ids.scan(INT64_MIN, [this](const Identity& identity) {
        m_highestId = std::max(m_highestId, identity.id);
        count("entities with a reserved number",
              identity.id <= 0 || (identity.id > sys::ShapeClosed && identity.id < genesisTx));
        count("entities created by an unknown transaction", !m_transactions.contains(identity.createdTx));
    });
    for (Id id = sys::At; id <= sys::ShapeClosed; ++id)
        count("system attributes that are missing or renamed", !ids.label(id).is(systemName(id)));
    const Identity* genesis = ids.byId(genesisTx);
    if (!genesis || genesis->gid != genesisEvent || genesis->createdTx != genesisTx)
        m_diagnosis.damage.emplace_back("transaction 64 has the wrong identity");
    const Id next =
        m_view.sql().number("SELECT value FROM fgraph_meta WHERE key='next_id' AND typeof(value)='integer'");
    if (next <= genesisTx || next - 1 != m_highestId)
        m_diagnosis.damage.push_back("next_id does not follow the highest number in use, " +
                                     std::to_string(m_highestId));
}

/// An event merged from another store numbered its entities there, so its own list has the last word.
void Audit::checkAnonymousIds(Id tx, const Uuid& event, const Json* payload)
{
    std::set<Uuid> underived;
    uint64_t ordinal = 0;
    for (const Id id :
         m_view.sql().numbers("SELECT id FROM fgraph_ids WHERE created_tx=?1 AND id<>?1 ORDER BY id", tx)) {
        const Identity& identity = m_view.ids().get(id);
        if (identity.name.empty() && identity.gid != anonymousId(event, ordinal))
            underived.insert(identity.gid);
        ++ordinal;
    }
    if (!underived.empty() && m_view.select("1", "e=?2 AND a=13", tx).next()) {
        if (!payload)
            return;
        for (ordinal = 0; ordinal < (*payload)["created"].size(); ++ordinal)
            underived.erase(anonymousId(event, ordinal));
    }
    if (!underived.empty())
        m_counts["anonymous entities whose UUID does not follow from their event"] += int64_t(underived.size());
}

void Audit::checkPayload(Id tx, const Json& payload, std::set<Id>& redacted)
{
    count("events whose time differs from their transaction's",
          payload["at"].integer() != originTime(provenanceOf(m_view, tx)));
    const bool isMarked = m_view.select("1", "e=?2 AND a=11 AND t=0 AND +tx=e", tx).next();
    count("excisions that lack their marker or their redaction", isMarked != payload["redacted"].isTrue());
    for (const Json& target : payload["redacts"].items()) {
        const Identity* event = m_view.ids().byGid(parseStableId(target.text()).value_or(Uuid()));
        if (isMarked && event && event->id < tx &&
            m_view.sql().number("SELECT event_data IS NULL FROM fgraph_events WHERE tx=?", event->id))
            redacted.insert(event->id);
        else
            count("redactions of an event that is unknown, later or still readable");
    }
}

void Audit::checkEvents()
{
    std::set<Id> withoutEvent = m_transactions;
    std::vector<Id> withoutPayload;
    std::set<Id> redacted;
    for (Rows rows = m_view.sql().select("SELECT * FROM fgraph_events ORDER BY tx"); rows.next();) {
        const Id tx = rows.integer(0);
        const Identity* identity = m_view.ids().byId(tx);
        if (withoutEvent.erase(tx) == 0 || !identity || !identity->name.empty()) {
            count("events without a transaction");
            continue;
        }
        const bool isKeySound =
            rows.isNull(3) ? rows.isNull(4) : isPlainName(rows.bytes(3)) && rows.bytes(4).size() == 32;
        count("events with a malformed hash or operation id", rows.bytes(1).size() != 32 || !isKeySound);
        Json payload;
        if (rows.isNull(2)) {
            withoutPayload.push_back(tx);
        } else {
            count("events whose payload is damaged", isBlockedByDamage([&] {
                      payload = parseStoredEvent(rows.bytes(2), identity->gid, rows.bytes(1));
                      checkPayload(tx, payload, redacted);
                  }));
        }
        checkAnonymousIds(tx, identity->gid, payload.isNull() ? nullptr : &payload);
    }
    if (!withoutEvent.empty())
        m_counts["transactions without an event"] = int64_t(withoutEvent.size());
    m_diagnosis.unverifiableEvents = int64_t(withoutPayload.size());
    for (const Id tx : withoutPayload)
        count("events whose payload is gone without an excision", !redacted.contains(tx));
}

void Audit::checkConstraints()
{
    std::set<Id> attributes;
    for (const auto& [attribute, facts] : m_factsByAttribute)
        attributes.insert(attribute);
    for (Rows declared = m_view.select("e", "a IN (5,6,7,8,9,10,14)"); declared.next();)
        attributes.insert(declared.integer(0));
    int64_t& problems = m_diagnosis.schemaProblems;
    for (const Id attribute : attributes) {
        if (isBlockedByDamage([&] { problems += int64_t(declarationProblems(m_view, attribute).size()); }))
            ++problems;
    }

    int64_t& violations = m_diagnosis.shapeViolations;
    ShapeChecker checker(m_view);
    const bool isBlocked = isBlockedByDamage([&] {
        for (const Id id : checker.shapes()) {
            const Shape& shape = checker.shape(id);
            violations += int64_t(checker.countNonAttributes(id));
            violations += std::ranges::count_if(
                shape.required, [&](Id field) { return shape.isClosed && !shape.allowed.contains(field); });
        }
        for (const Id entity : checker.shapedEntities())
            violations += std::ranges::count_if(checker.violations(entity),
                                                [&](const Violation& one) { return checker.blamesEntity(one); });
    });
    violations += isBlocked;
    if (problems > 0)
        m_counts["declarations that their attribute breaks"] = problems;
    if (violations > 0)
        m_counts["violations of shapes"] = violations;
}

void Audit::finish()
{
    for (const auto& [problem, times] : m_counts)
        m_diagnosis.damage.push_back(std::string(problem) + ": " + std::to_string(times));
}

} // namespace skein::fgraph
