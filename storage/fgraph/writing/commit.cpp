#include "storage/fgraph/writing/commit.h"

#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/schema/constraints.h"
#include "storage/fgraph/values/digest.h"
#include "storage/fgraph/writing/delta.h"

namespace skein::fgraph {
namespace {

/// Numbers the new identities without gaps, leaving out anonymous ones that no fact ended up using.
std::vector<Identity> settleIdentities(const Request& request, std::vector<Fact>& asserted, Report& report,
                                       bool isForeign)
{
    const Id first = request.firstNewId();
    const auto& names = request.newNames();
    const auto forEachNewId = [&](const auto& visit) {
        for (Fact& fact : asserted) {
            for (Id* id : {&fact.entity, &fact.attribute, fact.value.tag == Tag::Ref ? &fact.value.integer : nullptr}) {
                if (id && *id >= first)
                    visit(*id);
            }
        }
    };
    std::vector<Id> settled(names.size());
    forEachNewId([&](Id id) { settled[id - first] = id; });
    std::vector<Identity> identities;
    for (size_t index = 0; index < names.size(); ++index) {
        if (settled[index] || !names[index].empty()) {
            settled[index] = first + Id(identities.size());
            identities.push_back({settled[index], names[index]});
        }
    }
    forEachNewId([&](Id& id) { id = settled[id - first]; });
    for (const auto& [token, provisional] : request.tokens()) {
        const Id id = provisional < first ? provisional : settled[provisional - first];
        if (id)
            report.ids.emplace_back(token, id);
        if (isForeign && id >= first && identities[id - first].name.empty())
            identities[id - first].gid = Uuid::parse(token).value_or(Uuid());
    }
    return identities;
}

void registerIdentities(Identities& registry, std::vector<Identity> identities, const Report& report)
{
    identities.push_back({report.tx, {}, report.event});
    for (size_t ordinal = 0; ordinal < identities.size(); ++ordinal) {
        Identity& identity = identities[ordinal];
        identity.createdTx = report.tx;
        if (!identity.name.empty())
            continue;
        if (identity.gid == Uuid())
            identity.gid = anonymousId(report.event, ordinal);
        if (registry.byGid(identity.gid) || (identity.id != report.tx && identity.gid == report.event))
            fail(Fault::Conflict, "The UUID ", identity.gid.toString(), " is already in use.");
    }
    registry.insert(std::move(identities));
}

std::vector<Fact> provenanceFacts(const Report& report, const TransactOptions& options)
{
    std::vector<Fact> facts = {{0, report.tx, sys::At, {Tag::Instant, report.at}}};
    if (options.by)
        facts.push_back({0, report.tx, sys::By, Atom::text(*options.by)});
    if (options.source)
        facts.push_back({0, report.tx, sys::Source, Atom::text(*options.source)});
    if (options.meta)
        facts.push_back({0, report.tx, sys::Meta, Atom::json(*options.meta)});
    return facts;
}

std::string describeEvent(Identities& ids, const Report& report, const Delta& delta, Id firstNewId,
                          const TransactOptions& options)
{
    Json event = emptyEvent(report.event, report.at);
    for (Id id = firstNewId; id < report.tx; ++id)
        event.slot("created").push(ids.selector(id));
    for (const Fact& fact : delta.asserted) {
        Json tuple = portableTuple(ids, fact);
        if (fact.entity == report.tx)
            event.slot("tx_facts").push(Json::array(tuple[1], tuple[2], tuple[3]));
        else
            event.slot("asserted").push(std::move(tuple));
    }
    for (const Fact& fact : delta.retracted)
        event.slot("retracted").push(portableTuple(ids, fact));
    if (options.by)
        event.set("by", *options.by);
    if (options.source)
        event.set("source", *options.source);
    if (options.meta)
        event.set("meta", *options.meta);
    return eventText(event);
}

/// Whether a fact keeps its history depends on the declarations still in place when its turn comes.
void endFacts(Connection& sql, std::vector<Fact>& facts, Id tx)
{
    std::map<Id, bool> dropsHistory;
    for (Fact& fact : facts) {
        const auto [policy, isNew] = dropsHistory.try_emplace(fact.attribute);
        if (isNew) {
            Declaration declared;
            for (const Fact& field :
                 selectFacts(sql, "e=? AND +a IN (7,8,9) AND rx IS NULL ORDER BY +id", fact.attribute))
                declared.set(field.attribute, field.value);
            policy->second = declared.dropsHistory();
        }
        policy->second ? deleteFact(sql, fact) : retractFact(sql, fact, tx);
        fact.rx = tx;
        if (isDeclarationField(fact.attribute))
            dropsHistory.erase(fact.entity);
    }
    collectBlobs(sql, facts);
}

} // namespace

void checkOperationId(const Json& id)
{
    if (!isPlainName(id.text()))
        fail(Fault::Type, "An operation id is 1 to 512 bytes of UTF-8 without control characters.");
}

Report earlierReport(const View& view, Id tx)
{
    return {Report::Outcome::AlreadyApplied, previousTx(view, tx), tx, view.ids().get(tx).gid,
            provenanceOf(view, tx)["at"].integer()};
}

Report guardedWrite(Database& database, const Guards& guards, const std::function<std::string()>& describe,
                    const std::function<Report(const View&, const OperationKey&)>& write)
{
    OperationKey key{guards.operationId};
    if (key.id) {
        checkOperationId(*key.id);
        key.hash = sha256(describe());
    }
    if (guards.ifBasisTx.value_or(genesisTx) < genesisTx)
        fail(Fault::Type, "A basis is a transaction, so at least 64.");
    Report report;
    database.atomically([&] {
        const View view(database);
        if (key.id) {
            if (Rows done =
                    view.sql().select("SELECT tx,request_hash FROM fgraph_events WHERE operation_id=?", *key.id);
                done.next()) {
                if (done.bytes(1) != key.hash)
                    fail(Fault::Conflict, "The operation id ", Json(*key.id).brief(),
                         " belongs to a different request.");
                report = earlierReport(view, done.integer(0));
                return;
            }
        }
        if (guards.ifBasisTx.value_or(view.basis()) != view.basis())
            fail(Fault::Conflict, "The newest transaction is ", std::to_string(view.basis()),
                 ", which is not the basis given.");
        report = write(view, key);
    });
    return report;
}

Report startTransaction(const View& view, Id tx, const ForeignEvent* foreign)
{
    if (tx == INT64_MAX)
        fail(Fault::TooLarge, "This file has used up its entity numbers.");
    const auto& seed = view.database().settings().eventSeed;
    const Uuid event = foreign ? foreign->id : seed ? seededEventId(*seed, tx) : Uuid::random();
    return {Report::Outcome::Applied, view.basis(), tx, event, view.database().nextTime()};
}

void insertEvent(Connection& sql, Id tx, std::string_view hash, const std::optional<std::string_view>& text,
                 const OperationKey& key)
{
    Rows row = sql.select("INSERT OR FAIL INTO fgraph_events VALUES (?,?,?,?,?)", tx, Blob{hash});
    row.bindIf(text.has_value(), text.value_or(""));
    row.bindIf(key.id.has_value(), key.id.value_or(""));
    row.bindIf(key.id.has_value(), Blob{key.hash});
    row.next();
}

void finishTransaction(Database& database, Id tx, const std::string& eventText, const OperationKey& key)
{
    insertEvent(database.sql(), tx, sha256(eventText), eventText, key);
    database.sql().run("UPDATE OR FAIL fgraph_meta SET value=? WHERE key='next_id'", tx + 1);
}

Report commit(Request& request, const TransactOptions& options, const OperationKey& key, const ForeignEvent* foreign)
{
    const View& view = request.view();
    Delta delta = planDelta(request);
    Report unchanged{Report::Outcome::Noop, view.basis()};
    std::vector<Identity> identities = settleIdentities(request, delta.asserted, unchanged, foreign);
    if (delta.asserted.empty() && delta.retracted.empty() && identities.empty() && !key.id && !options.by &&
        !options.source && !options.meta)
        return unchanged;

    Report report = startTransaction(view, request.firstNewId() + Id(identities.size()), foreign);
    report.ids = std::move(unchanged.ids);
    report.asserted = provenanceFacts(report, options);
    registerIdentities(view.ids(), std::move(identities), report);
    for (Fact& fact : delta.asserted) {
        if (fact.entity == thisTransaction)
            fact.entity = report.tx;
    }
    finishTransaction(view.database(), report.tx,
                      foreign ? foreign->text : describeEvent(view.ids(), report, delta, request.firstNewId(), options),
                      key);

    report.asserted.insert(report.asserted.end(), std::move_iterator(delta.asserted.begin()),
                           std::move_iterator(delta.asserted.end()));
    for (Fact& fact : report.asserted)
        fact.tx = report.tx;
    report.retracted = std::move(delta.retracted);
    insertFacts(view.sql(), report.asserted);
    endFacts(view.sql(), report.retracted, report.tx);
    enforceConstraints(View(view.database()), report.asserted, report.retracted);
    return report;
}

} // namespace skein::fgraph
