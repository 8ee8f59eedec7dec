#pragma once

#include "model/job.h"
#include "storage/store.h"

#include <QElapsedTimer>
#include <QTimer>

namespace skein {

/// The monitor: everything that touches an open store's own files. It publishes our edits in batches, retries
/// what failed, and takes in what others wrote. One pass at a time, off the UI thread.
class StoreSync : public QObject {
    Q_OBJECT

public:
    StoreSync();
    ~StoreSync() override;

    /// The store that is let go of still gets its last edits published.
    void setStore(std::shared_ptr<Store> store);
    void noteEdit();
    void syncNow();
    /// Fetches the files that are only in the cloud.
    void download();
    void stopDownloading();

    bool isPublishing() const { return m_job.isRunning() && m_pass.publishes && m_hadUnpublished; }
    bool isDownloading() const { return m_wantsDownload || (m_job.isRunning() && m_pass.downloads); }
    double fraction() const { return m_job.fraction(); }
    const std::optional<Error>& publishFailure() const { return m_publishFailure; }
    /// Also while the folder gives no answer at all.
    const std::optional<Error>& readFailure() const { return m_readFailure; }

signals:
    void passEnded();

private:
    struct Pass {
        bool publishes = false;
        bool lists = false; // even without a hint of a change
        bool restores = false;
        bool downloads = false;
    };
    struct Outcome {
        bool hasListed = false;
        Status written;
        Status read;
        qint64 idleMs = -1; // how long listing took, if it found nothing new
        bool hasLostFiles = false;
    };

    static Outcome carryOut(Store& store, const Pass& pass, ProgressSpan progress);
    void tick();
    void finish(const Outcome& outcome);

    std::shared_ptr<Store> m_store;
    Job m_job;
    Job m_keepingJob;
    Pass m_pass;
    QTimer m_timer;
    QElapsedTimer m_sinceLastEdit;
    QElapsedTimer m_sinceFirstEdit;
    QElapsedTimer m_sinceListing;
    QElapsedTimer m_sinceProgress;
    QElapsedTimer m_sinceLoss;
    double m_lastFraction = 0;
    qint64 m_listingIntervalMs = 0;
    bool m_hadUnpublished = false;
    bool m_isHurried = false;
    bool m_wantsDownload = false;
    std::optional<Error> m_publishFailure;
    std::optional<Error> m_readFailure;
};

} // namespace skein
