#pragma once

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace skein {

inline size_t workerCount()
{
    static const size_t count = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, 8);
    return count;
}

/// Calls `task(index, worker)` for every index, starting them in order. The caller is worker 0.
template <class Task>
void parallelTasks(size_t count, const Task& task, size_t workers = workerCount())
{
    std::atomic<size_t> next = 0;
    const auto work = [&](size_t worker) {
        for (size_t index = next++; index < count; index = next++)
            task(index, worker);
    };
    std::vector<std::thread> helpers;
    for (size_t worker = 1; worker < std::min(workers, count); ++worker)
        helpers.emplace_back(work, worker);
    work(0);
    for (auto& helper : helpers)
        helper.join();
}

inline size_t sliceCount(size_t count, size_t sliceSize)
{
    return (count + sliceSize - 1) / sliceSize;
}

/// Calls `task(begin, end)` for slices whose bounds do not depend on the number of cores.
template <class Task>
void parallelSlices(size_t count, size_t sliceSize, const Task& task)
{
    parallelTasks(sliceCount(count, sliceSize),
                  [&](size_t slice, size_t) { task(slice * sliceSize, std::min(count, (slice + 1) * sliceSize)); });
}

} // namespace skein
