#pragma once

#include "storage/fgraph/file/view.h"
#include "storage/fgraph/writing/transact.h"

#include <iosfwd>

/// The event/1 protocol: portable records of transactions, one to a line.
namespace skein::fgraph {

struct StoredEvent {
    Id tx = 0;
    std::string hash = {};
    /// For an event whose payload was excised, these two are a stub with its id, time and hash.
    Json record = {};
    std::string text = {};
    bool hasPayload = true;
};

/// Visits the verified events after `since` in order, until `visit` returns false.
void forEachEvent(const View& view, Id since, const std::function<bool(StoredEvent&)>& visit);
void writeEvents(const View& view, Id since, std::ostream& out);

struct ApplySummary {
    int64_t applied = 0;
    int64_t alreadyApplied = 0;
    Id basis = 0;
};

/// Merges another store's events: all of them, or none. An event that is already here is skipped.
ApplySummary applyEvents(Database& database, std::istream& lines,
                         const std::function<void(const Report&)>& onReport = {});

/// [entity, attribute, value, type], with identities as other stores know them.
Json portableTuple(Identities& ids, const Fact& fact);
bool hasOnlyEventFields(const Json& event);
/// Canonical, and TooLarge beyond maxEventBytes.
std::string eventText(const Json& event);
/// Why this cannot be the payload of that event, or nothing. `text` is its canonical form.
std::string_view eventProblem(const Json& event, std::string_view text, const Uuid& id, std::string_view hash);
/// A FormatError unless the stored text is the canonical payload of that event.
Json parseStoredEvent(std::string_view text, const Uuid& id, std::string_view hash);
void writeBytes(std::ostream& out, std::string_view bytes);

} // namespace skein::fgraph
