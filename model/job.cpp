#include "model/job.h"
#include "storage/parallel.h"

#include <QCoreApplication>
#include <QEvent>
#include <QThreadPool>

#include <condition_variable>
#include <deque>
#include <mutex>

#ifdef Q_OS_LINUX
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace skein {
namespace {

QThreadPool& jobPool()
{
    // Never destroyed, since that would wait for its threads; and roomy, so that stuck ones starve nobody.
    static QThreadPool* pool = [] {

#ifdef __GLIBC__
        // Each arena keeps what it has freed, and by default every thread gets its own.
        mallopt(M_ARENA_MAX, int(workerCount()) + 1);
#endif
        auto* made = new QThreadPool;
        made->setMaxThreadCount(256);
        return made;
    }();
    return *pool;
}

/// Work and results change threads under a std::mutex and never inside Qt's events, so that TSan can follow them.
class Backlog : public QRunnable {
public:
    static Backlog& shared()
    {
        static auto* backlog = new Backlog;
        return *backlog;
    }

    void add(std::function<void()> work)
    {
        {
            const std::lock_guard lock(m_mutex);
            m_waiting.push_back(std::move(work));
            ++m_unfinished;
        }
        jobPool().start(this);
    }

    bool waitUntilDone(std::chrono::milliseconds timeout)
    {
        std::unique_lock lock(m_mutex);
        return m_finished.wait_for(lock, timeout, [this] { return m_unfinished == 0; });
    }

    void run() override
    {
#ifdef Q_OS_LINUX
        // So that painting never waits for a core. Qt's thread priorities do nothing here.
        constexpr int niceness = 4;
        setpriority(PRIO_PROCESS, id_t(gettid()), niceness);
#endif
        takeNext()();
        const std::lock_guard lock(m_mutex);
        if (--m_unfinished == 0)
            m_finished.notify_all();
    }

private:
    Backlog() { setAutoDelete(false); }

    std::function<void()> takeNext()
    {
        const std::lock_guard lock(m_mutex);
        std::function<void()> work = std::move(m_waiting.front());
        m_waiting.pop_front();
        return work;
    }

    std::mutex m_mutex;
    std::condition_variable m_finished;
    std::deque<std::function<void()>> m_waiting;
    size_t m_unfinished = 0;
};

} // namespace

class Job::Doorbell : public QObject {
public:
    explicit Doorbell(std::function<void()> answer) : m_answer(std::move(answer)) {}
    void ring() { QCoreApplication::postEvent(this, new QEvent(QEvent::User)); }

protected:
    void customEvent(QEvent*) override
    {
        const auto answer = m_answer; // which may end the job, and this with it
        answer();
    }

private:
    std::function<void()> m_answer;
};

struct Job::Mailbox {
    std::mutex mutex;
    Doorbell* bell = nullptr;
    std::deque<std::pair<std::shared_ptr<Progress>, Delivery>> arrived;
};

Job::Job() : m_mailbox(std::make_shared<Mailbox>())
{
    m_bell = std::make_unique<Doorbell>([this] {
        std::unique_lock lock(m_mailbox->mutex);
        const auto [progress, delivery] = std::move(m_mailbox->arrived.front());
        m_mailbox->arrived.pop_front();
        lock.unlock();
        if (m_progress != progress)
            return;
        m_progress.reset();
        delivery();
    });
    m_mailbox->bell = m_bell.get();
}

Job::~Job()
{
    cancel();
    const std::lock_guard lock(m_mailbox->mutex);
    m_mailbox->bell = nullptr;
}

void Job::cancel()
{
    interrupt();
    m_progress.reset();
}

void Job::interrupt()
{
    if (m_progress)
        m_progress->cancel();
}

void Job::start(std::function<Delivery(ProgressSpan)> work)
{
    cancel();
    m_progress = std::make_shared<Progress>();
    detach([work = std::move(work), progress = m_progress, mailbox = m_mailbox] {
        Delivery delivery = work(*progress);
        const std::lock_guard lock(mailbox->mutex);
        if (!mailbox->bell)
            return;
        mailbox->arrived.emplace_back(progress, std::move(delivery));
        mailbox->bell->ring();
    });
}

void Job::detach(std::function<void()> work)
{
    Backlog::shared().add(std::move(work));
}

bool Job::waitForAll(std::chrono::milliseconds timeout)
{
    return Backlog::shared().waitUntilDone(timeout);
}

} // namespace skein
