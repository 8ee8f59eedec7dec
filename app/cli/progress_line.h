#pragma once

#include "storage/progress.h"

#include <future>
#include <thread>

namespace skein::cli {

/// A percentage on standard error while a command works, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(const Progress& progress);
    ~ProgressLine();

    /// Makes room for a message.
    static void erase();
    /// Makes room for results, and stays away.
    static void finish();

private:
    std::promise<void> m_stop;
    std::thread m_thread;
};

} // namespace skein::cli
