#include "storage/device/app_data.h"

#include "storage/device/app_data_upkeep.h"
#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/wording.h"

namespace skein {
namespace {

constexpr int appDataVersion = 1;

struct Claim {
    QString directory;
    QString location; // empty if place.json is damaged
};

Status writePlace(FileSystem& files, const QString& directory, const QString& location)
{
    return files.writeWhole(directory + "/place.json",
                            documentText({{"version", appDataVersion}, {"location", location.toStdString()}}), true);
}

Result<std::vector<Claim>> readClaims(FileSystem& files, const QString& parent)
{
    SKEIN_LET(entries, files.list(parent));
    std::vector<Claim> claims;
    for (const auto& entry : entries) {
        if (!entry.isDirectory)
            continue;
        const QString directory = parent + u'/' + entry.name;
        const auto text = files.readAll(directory + "/place.json", limits::documentBytes);
        if (!text && text.error().code == ErrorCode::Io)
            return text.error();
        if (!text && text.error().code == ErrorCode::NotFound && !files.exists(directory + "/journal"))
            continue;
        const Json place = parseDocument(text ? *text : "");
        if (numberField(place, "version") > appDataVersion) {
            return Error{ErrorCode::Unsupported,
                         QObject::tr("A newer Skein has used this store on this device. Update Skein to edit it."),
                         directory};
        }
        claims.push_back({directory, toQString(textField(place, "location"))});
    }
    return claims;
}

/// An unmounted drive leaves no parent directory, or an empty mount point.
bool isUnreachable(FileSystem& files, const QString& location)
{
    const auto inside = files.list(location);
    if (inside)
        return inside->empty();
    if (inside.error().code != ErrorCode::NotFound)
        return true;
    const auto beside = files.list(parentOf(location));
    return !beside || beside->empty();
}

Result<bool> hasMovedFrom(const Claim& claim, const OpenOptions& options, const StoreIdentity& store)
{
    if (claim.location.isEmpty())
        return store.holdsPublishedWork(claim.directory);
    if (store.isAlsoAt(claim.location))
        return false;
    if (!isUnreachable(*options.device.files, claim.location))
        return true;
    if (!store.hasPendingEdits(claim.directory))
        return store.holdsPublishedWork(claim.directory);
    if (options.relocation != Relocation::Unknown)
        return options.relocation == Relocation::Moved;
    return Error{ErrorCode::MovedOrCopied,
                 QObject::tr("This device has edits waiting for %1, which cannot be reached. Is this the same "
                             "folder, moved, or a separate copy?")
                     .arg(claim.location),
                 store.location};
}

} // namespace

Result<QString> claimAppData(const OpenOptions& options, const StoreIdentity& store, std::vector<Notice>& notices)
{
    FileSystem& files = *options.device.files;
    const QString parent = options.device.appDataRoot + "/stores/" + store.id;
    SKEIN_TRY(files.makePath(parent, true));
    closeToOthers(options.device.appDataRoot);
    SKEIN_LET(lock, files.lock(parent + "/lock", true));
    Q_UNUSED(lock);
    SKEIN_LET(claims, readClaims(files, parent));
    for (const Claim& claim : claims) {
        if (claim.location != store.location)
            continue;
        if (!options.isNew)
            return claim.directory;
        // The store that was here may turn up elsewhere, and claim this as moved.
        SKEIN_TRY(writePlace(files, claim.directory, store.location + " (replaced)"));
    }
    for (const Claim& claim : claims) {
        if (options.isNew || !store.couldOwn(claim.directory))
            continue;
        SKEIN_LET(moved, hasMovedFrom(claim, options, store));
        if (claim.location.isEmpty()) {
            const QString damaged = claim.directory + "/place.json";
            std::ignore = files.rename(damaged, damaged + ".damaged", true);
            notices.push_back({NoticeCode::AppData, QObject::tr("A damaged file in this device's app data was set "
                                                                "aside in %1.")
                                                        .arg(claim.directory)});
        }
        if (moved) {
            SKEIN_TRY(writePlace(files, claim.directory, store.location));
            return claim.directory;
        }
    }
    const QString name = toQString(toHex(randomNumber()));
    SKEIN_TRY(files.makeDirectories(parent, name, true));
    SKEIN_TRY(writePlace(files, parent + u'/' + name, store.location));
    return parent + u'/' + name;
}

Notice unusableAppDataNotice(const Error& cause)
{
    return {NoticeCode::AppData,
            QObject::tr("This graph cannot be edited, because this device's app data cannot be used. %1")
                .arg(cause.text())};
}

bool wasStoreAt(const Device& device, const QString& location)
{
    const QString stores = device.appDataRoot + "/stores/";
    const auto ids = device.files->list(stores);
    return ids && std::any_of(ids->begin(), ids->end(), [&](const auto& id) {
               const auto claims = readClaims(*device.files, stores + id.name);
               return claims && std::any_of(claims->begin(), claims->end(),
                                            [&](const Claim& claim) { return claim.location == location; });
           });
}

} // namespace skein
