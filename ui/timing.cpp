#include "ui/timing.h"

#include <QCoreApplication>
#include <QFile>
#include <QLoggingCategory>
#include <QTimer>

#include <set>

#ifdef Q_OS_LINUX
#include <ctime>
#include <unistd.h>
#endif

namespace skein::timing {
namespace {

Q_LOGGING_CATEGORY(timingLog, "skein.timing", QtWarningMsg)

const auto programLoaded = std::chrono::steady_clock::now();

double millisecondsSinceStart()
{
#ifdef Q_OS_LINUX
    // The kernel's figure also counts the loading of libraries.
    constexpr qsizetype startField = 19;
    QFile file("/proc/self/stat");
    const QByteArray status = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    const auto fields = status.mid(status.lastIndexOf(')') + 2).split(' ');
    if (timespec now{}; fields.size() > startField && clock_gettime(CLOCK_BOOTTIME, &now) == 0)
        return double(now.tv_sec) * 1e3 + double(now.tv_nsec) / 1e6 -
               fields[startField].toDouble() * 1e3 / double(sysconf(_SC_CLK_TCK));
#endif
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - programLoaded).count();
}

} // namespace

void log(const char* what, const QElapsedTimer& since)
{
    qCDebug(timingLog, "%s %.1f", what, double(since.nsecsElapsed()) / 1e6);
}

void logOnce(const char* what)
{
    static std::set<std::string> logged;
    if (timingLog().isDebugEnabled() && logged.insert(what).second)
        qCDebug(timingLog, "%s %.1f", what, millisecondsSinceStart());
}

void watchForStalls()
{
    if (!timingLog().isDebugEnabled())
        return;
    constexpr int beatMs = 4;
    auto* heartbeat = new QTimer(qApp);
    heartbeat->setObjectName("heartbeat");
    heartbeat->setTimerType(Qt::PreciseTimer);
    QObject::connect(heartbeat, &QTimer::timeout, [sinceBeat = QElapsedTimer()]() mutable {
        if (sinceBeat.isValid() && sinceBeat.hasExpired(50 + beatMs))
            log("stall", sinceBeat);
        sinceBeat.start();
    });
    heartbeat->start(beatMs);
}

void stopWatchingForStalls()
{
    delete qApp->findChild<QTimer*>("heartbeat");
}

} // namespace skein::timing
