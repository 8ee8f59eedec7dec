#pragma once

#include <QElapsedTimer>

/// Measurements for benchmarks, logged only with QT_LOGGING_RULES=skein.timing.debug=true.
namespace skein::timing {

void log(const char* what, const QElapsedTimer& since);
/// The time since the process started, the first time that `what` happens.
void logOnce(const char* what);
/// Logs whenever the calling thread's event loop is held up for more than 50 ms.
void watchForStalls();
void stopWatchingForStalls();

} // namespace skein::timing
