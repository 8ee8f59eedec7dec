#pragma once

#include "storage/fileset/file_survey.h"
#include "storage/fileset/kept_history.h"
#include "storage/rivals.h"
#include "sync/change_hint.h"

namespace skein {

/// A store of any format that keeps only its present graph. Edits go to the history in app data, and from there to
/// the files. docs/crystal-and-mgraphdb.md describes it.
class FileSetStore : public Store, public Rivals {
public:
    static Result<std::unique_ptr<Store>> open(std::unique_ptr<FileSet> format, const OpenOptions& options,
                                               ProgressSpan progress);

    FileSetStore(std::unique_ptr<FileSet> format, StoreInfo info);

    CrystalDirectory* crystal() override { return m_format->crystal(); }
    Rivals* rivals() override { return this; }
    StoreInfo info() const override { return m_info; }
    SnapshotPtr snapshot() const override;
    std::vector<Notice> notices() const override;
    std::vector<Name> ownWriters() const override { return {m_history.writer()}; }
    QString whyReadOnly() const override;
    Result<QStringList> formatOnlyData() override;

    Result<Commit> commit(const Edit& edit, Name author, ProgressSpan progress) override;
    bool hasUnpublished() const override;
    Status publish(ProgressSpan progress) override;
    Status refresh(ProgressSpan progress) override;
    bool mayHaveChanged() override;
    Status download(ProgressSpan progress) override;
    void keepSeen(size_t mostVersions) override;
    // No file is any one device's, so a loss is another program's change, or shows as a rival.
    Status restoreOwnWork() override { return {}; }
    Status putBackMissing() override { return {}; }

    Result<std::vector<Notice>> check(ProgressSpan progress) override;
    Result<Repair> repair(const std::vector<Notice>& findings, Name author) override;
    Status swapBackup(const QString&) override { return {}; }
    Status checkCompactable() override;
    Status compact(ProgressSpan progress) override;
    Status purge(const Erasures& erasures, ProgressSpan progress) override;

    QStringList rivalNames() const override;
    Result<SnapshotPtr> graphOfRival(const QString& rival) override;
    Status mergeRivals(ProgressSpan progress) override;
    Status adoptRival(const QString& rival) override;

private:
    /// What the last look at the directory found.
    struct Outlook {
        FileSurvey survey = {};
        FileSource source = {};
        FileMarks filedMarks = {};          // the history's, at that time
        std::vector<Notice> notices = {};   // of a sound reading
        std::vector<Notice> obstacles = {}; // to editing, besides conflict copies and cloud-only files
        std::optional<Error> fault = {};    // why the files were not taken in
    };
    enum class Look { IfChanged, Thorough };

    // These need m_passMutex.
    Status look(Look depth, ProgressSpan progress);
    Status lookOnce(Look depth, ProgressSpan progress);
    Result<std::vector<Notice>> takeIn(const Outlook& outlook, const FiledGraph& filed, Look depth,
                                       ProgressSpan progress);
    Status noteFault(Outlook& outlook, const Error& fault, Look depth);
    /// Runs `write` on files that were just looked at, and again if another program got in between.
    Status whileLocked(const std::function<Status()>& write);
    Status writeFiles(bool isAfresh, ProgressSpan progress);

    Result<SnapshotPtr> readRival(const QString& rival);

    Result<Commit> record(const Edit& edit, Name author);
    /// Needs a session.
    SnapshotPtr show();
    /// Keeps other devices' Skein out of a directory that both can reach, where the system allows.
    std::unique_ptr<FileLock> lockDirectory() const;
    Status settleRivals(const QStringList& rivals, bool adopts, ProgressSpan progress);
    Status writeAfresh(ProgressSpan progress);
    Status rewriteHistory(const std::function<Status()>& rewrite, ProgressSpan progress);

    std::unique_ptr<FileSet> m_format;
    const StoreInfo m_info;
    KeptHistory m_history;
    std::optional<Notice> m_appDataNotice;

    std::mutex m_passMutex;
    MarkCache m_marks;
    bool m_fetches = false;
    bool m_holdsDirectory = false;
    std::mutex m_hintMutex;
    sync::ChangeHint m_hint;

    mutable std::mutex m_stateMutex; // for reading these without m_passMutex or a session
    Outlook m_outlook;
    SnapshotPtr m_snapshot;
    bool m_hasWaiting = false;
};

} // namespace skein
