#include "model/job.h"
#include "storage/parallel.h"

#include <QThreadPool>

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

} // namespace

struct Job::Mailbox {
    std::mutex mutex;
    QObject* receiver = nullptr;
};

Job::Job() : m_mailbox(std::make_shared<Mailbox>())
{
    m_mailbox->receiver = &m_receiver;
}

Job::~Job()
{
    cancel();
    const std::lock_guard lock(m_mailbox->mutex);
    m_mailbox->receiver = nullptr;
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
    detach([this, work = std::move(work), progress = m_progress, mailbox = m_mailbox] {
        Delivery delivery = work(*progress);
        const std::lock_guard lock(mailbox->mutex);
        if (!mailbox->receiver)
            return;
        QMetaObject::invokeMethod(
            mailbox->receiver,
            [this, progress, delivery = std::move(delivery)] {
                if (m_progress != progress)
                    return;
                m_progress.reset();
                delivery();
            },
            Qt::QueuedConnection);
    });
}

void Job::detach(std::function<void()> work)
{
    jobPool().start([work = std::move(work)] {
#ifdef Q_OS_LINUX
        // So that painting never waits for a core. Qt's thread priorities do nothing here.
        constexpr int niceness = 4;
        setpriority(PRIO_PROCESS, id_t(gettid()), niceness);
#endif
        work();
    });
}

bool Job::waitForAll(std::chrono::milliseconds timeout)
{
    return jobPool().waitForDone(int(timeout.count()));
}

} // namespace skein
