#pragma once

#include "storage/store.h"

namespace skein {

/// How a format answers the questions that tell a moved store from a copy.
struct StoreIdentity {
    QString id;
    QString location;
    /// Whether a store with this id is at another path.
    std::function<bool(const QString& location)> isAlsoAt;
    /// Whether an app data directory holds edits that never reached the store.
    std::function<bool(const QString& directory)> hasPendingEdits;
    /// Whether this store holds everything that was published from an app data directory.
    std::function<bool(const QString& directory)> holdsPublishedWork;
    /// For formats whose stores have no id of their own: whether an app data directory could be this store's.
    std::function<bool(const QString& directory)> couldOwn = [](const QString&) { return true; };
};

/// Whether this device has had a store open at that path.
bool wasStoreAt(const Device& device, const QString& location);

/// Finds or creates this device's private directory for a store. A moved store keeps its directory and a
/// copy gets a new one. `notices` hears of damaged app data.
Result<QString> claimAppData(const OpenOptions& options, const StoreIdentity& store, std::vector<Notice>& notices);

/// For a store that opens read-only, without its app data.
Notice unusableAppDataNotice(const Error& cause);

} // namespace skein
