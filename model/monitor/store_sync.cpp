#include "model/monitor/store_sync.h"

namespace skein {

namespace {

constexpr int tickMs = 250;
// A burst of edits becomes one file, but colleagues never wait long.
constexpr qint64 quietMs = 1500;
constexpr qint64 longestBatchMs = 10'000;
constexpr qint64 shortestListingIntervalMs = 700;
constexpr qint64 longestListingIntervalMs = 30'000;
constexpr qint64 restPerListing = 300; // times as long as it took, so that it costs a third of a percent
constexpr qint64 silenceMs = 4000;
// Some clients delete a file just before they put its new version in place.
constexpr qint64 lossConfirmedMs = 1000;

std::optional<Error> failureOf(const Status& status)
{
    return status ? std::nullopt : std::optional(status.error());
}

} // namespace

StoreSync::StoreSync()
{
    m_timer.setInterval(tickMs);
    connect(&m_timer, &QTimer::timeout, this, &StoreSync::tick);
}

StoreSync::~StoreSync()
{
    setStore({});
}

void StoreSync::setStore(std::shared_ptr<Store> store)
{
    m_job.cancel();
    m_keepingJob.cancel();
    m_timer.stop();
    if (m_store) {
        Job::detach([closed = std::move(m_store)] {
            std::ignore = closed->publish({});
            closed->keepSeen(SIZE_MAX);
        });
    }
    m_store = std::move(store);
    m_publishFailure.reset();
    m_readFailure.reset();
    m_wantsDownload = false;
    m_sinceFirstEdit.invalidate();
    m_sinceLoss.invalidate();
    m_listingIntervalMs = shortestListingIntervalMs;
    if (m_store) {
        m_timer.start();
        syncNow();
    }
}

void StoreSync::noteEdit()
{
    m_sinceLastEdit.start();
    if (!m_sinceFirstEdit.isValid())
        m_sinceFirstEdit.start();
}

void StoreSync::syncNow()
{
    m_isHurried = true;
    tick();
}

void StoreSync::download()
{
    m_wantsDownload = true;
    syncNow();
    emit passEnded();
}

void StoreSync::stopDownloading()
{
    m_wantsDownload = false;
    if (m_pass.downloads)
        m_job.interrupt();
}

void StoreSync::tick()
{
    if (!m_store || m_keepingJob.isRunning())
        return;
    if (m_job.isRunning()) {
        if (std::exchange(m_lastFraction, m_job.fraction()) != m_job.fraction())
            m_sinceProgress.start();
        if (m_sinceProgress.hasExpired(silenceMs) && !m_readFailure && !m_pass.downloads) {
            m_readFailure = Error{ErrorCode::Io, tr("It does not answer."), m_store->info().path};
            emit passEnded();
        }
        return;
    }
    const bool isHurried = std::exchange(m_isHurried, false);
    const bool isDue = isHurried || m_sinceListing.hasExpired(m_readFailure || m_publishFailure || m_sinceLoss.isValid()
                                                                  ? shortestListingIntervalMs
                                                                  : m_listingIntervalMs);
    m_hadUnpublished = m_store->hasUnpublished();
    const bool batchIsReady = m_sinceFirstEdit.isValid() ? isHurried || m_sinceLastEdit.hasExpired(quietMs) ||
                                                               m_sinceFirstEdit.hasExpired(longestBatchMs)
                                                         : isDue;
    if (batchIsReady)
        m_sinceFirstEdit.invalidate();
    m_pass = {batchIsReady, isDue || batchIsReady, m_sinceLoss.isValid() && m_sinceLoss.hasExpired(lossConfirmedMs),
              std::exchange(m_wantsDownload, false)};
    m_sinceProgress.start();
    m_job.run([store = m_store, pass = m_pass](ProgressSpan progress) { return carryOut(*store, pass, progress); },
              [this](const Outcome& outcome) { finish(outcome); });
}

StoreSync::Outcome StoreSync::carryOut(Store& store, const Pass& pass, ProgressSpan progress)
{
    Outcome outcome;
    if (pass.publishes)
        outcome.written = store.publish(progress);
    outcome.hasListed = store.mayHaveChanged() || pass.lists;
    if (!outcome.hasListed)
        return outcome;
    const SnapshotPtr before = store.snapshot();
    QElapsedTimer timer;
    timer.start();
    outcome.read = pass.downloads ? store.download(progress) : store.refresh(progress);
    outcome.idleMs = store.snapshot() == before ? timer.elapsed() : -1;
    if (pass.restores && outcome.written && outcome.read)
        outcome.written = store.restoreOwnWork();
    const std::vector<Notice> notices = store.notices();
    outcome.hasLostFiles =
        std::any_of(notices.begin(), notices.end(), [](const Notice& notice) { return !notice.repair.isEmpty(); });
    return outcome;
}

void StoreSync::finish(const Outcome& outcome)
{
    if (!outcome.hasListed) {
        m_isHurried |= m_readFailure.has_value();
        return;
    }
    m_sinceListing.start();
    if (outcome.idleMs >= 0)
        m_listingIntervalMs =
            std::clamp(outcome.idleMs * restPerListing, shortestListingIntervalMs, longestListingIntervalMs);
    if (!outcome.hasLostFiles)
        m_sinceLoss.invalidate();
    else if (!m_sinceLoss.isValid())
        m_sinceLoss.start();
    if (m_pass.publishes || m_pass.restores)
        m_publishFailure = failureOf(outcome.written);
    m_readFailure =
        !outcome.read && outcome.read.error().code == ErrorCode::Cancelled ? std::nullopt : failureOf(outcome.read);
    m_keepingJob.run(
        [store = m_store](ProgressSpan) {
            store->keepSeen(SIZE_MAX);
            return true;
        },
        [this](bool) {
            if (m_isHurried)
                tick();
        });
    emit passEnded();
}

} // namespace skein
