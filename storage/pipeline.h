#pragma once

#include "storage/parallel.h"
#include "storage/result.h"

#include <condition_variable>
#include <mutex>

namespace skein {

/// How many results of a pipeline() may wait at once.
inline size_t pipelineDepth()
{
    return 8 * workerCount();
}

/// Calls `make(task, place)` side by side, and `use(task, place)` in order and one at a time.
/// A place is below pipelineDepth(), and belongs to one task until that has been used.
template <class Make, class Use>
void pipeline(size_t count, const Make& make, const Use& use)
{
    const size_t depth = pipelineDepth();
    std::mutex mutex;
    std::condition_variable changed;
    std::vector<bool> isMade(depth);
    size_t started = 0;
    size_t used = 0;
    const auto work = [&](size_t worker, size_t) {
        // The using stays with one worker, whose caches hold what it builds.
        const auto canUse = [&] { return worker == 0 && isMade[used % depth]; };
        const auto canMake = [&] { return started < std::min(count, used + depth); };
        std::unique_lock lock(mutex);
        while ((worker == 0 ? used : started) < count) {
            if (!canUse() && !canMake()) {
                changed.wait(lock);
                continue;
            }
            const bool uses = canUse();
            const size_t task = uses ? used : started++;
            lock.unlock();
            uses ? use(task, task % depth) : make(task, task % depth);
            lock.lock();
            isMade[task % depth] = !uses;
            used += uses;
            changed.notify_all();
        }
    };
    parallelTasks(std::min(workerCount(), sliceCount(count, 4)), work);
}

/// A pipeline() whose `make(task)` returns what `use(task, made)` gets. It stops when that fails.
template <class Make, class Use>
Status inOrder(size_t count, const Make& make, const Use& use)
{
    std::vector<decltype(make(count))> made(std::min(count, pipelineDepth()));
    Status outcome;
    std::atomic<bool> hasFailed = false;
    pipeline(
        count,
        [&](size_t task, size_t place) {
            if (!hasFailed)
                made[place] = make(task);
        },
        [&](size_t task, size_t place) {
            if (hasFailed)
                return;
            outcome = use(task, std::exchange(made[place], {}));
            hasFailed = !outcome;
        });
    return outcome;
}

} // namespace skein
