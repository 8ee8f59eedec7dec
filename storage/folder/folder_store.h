#pragma once

#include "storage/folder/folder_check.h"
#include "storage/folder/folder_loader.h"
#include "storage/folder/folds.h"
#include "storage/folder/publisher.h"
#include "storage/folder/vault.h"
#include "storage/store.h"
#include "sync/change_hint.h"

namespace skein {

/// A graph-ted-db folder. docs/folders.md describes what it reads and writes.
class FolderStore : public Store {
public:
    static Result<std::unique_ptr<Store>> open(const QString& path, const OpenOptions& options, ProgressSpan progress);
    static Status create(const QString& root, const CreateOptions& options);

    FolderStore(Device device, const QString& root, const Manifest& manifest);

    StoreInfo info() const override;
    SnapshotPtr snapshot() const override { return m_graph.snapshot(); }
    std::vector<Notice> notices() const override;
    std::vector<Name> ownWriters() const override;
    Frontier frontier(const Snapshot& graph) const override;
    Result<Commit> commit(const Edit& edit, Name author, ProgressSpan progress) override;
    bool hasUnpublished() const override { return m_hasUnpublished; }
    Status publish(ProgressSpan progress) override;
    Status restoreOwnWork() override;
    Status refresh(ProgressSpan progress) override;
    bool mayHaveChanged() override;
    Status download(ProgressSpan progress) override;
    void keepSeen(size_t mostVersions) override;
    Status putBackMissing() override;

    Result<std::vector<Notice>> check(ProgressSpan progress) override;
    Result<Repair> repair(const std::vector<Notice>& findings, Name author) override;
    Status swapBackup(const QString& backup) override;
    Status checkCompactable() override;
    Status compact(ProgressSpan progress) override;
    Status purge(const Erasures& erasures, ProgressSpan progress) override;

private:
    Status attachAppData(const OpenOptions& options);
    /// Opens the journal and merges what other processes added to it.
    Result<Journal::Session> openJournal();
    void mergeParts(std::span<const JournalPart> parts);
    /// Returns the files in the folder that are as this device wrote them.
    Result<QSet<QString>> compareWithJournal(const std::map<QString, std::vector<Piece>>& published,
                                             std::vector<Notice>& notices);
    void followWithVault(const QSet<QString>& ownFiles, bool hasChanged);
    std::vector<Notice> vaultNotices(const Snapshot& graph) const;
    Status rewriteOwnWork(const RecordRewrite& change, const Erasures& erasures, bool mergesFiles,
                          ProgressSpan progress);
    Result<FolderFindings> runCheck(ProgressSpan progress);
    Status runPublisher(const std::function<Status(Publisher&)>& step);
    void addLastingNotice(const Notice& notice);
    void noteVaultOutcome(const Status& outcome);

    const Device m_device;
    const QString m_root;
    const QString m_storeId;
    SharedGraph m_graph;

    // Set while opening. Without a journal the store can be read but not edited.
    std::unique_ptr<Journal> m_journal;
    std::optional<Error> m_journalFailure;
    std::optional<size_t> m_partsMerged; // guarded by the journal's session
    std::atomic<bool> m_hasUnpublished = false;
    std::atomic<bool> m_hasLostFiles = false;

    std::mutex m_folderMutex;
    FolderLoader m_loader;
    std::unique_ptr<Vault> m_vault;
    FoldRecords m_folds;
    sync::ChangeHint m_hint;
    QSet<QString> m_lostAndMerged;
    QSet<QString> m_damaged;
    SnapshotPtr m_danglingCheckedAt;
    std::vector<Notice> m_danglingNotices;

    mutable std::mutex m_stateMutex;
    StoreInfo m_info;
    QString m_spoiltWriter; // an id that somebody else is writing under too
    std::vector<Notice> m_notices;
    std::vector<Notice> m_lastingNotices;
    std::optional<Notice> m_vaultProblem;
    std::vector<Name> m_ownWriters;
    std::vector<Frontier::Batch> m_batches;
};

} // namespace skein
