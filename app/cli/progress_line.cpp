#include "app/cli/progress_line.h"

#include <cstdio>
#include <mutex>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace skein::cli {
namespace {

std::mutex lineMutex;
bool lineIsShown = false;
std::atomic<bool> lineIsFinished = false;

} // namespace

ProgressLine::ProgressLine(const Progress& progress)
{
    if (!isatty(fileno(stderr)))
        return;
    m_thread = std::thread([&progress, stop = m_stop.get_future()] {
        while (stop.wait_for(std::chrono::milliseconds(300)) == std::future_status::timeout) {
            const std::lock_guard lock(lineMutex);
            if (!lineIsFinished && progress.fraction() > 0) {
                std::fprintf(stderr, "\r%3d%%", int(progress.fraction() * 100));
                lineIsShown = true;
            }
        }
    });
}

ProgressLine::~ProgressLine()
{
    m_stop.set_value();
    if (m_thread.joinable())
        m_thread.join();
    erase();
}

void ProgressLine::erase()
{
    const std::lock_guard lock(lineMutex);
    if (std::exchange(lineIsShown, false))
        std::fputs("\r    \r", stderr);
}

void ProgressLine::finish()
{
    if (!lineIsFinished.exchange(true))
        erase();
}

} // namespace skein::cli
