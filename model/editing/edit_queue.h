#pragma once

#include "model/job.h"
#include "storage/store.h"

#include <QTimer>

#include <deque>

namespace skein {

/// Writes edits one after another, off the UI thread. An edit that the disk refuses is kept and retried.
class EditQueue : public QObject {
    Q_OBJECT

public:
    struct Entry {
        QString name;
        /// On another thread; it may be called again after a failure.
        std::function<Result<Commit>(ProgressSpan)> write;
        /// On the UI thread, once: with the commit, or with the reason that there will be none.
        std::function<void(const Result<Commit>&)> done;
    };

    EditQueue();

    void add(Entry entry);
    /// Stops the edit being written, if it has not yet been saved.
    void interrupt() { m_job.interrupt(); }
    void discardAll();
    /// While held, edits wait.
    void setHeld(bool held);

    bool isEmpty() const { return m_entries.empty(); }
    QString currentName() const { return isEmpty() ? QString() : m_entries.front().name; }
    double fraction() const { return m_job.fraction(); }
    /// Why the first edit is still waiting.
    const std::optional<Error>& failure() const { return m_failure; }

signals:
    void stateChanged();

private:
    void writeNext();

    std::deque<Entry> m_entries;
    std::optional<Error> m_failure;
    bool m_isHeld = false;
    QTimer m_retry;
    Job m_job;
};

} // namespace skein
