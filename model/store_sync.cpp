#include "model/store_sync.h"

namespace skein {
namespace {

constexpr int pollMs = 700;
// A burst of edits becomes one file, but colleagues never wait long.
constexpr qint64 quietMs = 1500;
constexpr qint64 longestBatchMs = 10'000;

std::optional<Error> failureOf(const Status& status)
{
    return status ? std::nullopt : std::optional(status.error());
}

} // namespace

StoreSync::StoreSync()
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        startPass(!m_sinceFirstEdit.isValid() || m_sinceLastEdit.hasExpired(quietMs) ||
                  m_sinceFirstEdit.hasExpired(longestBatchMs));
    });
}

StoreSync::~StoreSync()
{
    setStore({});
}

void StoreSync::setStore(std::shared_ptr<Store> store)
{
    m_job.cancel();
    m_timer.stop();
    if (m_store)
        Job::detach([closed = std::move(m_store)] { std::ignore = closed->publish({}); });
    m_store = std::move(store);
    m_publishFailure = m_readFailure = std::nullopt;
    m_sinceFirstEdit.invalidate();
    syncNow();
}

void StoreSync::noteEdit()
{
    m_sinceLastEdit.start();
    if (!m_sinceFirstEdit.isValid())
        m_sinceFirstEdit.start();
}

void StoreSync::syncNow()
{
    m_wantsAnotherPass = m_job.isRunning();
    startPass(true);
}

void StoreSync::startPass(bool mayPublish)
{
    if (!m_store || m_job.isRunning())
        return;
    m_timer.stop();
    m_publishing = mayPublish && m_store->hasUnpublished();
    if (mayPublish)
        m_sinceFirstEdit.invalidate();
    const auto pass = [store = m_store, mayPublish](ProgressSpan progress) {
        Status written = mayPublish ? store->publish(progress) : Status();
        const Status read = store->refresh(progress);
        if (mayPublish && written && read)
            written = store->restoreOwnWork();
        return std::pair(written, read);
    };
    m_job.run(pass, [this, mayPublish](const std::pair<Status, Status>& outcome) {
        if (mayPublish)
            m_publishFailure = failureOf(outcome.first);
        m_readFailure = failureOf(outcome.second);
        m_timer.start(std::exchange(m_wantsAnotherPass, false) ? 0 : pollMs);
        emit passEnded();
    });
}

} // namespace skein
