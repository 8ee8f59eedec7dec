#pragma once

#include "storage/fgraph/writing/request.h"
#include "storage/fgraph/writing/transact.h"

/// The steps that every kind of write shares.
namespace skein::fgraph {

/// What makes a write safe to repeat. `hash` is empty without an operation id.
struct OperationKey {
    std::optional<std::string> id = {};
    std::string hash = {};
};

/// An event from another store, which keeps its id and text.
struct ForeignEvent {
    Uuid id;
    std::string text;
};

/// Runs `write` atomically unless the guards forbid it or show that it has been done.
/// `describe` gives the canonical text of the request.
Report guardedWrite(Database& database, const Guards& guards, const std::function<std::string()>& describe,
                    const std::function<Report(const View&, const OperationKey&)>& write);
Report earlierReport(const View& view, Id tx);

/// Writes a request as one event, inside a write transaction.
/// In a foreign event, each temporary id is the UUID that its entity keeps, as Uuid::parse() reads it.
Report commit(Request& request, const TransactOptions& options, const OperationKey& key,
              const ForeignEvent* foreign = nullptr);

/// Numbers, times and identifies a new transaction.
Report startTransaction(const View& view, Id tx, const ForeignEvent* foreign = nullptr);
/// Stores the event and moves the allocator past it.
void finishTransaction(Database& database, Id tx, const std::string& eventText, const OperationKey& key);
void insertEvent(Connection& sql, Id tx, std::string_view hash, const std::optional<std::string_view>& text,
                 const OperationKey& key);
void checkOperationId(const Json& id);

} // namespace skein::fgraph
