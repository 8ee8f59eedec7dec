// What a folder store does to its past: keeping others' versions, and erasing or compacting its own.

#include "storage/device/app_data_upkeep.h"
#include "storage/folder/folder_store.h"
#include "storage/folder/transaction_encoder.h"
#include "storage/wording.h"

namespace skein {

void FolderStore::noteVaultOutcome(const Status& outcome)
{
    const std::lock_guard lock(m_stateMutex);
    if (!outcome)
        m_vaultProblem = {
            NoticeCode::AppData,
            QObject::tr("This device's copy of colleagues' history is not whole. %1").arg(outcome.error().text())};
}

void FolderStore::followWithVault(const QSet<QString>& ownFiles, bool hasChanged)
{
    if (!hasChanged)
        return;
    m_vault->follow(m_loader, [&](const RecordFile& file) { return ownFiles.contains(file.path); });
    noteVaultOutcome(m_vault->recall());
}

std::vector<Notice> FolderStore::vaultNotices(const Snapshot& graph) const
{
    std::vector<Notice> notices;
    for (const auto& [path, versions] : m_vault ? m_vault->missing(graph) : std::map<QString, VersionSet>()) {
        if (m_folds.isReplaced(path))
            continue;
        notices.push_back(
            {NoticeCode::Missing,
             counted(
                 versions.size(),
                 QObject::tr("This file has gone or shrunk. Its %1 lost record is shown as this device last saw it."),
                 QObject::tr(
                     "This file has gone or shrunk. Its %1 lost records are shown as this device last saw them.")),
             path});
        notices.back().isKeptHere = true;
    }
    return notices;
}

void FolderStore::keepSeen(size_t mostVersions)
{
    const std::lock_guard lock(m_folderMutex);
    // What this store has in memory may have been erased from the disk since.
    if (m_vault && openJournal())
        noteVaultOutcome(m_vault->keep(mostVersions));
}

Status FolderStore::putBackMissing()
{
    SKEIN_TRY(refresh({}));
    {
        const std::lock_guard lock(m_folderMutex);
        SKEIN_LET(session, openJournal());
        const SnapshotPtr graph = m_graph.publish();
        QStringList madeGood;
        for (const RecordFile& file : m_loader.scan().files) {
            if (file.name.sequence > 0 && m_vault->hasShrunk(file) && !m_folds.isMadeGood(file.path))
                madeGood << file.path;
        }
        const VersionSet versions = m_vault->toPutBack(*graph);
        SKEIN_TRY(encodeVersions(*graph, versions, [&session = session](const std::vector<EncodedPart>& parts) {
            return session.addTransaction(parts);
        }));
        SKEIN_TRY(session.noteMadeGood(madeGood));
    }
    {
        // Unlike other files of ours these are read back, so that they count as holding the versions.
        const std::lock_guard lock(m_folderMutex);
        SKEIN_TRY(Publisher(m_device, info(), m_storeId, *m_journal).publishPending({}));
    }
    return refresh({});
}

Status FolderStore::checkCompactable()
{
    SKEIN_TRY(refresh({}));
    const std::vector<Notice> all = notices();
    const std::lock_guard lock(m_folderMutex);
    SKEIN_LET(session, openJournal());
    for (const RecordFile& file : m_loader.scan().files) {
        const auto planned = session.state().planned.find(file.path);
        if (planned == session.state().planned.end() || file.status.size > planned->second.end) {
            return Error{
                ErrorCode::Unsupported,
                QObject::tr("The graph is shared: %1 is another writer's file or a conflict copy. Archive it and "
                            "continue in a fresh folder instead.")
                    .arg(file.path)};
        }
    }
    if (!isComplete(all))
        return Error{ErrorCode::Unsupported, QObject::tr("Part of the graph is missing or still arriving.")};
    return {};
}

Status FolderStore::compact(ProgressSpan progress)
{
    SKEIN_TRY(checkCompactable());
    const RecordRewrite keepWinners = [graph = snapshot()](Record& record) {
        const ElementRef element = graph->find(record.change.kind, record.change.id);
        const Index winner = graph->winner(element);
        const Stamp latest = winner == noIndex ? Stamp() : graph->stamp(graph->table(element.kind).versions[winner]);
        if (record.stamp() < latest || (record.stamp() == latest && !record.change.deleted && !graph->isLive(element)))
            return Rewriting::Drop;
        // What is left of a transaction would look as if the rest were still to come.
        record.origin.transaction = 0;
        record.replaces.reset();
        return Rewriting::Changed;
    };
    return rewriteOwnWork(keepWinners, {}, true, progress);
}

Status FolderStore::purge(const Erasures& erasures, ProgressSpan progress)
{
    return rewriteOwnWork([&](Record& record) { return erasures.apply(record) ? Rewriting::Changed : Rewriting::Keep; },
                          erasures, false, progress);
}

Status FolderStore::rewriteOwnWork(const RecordRewrite& change, const Erasures& erasures, bool mergesFiles,
                                   ProgressSpan progress)
{
    SKEIN_TRY(openJournal());
    SKEIN_TRY(publish({}));
    SKEIN_TRY(restoreOwnWork());
    const std::lock_guard lock(m_folderMutex);
    FileSystem& files = *m_device.files;
    const StoreInfo store = info();
    SKEIN_TRY(Publisher(m_device, store, m_storeId, *m_journal).deleteRetiredFiles());
    // The journal goes last, since until then an interrupted erasure still shows as not done.
    SKEIN_TRY(m_vault->rewrite(change));
    SKEIN_TRY(removeSpareCopies(files, store.appDataPath));
    {
        SKEIN_LET(session, openJournal());
        SKEIN_TRY(session.rewrite(change, erasures, mergesFiles, progress.part(0, 0.6)));
    }
    Journal rewritten(files, store.appDataPath);
    return Publisher(m_device, store, m_storeId, rewritten).publishPending(progress.part(0.6, 1));
}

} // namespace skein
