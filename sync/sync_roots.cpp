#include "sync/sync_roots.h"

#include "sync/placeholders.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QStandardPaths>

namespace skein::sync {
namespace {

QByteArray smallFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(1 << 20) : QByteArray();
}

bool isWithin(const QString& path, const QString& root)
{
    return !root.isEmpty() && (path + u'/').startsWith(root.endsWith(u'/') ? root : root + u'/');
}

/// The folders that clients' own settings name, with the client of each.
QList<std::pair<QString, QString>> configuredRoots()
{
    const QString home = QDir::homePath();
    QList<std::pair<QString, QString>> roots = {{qEnvironmentVariable("OneDrive"), "OneDrive"},
                                                {qEnvironmentVariable("OneDriveCommercial"), "OneDrive"},
                                                {home + "/Library/Mobile Documents", "iCloud Drive"}};
    for (const QString& place : {home + "/.dropbox", qEnvironmentVariable("APPDATA") + "/Dropbox",
                                 qEnvironmentVariable("LOCALAPPDATA") + "/Dropbox"}) {
        const QJsonObject accounts = QJsonDocument::fromJson(smallFile(place + "/info.json")).object();
        for (const auto& account : accounts)
            roots.append({account.toObject().value("path").toString(), "Dropbox"});
    }
    if (const QString settings = home + "/.config/onedrive"; QFileInfo::exists(settings)) {
        const QRegularExpression line(R"re(^sync_dir\s*=\s*"(.*)")re", QRegularExpression::MultilineOption);
        const QString folder = line.match(QString::fromUtf8(smallFile(settings + "/config"))).captured(1);
        roots.append({folder.isEmpty()          ? home + "/OneDrive"
                      : folder.startsWith(u'~') ? home + folder.mid(1)
                                                : folder,
                      "OneDrive"});
    }
    return roots;
}

/// bisync marks no folder, but names its listings after both sides.
bool isBisyncRoot(QString folder)
{
    const QDir listings(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/rclone/bisync");
    const QString side = folder.replace(QRegularExpression(R"([\s\\/:?*])"), "_").mid(folder.startsWith(u'_') ? 1 : 0);
    const QStringList names = listings.entryList({"*.path1.lst"});
    return std::any_of(names.begin(), names.end(),
                       [&](const QString& name) { return name.chopped(10).split("..").contains(side); });
}

} // namespace

QString remoteMountOf(const QString& path)
{
    return remoteMountOf(path, smallFile("/proc/self/mountinfo"));
}

QString remoteMountOf(const QString& path, const QByteArray& mountInfo)
{
    QString longest;
    QString type;
    for (const QString& line : QString::fromUtf8(mountInfo).split(u'\n')) {
        const QString point = line.section(u' ', 4, 4).replace("\\040", " ");
        if (point.size() >= longest.size() && isWithin(path, point)) {
            longest = point;
            type = line.section(" - ", 1).section(u' ', 0, 0);
        }
    }
    const QStringList remote = {"fuse.rclone", "fuse.onedriver",  "fuse.google-drive-ocamlfuse",
                                "fuse.sshfs",  "fuse.gvfsd-fuse", "fuse.s3fs"};
    return remote.contains(type) ? type.mid(5) : QString();
}

QStringList clientsOf(const QString& path)
{
    QStringList clients{cloudProviderOf(path)};
    if (const QString mount = remoteMountOf(path); !mount.isEmpty())
        clients << mount + " mount";
    for (const auto& [root, client] : configuredRoots()) {
        if (isWithin(path, QDir::fromNativeSeparators(root)))
            clients << client;
    }
    for (QDir folder(path); !folder.isRoot();) {
        if (folder.exists(".stfolder"))
            clients << "Syncthing";
        if (folder.exists(".tmp.drivedownload"))
            clients << "Google Drive";
        if (!folder.entryList({".sync_*.db", "._sync_*.db"}, QDir::Files | QDir::Hidden, QDir::NoSort).isEmpty())
            clients << "Nextcloud";
        if (isBisyncRoot(folder.path()))
            clients << "rclone bisync";
        if (!folder.cdUp())
            break;
    }
    clients.removeAll(QString());
    clients.removeDuplicates();
    return clients;
}

} // namespace skein::sync
