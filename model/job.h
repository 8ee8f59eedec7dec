#pragma once

#include "storage/progress.h"

#include <QObject>

#include <chrono>
#include <functional>
#include <memory>

namespace skein {

/// Runs work off the UI thread and hands its result back on it. The newest run wins: an earlier one is
/// cancelled and its result dropped, as it is when the Job dies. Nothing ever waits for the work, so a
/// thread stuck on a hung mount is simply left behind. The work must capture values, never `this`.
class Job {
public:
    Job();
    ~Job();

    /// `work(ProgressSpan)` returns the value that `done` takes.
    template <class Work, class Done>
    void run(Work work, Done done)
    {
        start([work = std::move(work), done = std::move(done)](ProgressSpan progress) mutable -> Delivery {
            auto result = std::make_shared<decltype(work(progress))>(work(progress));
            return [result, done = std::move(done)]() mutable { done(std::move(*result)); };
        });
    }
    /// Drops the result.
    void cancel();
    /// Asks the work to stop, and still delivers what it returns.
    void interrupt();
    bool isRunning() const { return m_progress != nullptr; }
    double fraction() const { return m_progress ? m_progress->fraction() : 0; }

    /// Work that nobody waits for, such as freeing a large graph.
    static void detach(std::function<void()> work);
    /// False if some work is still running when the time is up.
    static bool waitForAll(std::chrono::milliseconds timeout);

private:
    using Delivery = std::function<void()>;
    class Doorbell;
    struct Mailbox;

    void start(std::function<Delivery(ProgressSpan)> work);

    std::unique_ptr<Doorbell> m_bell;
    std::shared_ptr<Mailbox> m_mailbox;
    std::shared_ptr<Progress> m_progress;
};

/// Lets go of a large value on another thread.
template <class T>
void releaseInBackground(T value)
{
    Job::detach([held = std::make_shared<T>(std::move(value))]() mutable { *held = {}; });
}

} // namespace skein
