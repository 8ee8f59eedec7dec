#include "storage/device/app_data_upkeep.h"

#include "storage/fgraph/store/working_copy.h"
#include "storage/wording.h"

#include <QDateTime>
#include <QDir>
#include <QDirIterator>
#include <QThread>

namespace skein {

namespace {

constexpr Micros microsInDay = Micros(24) * 60 * 60 * 1'000'000;

struct StoreCaches {
    QString directory;
    Micros lastWritten = 0;
    qint64 layoutBytes = 0;
    qint64 copyBytes = 0;
};

std::vector<sync::DirectoryEntry> entriesOrNone(FileSystem& files, const QString& directory)
{
    auto entries = files.list(directory);
    return entries ? std::move(*entries) : std::vector<sync::DirectoryEntry>();
}

/// `wanted` sees each path from the slash after `directory` on.
QStringList filesIn(const QString& directory, bool (*wanted)(const QString&))
{
    QStringList paths;
    for (QDirIterator found(directory, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         !directory.isEmpty() && found.hasNext();) {
        if (const QString path = found.next(); wanted(path.mid(directory.size())))
            paths << path;
    }
    return paths;
}

bool isSpareCopy(const QString& name)
{
    return name.startsWith(u"/backups/") || name.contains(u"set-aside-") || name.contains(u"cut-") ||
           name.contains(u".damaged");
}

Micros modifiedAt(const sync::DirectoryEntry& entry)
{
    return entry.status.modified / 1000;
}

StoreCaches cachesIn(FileSystem& files, const QString& directory)
{
    StoreCaches caches{directory};
    for (const auto& entry : entriesOrNone(files, directory)) {
        caches.lastWritten = std::max(caches.lastWritten, modifiedAt(entry));
        if (entry.name == u"positions")
            caches.layoutBytes = entry.status.size;
        else if (entry.name.startsWith(u"local-"))
            caches.copyBytes += entry.status.size;
    }
    if (caches.copyBytes > 0 && !fgraph::WorkingCopy(files, {}, directory).isSpare())
        caches.copyBytes = 0;
    return caches;
}

void evictCaches(FileSystem& files, const QString& stores, qint64 mostBytes, Micros spareAfter)
{
    std::vector<StoreCaches> all;
    qint64 total = 0;
    for (const auto& id : entriesOrNone(files, stores)) {
        for (const auto& claim : entriesOrNone(files, stores + id.name)) {
            all.push_back(cachesIn(files, stores + id.name + u'/' + claim.name));
            total += all.back().layoutBytes + all.back().copyBytes;
        }
    }
    std::ranges::sort(all, {}, &StoreCaches::lastWritten);
    // Copies go first, since one comes back as it was and a layout does not.
    for (const StoreCaches& caches : all) {
        if (total > mostBytes && caches.lastWritten < spareAfter && caches.copyBytes > 0 &&
            fgraph::WorkingCopy(files, {}, caches.directory).dropIfSpare())
            total -= caches.copyBytes;
    }
    for (const StoreCaches& caches : all) {
        if (total > mostBytes && caches.lastWritten < spareAfter && files.remove(caches.directory + "/positions"))
            total -= caches.layoutBytes;
    }
}

} // namespace

void closeToOthers([[maybe_unused]] const QString& directory)
{
#ifdef Q_OS_UNIX
    const auto others =
        QFile::ReadGroup | QFile::WriteGroup | QFile::ExeGroup | QFile::ReadOther | QFile::WriteOther | QFile::ExeOther;
    if (const auto present = QFile::permissions(directory); present & others)
        QFile::setPermissions(directory, present & ~others);
#endif
}

QTemporaryDir scratchDirectory(const Device& device)
{
    std::ignore = device.files->makePath(device.appDataRoot, true);
    return QTemporaryDir(device.appDataRoot + "/scratch-");
}

Status lookAsStranger(const QString& path, const Device& device, const std::function<Status(const Store&)>& look,
                      ProgressSpan progress)
{
    const QTemporaryDir scratch = scratchDirectory(device);
    if (!scratch.isValid())
        return Error{ErrorCode::Io, scratch.errorString(), device.appDataRoot};
    Device stranger = device;
    stranger.appDataRoot = scratch.path();
    SKEIN_LET(store, Store::open(path, {stranger}, progress));
    return look(*store);
}

QStringList spareCopiesIn(const QString& directory)
{
    return filesIn(directory, isSpareCopy);
}

Status removeSpareCopies(FileSystem& files, const QString& directory)
{
    for (const QString& path :
         filesIn(directory, [](const QString& name) { return isSpareCopy(name) || name.endsWith(u".tmp"); }))
        SKEIN_TRY(files.remove(path));
    return files.syncDirectory(directory);
}

Status removeAppData(const Device& device, const QString& directory)
{
    FileSystem& files = *device.files;
    if (!directory.startsWith(device.appDataRoot + "/stores/"))
        return Error{ErrorCode::NotFound, QObject::tr("This is not in Skein's app data."), directory};
    // A job that is still finishing may have a file open, or be adding one.
    const auto persist = [](const std::function<Status()>& step) {
        Status done = step();
        for (int attempt = 1; !done && attempt < 50; ++attempt) {
            QThread::msleep(100);
            done = step();
        }
        return done;
    };
    const QString doomed = device.appDataRoot + "/scratch-" + toQString(toHex(randomNumber()));
    SKEIN_TRY(persist([&] { return files.rename(directory, doomed, true); }));
    const QString parent = parentOf(directory);
    SKEIN_TRY(files.syncDirectory(parent));
    if (std::ranges::none_of(entriesOrNone(files, parent), &sync::DirectoryEntry::isDirectory) &&
        files.remove(parent + "/lock"))
        std::ignore = files.remove(parent);
    return persist([&]() -> Status {
        if (QDir(doomed).removeRecursively())
            return {};
        return Error{ErrorCode::Io, QObject::tr("Some files could not be removed."), doomed};
    });
}

void trimAppData(const Device& device, qint64 mostBytes)
{
    FileSystem& files = *device.files;
    const Micros now = device.now();
    const auto entries = entriesOrNone(files, device.appDataRoot);
    const bool wasDoneToday = std::ranges::any_of(entries, [&](const auto& entry) {
        return entry.name == u"trimmed" && std::abs(now - modifiedAt(entry)) < microsInDay;
    });
    if (wasDoneToday || !files.writeWhole(device.appDataRoot + "/trimmed", {}, true))
        return;
    for (const auto& entry : entries) {
        const QString path = device.appDataRoot + u'/' + entry.name;
        if (entry.name.startsWith(u"scratch-") &&
            QFileInfo(path).lastModified().toMSecsSinceEpoch() * 1000 < now - microsInDay)
            QDir(path).removeRecursively();
    }
    evictCaches(files, device.appDataRoot + "/stores/", mostBytes, now - microsInDay);
}

} // namespace skein
