#include "storage/fgraph/writing/transact.h"

#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/writing/commit.h"

namespace skein::fgraph {
namespace {

std::string describeRequest(const Json& data, const TransactOptions& options)
{
    Json supplied = Json::object();
    if (options.by)
        supplied.set("by", *options.by);
    if (options.source)
        supplied.set("source", *options.source);
    if (options.meta)
        supplied.set("meta", *options.meta);
    if (options.facts)
        supplied.set("tx", *options.facts);
    return Json::object({{"data", data}, {"options", std::move(supplied)}}).canonical();
}

} // namespace

std::string_view Report::status() const
{
    return std::array{"applied", "already_applied", "noop"}[size_t(outcome)];
}

Json Report::toJson(Database& database) const
{
    const View view(database);
    Json::Object tokens;
    for (const auto& [token, id] : ids)
        tokens.push_back({token, id});
    const auto ifCommitted = [this](Json value) { return tx ? std::move(value) : Json(); };
    return Json::object({{"status", status()},
                         {"event", ifCommitted(event.toString())},
                         {"basis_tx", basis},
                         {"tx", ifCommitted(tx)},
                         {"at", ifCommitted(at)},
                         {"ids", std::move(tokens)},
                         {"asserted", view.render(asserted)},
                         {"retracted", view.render(retracted)}});
}

Report transact(Database& database, const Json& data, const TransactOptions& options)
{
    const auto write = [&](const View& view, const OperationKey& key) {
        Request request(view);
        request.add(data);
        if (options.facts) {
            if (!options.facts->isObject())
                fail(Fault::Type, "The facts of a transaction are an object of attributes and values.");
            for (const auto& [attribute, values] : options.facts->members())
                request.addTransactionFact(attribute, values);
        }
        return commit(request, options, key);
    };
    return guardedWrite(database, options.guards, [&] { return describeRequest(data, options); }, write);
}

Report undo(Database& database, Id tx, const Guards& guards, const std::optional<std::string>& by)
{
    database.requireWritable();
    if (tx <= genesisTx)
        fail(Fault::Unsupported, "Only transactions after 64 can be undone.");
    Json description = Json::object({{"operation", "undo"}, {"tx", tx}});
    if (by)
        description.set("by", *by);
    const auto write = [&](const View& view, const OperationKey& key) {
        requireTransaction(view, tx);
        Request request(view);
        const auto invert = [&](const char* verb, const std::vector<Fact>& facts) {
            for (const Fact& fact : facts)
                request.add(Json::array(verb, fact.entity, view.ids().label(fact.attribute), view.render(fact.value)));
        };
        invert("retract", selectFacts(view.sql(), "tx=?1 AND e<>?1 AND +rx IS NULL ORDER BY id", tx));
        invert("assert", selectFacts(view.sql(), "rx=? ORDER BY id", tx));
        request.addTransactionFact(systemName(sys::Undoes), Json::object({{"ref", tx}}));
        return commit(request, {.by = by}, key);
    };
    return guardedWrite(database, guards, [&] { return description.canonical(); }, write);
}

} // namespace skein::fgraph
