// Checking and repairing a folder store.

#include "storage/dangling_edges.h"
#include "storage/folder/folder_check.h"
#include "storage/folder/folder_store.h"
#include "storage/wording.h"

namespace skein {
namespace {

constexpr std::string_view backupHeading = "skein-backup-1";

/// A backup is a list of paths, and under each one's number the bytes that are not in the folder at the moment.
Result<QString> stageBackup(FileSystem& files, const QString& appData,
                            const std::map<QString, std::optional<std::string>>& contents, Micros now)
{
    const QString name = toQString(formatTimestamp(now)).left(10) + u'-' + toQString(toHex(randomNumber()));
    const QString directory = appData + "/backups/" + name;
    SKEIN_TRY(files.makeDirectories(appData, "backups/" + name, true));
    std::string list(backupHeading);
    int number = 0;
    for (const auto& [path, bytes] : contents) {
        list += '\n' + path.toStdString();
        if (++number; bytes)
            SKEIN_TRY(files.writeWhole(directory + u'/' + QString::number(number), *bytes, false));
    }
    SKEIN_TRY(files.writeWhole(directory + "/paths", list, false));
    return name;
}

Status swapFiles(FileSystem& files, const QString& inFolder, const QString& inBackup)
{
    const QString leaving = inBackup + ".leaving";
    const bool wasInFolder = files.exists(inFolder);
    if (wasInFolder) {
        SKEIN_LET(bytes, files.readAll(inFolder, SIZE_MAX));
        SKEIN_TRY(files.writeWhole(leaving, bytes, true));
    }
    if (files.exists(inBackup)) {
        SKEIN_LET(bytes, files.readAll(inBackup, SIZE_MAX));
        SKEIN_TRY(files.makePath(parentOf(inFolder)));
        SKEIN_TRY(files.writeWhole(inFolder, bytes, true));
    } else {
        SKEIN_TRY(files.remove(inFolder));
    }
    return wasInFolder ? files.rename(leaving, inBackup, true) : files.remove(inBackup);
}

} // namespace

Result<FolderFindings> FolderStore::runCheck(ProgressSpan progress)
{
    SKEIN_TRY(refresh(progress.part(0, 0.3)));
    const std::lock_guard lock(m_folderMutex);
    const SnapshotPtr graph = snapshot();
    return checkFolder({*m_device.files, m_root, info().formatVersion, m_loader, *graph, ownWriters(), m_device.now()},
                       notices(), progress.part(0.3, 1));
}

Result<std::vector<Notice>> FolderStore::check(ProgressSpan progress)
{
    SKEIN_LET(done, runCheck(progress));
    return done.findings;
}

Result<Repair> FolderStore::repair(const std::vector<Notice>& findings, Name author)
{
    SKEIN_TRY(openJournal());
    SKEIN_LET(now, runCheck({}));
    bool deletesEdges = false;
    for (const Notice& finding : now.findings) {
        const bool wasShown = std::any_of(findings.begin(), findings.end(),
                                          [&](const Notice& shown) { return shown.repair == finding.repair; });
        if (!finding.repair.isEmpty() && !wasShown)
            return Error{ErrorCode::Contested,
                         QObject::tr("The folder has changed since it was checked. Run the doctor again.")};
        deletesEdges |= finding.code == NoticeCode::DanglingEdges && !finding.repair.isEmpty();
    }

    Repair done;
    SKEIN_TRY(restoreOwnWork());
    if (!now.repairedFiles.empty()) {
        SKEIN_LET(backup, stageBackup(*m_device.files, info().appDataPath, now.repairedFiles, m_device.now()));
        SKEIN_TRY(swapBackup(done.backup = backup));
    }
    if (!deletesEdges)
        return done;
    SKEIN_LET(deleted, commit(deleteDanglingEdges, author, {}));
    if (!deleted.written.isEmpty())
        done.stamp = deleted.stamp;
    return done;
}

Status FolderStore::swapBackup(const QString& backup)
{
    SKEIN_TRY(refresh({}));
    FileSystem& files = *m_device.files;
    const QString directory = info().appDataPath + "/backups/" + backup;
    SKEIN_LET(lock, files.lock(info().appDataPath + "/publish.lock", true));
    Q_UNUSED(lock);
    SKEIN_LET(list, files.readAll(directory + "/paths", SIZE_MAX));
    const QStringList paths = toQString(list).split(u'\n');
    if (paths.first() != toQString(backupHeading))
        return Error{ErrorCode::Unsupported, QObject::tr("This backup is damaged, or a newer Skein made it."),
                     directory};
    for (qsizetype number = 1; number < paths.size(); ++number)
        SKEIN_TRY(swapFiles(files, m_root + u'/' + paths[number], directory + u'/' + QString::number(number)));
    return {};
}

} // namespace skein
