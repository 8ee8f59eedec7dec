#include "storage/crystal/named_graphs.h"

#include "storage/crystal/snapshot_file.h"
#include "storage/crystal/wal.h"
#include "storage/store.h"
#include "storage/wording.h"
#include "sync/file_names.h"

#include <QRegularExpression>

namespace skein::crystal {

namespace {

bool hasCrystalFiles(FileSystem& files, const QString& path)
{
    const auto entries = files.list(path);
    for (const sync::DirectoryEntry& entry : entries ? *entries : std::vector<sync::DirectoryEntry>()) {
        std::string start;
        if (sync::stubTarget(entry.name).value_or(entry.name) == walName ||
            (entry.name == snapshotName && files.read(path + u'/' + snapshotName, 0, 64 << 10, start) &&
             looksLikeSnapshot(start)))
            return true;
    }
    return false;
}

bool isNamedGraph(FileSystem& files, const QString& path)
{
    return fileNameOf(parentOf(path)) == u"graphs" && hasCrystalFiles(files, parentOf(parentOf(path)));
}

} // namespace

bool isCrystalDirectory(FileSystem& files, const QString& path)
{
    const auto entries = files.list(path);
    return hasCrystalFiles(files, path) || (entries && entries->empty() && isNamedGraph(files, path));
}

NamedGraphs::NamedGraphs(Device device, const QString& graphPath)
    : m_device(std::move(device)),
      m_root(isNamedGraph(*m_device.files, graphPath) ? parentOf(parentOf(graphPath)) : graphPath)
{
}

Result<QStringList> NamedGraphs::names() const
{
    QStringList names;
    SKEIN_LET(entries, m_device.files->exists(m_root + "/graphs") ? m_device.files->list(m_root + "/graphs")
                                                                  : std::vector<sync::DirectoryEntry>());
    for (const sync::DirectoryEntry& entry : entries) {
        if (entry.isDirectory && !sync::isNeverData(entry.name))
            names << entry.name;
    }
    return names;
}

Status NamedGraphs::checkFree(const QString& name) const
{
    // The name is part of Crystal's web addresses.
    static const QRegularExpression allowed(QRegularExpression::anchoredPattern("[A-Za-z0-9][A-Za-z0-9_-]{0,63}"));
    if (!allowed.match(name).hasMatch() || sync::isRefusedByServices(name))
        return Error{
            ErrorCode::BadInput,
            QObject::tr("%1 cannot name a graph. Use up to 64 of the letters A to Z, digits, hyphens and underscores.")
                .arg(inQuotes(name))};
    SKEIN_LET(taken, names());
    if ((taken << "default").contains(name, Qt::CaseInsensitive))
        return Error{ErrorCode::AlreadyExists, QObject::tr("There is a graph called %1 already.").arg(inQuotes(name)),
                     m_root};
    return {};
}

Status NamedGraphs::create(const QString& name) const
{
    SKEIN_TRY(checkFree(name));
    SKEIN_TRY(Store::create(pathOf(name), {.device = m_device, .format = "crystal"}));
    return {};
}

Status NamedGraphs::publishAndMove(const QString& name, const QString& target) const
{
    SKEIN_LET(known, names());
    if (!known.contains(name))
        return Error{ErrorCode::NotFound, QObject::tr("There is no graph called %1.").arg(inQuotes(name)), m_root};
    SKEIN_LET(store, Store::open(pathOf(name), {.device = m_device, .salvages = true}));
    SKEIN_TRY(store->publish({}));
    FileSystem& files = *m_device.files;
    SKEIN_TRY(files.makePath(parentOf(target)));
    SKEIN_TRY(files.rename(pathOf(name), target, false));
    SKEIN_TRY(files.syncDirectory(parentOf(target)));
    return files.syncDirectory(m_root + "/graphs");
}

Status NamedGraphs::rename(const QString& name, const QString& newName) const
{
    SKEIN_TRY(checkFree(newName));
    return publishAndMove(name, pathOf(newName));
}

Result<QString> NamedGraphs::remove(const QString& name) const
{
    const QString bin =
        m_root + "/deleted-graphs/" + name + u'-' + toQString(formatTimestamp(m_device.now())).left(23).remove(u':');
    SKEIN_TRY(publishAndMove(name, bin));
    return bin;
}

} // namespace skein::crystal
