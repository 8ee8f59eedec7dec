#include "model/editing/edit_queue.h"

namespace skein {

EditQueue::EditQueue()
{
    m_retry.setSingleShot(true);
    m_retry.setInterval(1000);
    connect(&m_retry, &QTimer::timeout, this, &EditQueue::writeNext);
}

void EditQueue::add(Entry entry)
{
    m_entries.push_back(std::move(entry));
    writeNext();
    emit stateChanged();
}

void EditQueue::discardAll()
{
    m_job.cancel();
    m_entries.clear();
    m_failure.reset();
    emit stateChanged();
}

void EditQueue::setHeld(bool held)
{
    m_isHeld = held;
    writeNext();
}

void EditQueue::writeNext()
{
    if (isEmpty() || m_isHeld || m_job.isRunning())
        return;
    m_job.run(m_entries.front().write, [this](Result<Commit> outcome) {
        if (!outcome && outcome.error().code == ErrorCode::Io) {
            m_failure = outcome.error();
            m_retry.start();
        } else {
            m_failure.reset();
            Entry entry = std::move(m_entries.front());
            m_entries.pop_front();
            entry.done(outcome);
            if (outcome)
                releaseInBackground(std::pair(std::move(*outcome), std::move(entry.write)));
            writeNext();
        }
        emit stateChanged();
    });
}

} // namespace skein
