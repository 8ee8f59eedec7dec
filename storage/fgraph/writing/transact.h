#pragma once

#include "storage/fgraph/file/database.h"

/// Every write is atomic, and durable on return unless it is inside Database::atomically().
namespace skein::fgraph {

struct Guards {
    /// Makes a retry of the same request harmless.
    std::optional<std::string> operationId = {};
    std::optional<Id> ifBasisTx = {};
};

struct TransactOptions {
    Guards guards = {};
    std::optional<std::string> by = {};
    std::optional<std::string> source = {};
    std::optional<Json> meta = {};
    /// An object of further facts about the transaction.
    std::optional<Json> facts = {};
};

struct Report {
    enum class Outcome { Applied, AlreadyApplied, Noop };

    Outcome outcome = Outcome::Noop;
    Id basis = 0;
    Id tx = 0;
    Uuid event = {};
    int64_t at = 0;
    /// Temporary ids, and new names without a slash.
    std::vector<std::pair<std::string, Id>> ids = {};
    std::vector<Fact> asserted = {};
    std::vector<Fact> retracted = {};

    std::string_view status() const;
    Id newBasis() const { return tx ? tx : basis; }
    Json toJson(Database& database) const;
};

/// `data` is a record, an operation, or a list of those. An event beyond maxEventBytes is TooLarge.
Report transact(Database& database, const Json& data, const TransactOptions& options = {});
/// Commits the inverse of a transaction.
Report undo(Database& database, Id tx, const Guards& guards = {}, const std::optional<std::string>& by = {});

/// Deletes for good every fact about an entity or pointing to it, and every event payload that mentions it.
Report excise(Database& database, const Json& reference, const Guards& guards = {});
/// What excise() would delete.
std::vector<Fact> factsToExcise(Database& database, Id entity);
/// Rewrites the file and empties its log, so that deleted bytes are gone from both. Not inside atomically() or a View.
/// Returns false if another program's reader keeps the log in use.
bool scrub(Database& database);

} // namespace skein::fgraph
