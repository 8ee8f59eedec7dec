#pragma once

#include "storage/fact_file.h"
#include "storage/fgraph/store/fact_loader.h"
#include "storage/fgraph/store/view_log.h"
#include "storage/fgraph/store/working_copy.h"
#include "storage/rivals.h"
#include "sync/change_hint.h"

#include <QTemporaryDir>
#include <mutex>

namespace skein::fgraph {

/// An fgraph file as a graph. docs/fgraph-stores.md describes it.
class FactStore : public Store, public FactFile, public Rivals {
public:
    /// Whether the path is a SQLite file, or is named as an fgraph one.
    static bool suits(FileSystem& files, const QString& path);
    static Result<std::unique_ptr<Store>> open(const QString& path, const OpenOptions& options, ProgressSpan progress);

    FactStore(Device device, StoreInfo info);

    FactFile* facts() override { return this; }
    Rivals* rivals() override { return this; }
    StoreInfo info() const override;
    SnapshotPtr snapshot() const override;
    std::vector<Notice> notices() const override;
    std::vector<Name> ownWriters() const override;
    QString whyReadOnly() const override;

    Result<Commit> commit(const Edit& edit, Name author, ProgressSpan progress) override;
    bool hasUnpublished() const override;
    Status publish(ProgressSpan progress) override;
    Status refresh(ProgressSpan progress) override;
    bool mayHaveChanged() override;
    void keepSeen(size_t mostVersions) override;

    // The file travels whole, so nothing of it is ever fetched, lost or put back in part.
    Status restoreOwnWork() override { return {}; }
    Status download(ProgressSpan progress) override { return refresh(progress); }
    Status putBackMissing() override { return {}; }

    Result<std::vector<Notice>> check(ProgressSpan progress) override;
    Result<Repair> repair(const std::vector<Notice>& findings, Name author) override;
    Status swapBackup(const QString&) override { return {}; }
    Status checkCompactable() override;
    Status compact(ProgressSpan) override { return checkCompactable(); }
    Status purge(const Erasures& erasures, ProgressSpan progress) override;

    Status read(const std::function<void(const View&)>& look, ProgressSpan progress) override;
    bool worksInPlace() const override;
    Status setWorksInPlace(bool inPlace) override;
    QStringList rivalNames() const override;
    Result<SnapshotPtr> graphOfRival(const QString& rival) override;
    Status mergeRivals(ProgressSpan progress) override;
    Status adoptRival(const QString& rival) override;
    Status excise(const PerKind<std::vector<Uuid>>& ids) override;

private:
    static Result<std::unique_ptr<FactStore>> openIn(const QString& directory, const QString& path,
                                                     const Device& device, ProgressSpan progress);
    /// Read-only, through a copy that lasts as long as the store does.
    static Result<std::unique_ptr<FactStore>> openWithoutAppData(const QString& path, const Device& device,
                                                                 const Error& cause, ProgressSpan progress);
    /// Goes on from whatever is sound in the directory.
    static Result<std::unique_ptr<FactStore>> openMending(const QString& directory, const QString& path,
                                                          const Device& device, ProgressSpan progress);

    Status checkWritable() const;
    /// These need a session, which also guards the loader.
    Status load(const WorkingCopy::Session& session, ProgressSpan progress = {});
    Result<FactScan> scan(Database& database) const;
    SnapshotPtr show(const WorkingCopy::State& state);
    /// Changes the file by other means than events.
    Status rewrite(const std::function<void(Database&)>& work);
    Result<WorkingCopy::Rival> rivalNamed(const QString& name) const;

    const Device m_device;
    const StoreInfo m_info;
    WorkingCopy m_copy;
    FactLoader m_loader;
    ViewLog m_views;
    std::mutex m_hintMutex;
    sync::ChangeHint m_hint;
    std::vector<Notice> m_appDataNotices;
    std::unique_ptr<QTemporaryDir> m_standIn; // for app data that cannot be used

    mutable std::mutex m_stateMutex;
    SnapshotPtr m_snapshot;
    WorkingCopy::State m_state;
    std::vector<WorkingCopy::Rival> m_rivals;
    std::optional<Notice> m_problem;
};

} // namespace skein::fgraph
