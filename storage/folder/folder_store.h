#pragma once

#include "storage/folder/folder_loader.h"
#include "storage/folder/publisher.h"
#include "storage/store.h"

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
    Result<Commit> commit(const Edit& edit, Name author, ProgressSpan progress) override;
    bool hasUnpublished() const override { return m_hasUnpublished; }
    Status publish(ProgressSpan progress) override;
    Status restoreOwnWork() override;
    Status refresh(ProgressSpan progress) override;

private:
    Status attachAppData(const OpenOptions& options);
    /// Opens the journal and merges what other processes added to it.
    Result<Journal::Session> openJournal();
    void mergeParts(std::span<const JournalPart> parts);
    Status compareWithJournal(const std::map<QString, std::vector<Piece>>& published, std::vector<Notice>& notices);
    Status runPublisher(const std::function<Status(Publisher&)>& step);
    void addLastingNotice(const Notice& notice);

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
    QSet<QString> m_lostAndMerged;
    SnapshotPtr m_danglingCheckedAt;
    std::vector<Notice> m_danglingNotices;

    mutable std::mutex m_stateMutex;
    StoreInfo m_info;
    QString m_spoiltWriter; // an id that somebody else is writing under too
    std::vector<Notice> m_notices;
    std::vector<Notice> m_lastingNotices;
};

} // namespace skein
