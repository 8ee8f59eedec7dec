#pragma once

#include "model/job.h"
#include "storage/store.h"

#include <QElapsedTimer>
#include <QTimer>

namespace skein {

/// Everything that touches an open store's own files: publishing our edits in batches, retrying what
/// failed, and taking in what others wrote. One pass at a time, off the UI thread.
class StoreSync : public QObject {
    Q_OBJECT

public:
    StoreSync();
    ~StoreSync() override;

    /// The store that is let go of still gets its last edits published.
    void setStore(std::shared_ptr<Store> store);
    void noteEdit();
    void syncNow();

    bool isPublishing() const { return m_job.isRunning() && m_publishing; }
    double fraction() const { return m_job.fraction(); }
    const std::optional<Error>& publishFailure() const { return m_publishFailure; }
    const std::optional<Error>& readFailure() const { return m_readFailure; }

signals:
    void passEnded();

private:
    void startPass(bool mayPublish);

    std::shared_ptr<Store> m_store;
    Job m_job;
    QTimer m_timer;
    QElapsedTimer m_sinceLastEdit;
    QElapsedTimer m_sinceFirstEdit;
    bool m_publishing = false;
    bool m_wantsAnotherPass = false;
    std::optional<Error> m_publishFailure;
    std::optional<Error> m_readFailure;
};

} // namespace skein
