#include "sync/change_hint.h"

#include <QFileInfo>

#include <array>

#ifdef Q_OS_LINUX
#include <sys/inotify.h>
#include <unistd.h>
#endif

namespace skein::sync {

ChangeHint::~ChangeHint()
{
#ifdef Q_OS_LINUX
    if (m_notifier >= 0)
        close(m_notifier);
#endif
}

bool ChangeHint::take(const QStringList& directories)
{
    QHash<QString, QDateTime> modified;
    for (const QString& directory : directories)
        modified[directory] = QFileInfo(directory).fileTime(QFile::FileModificationTime);
    bool changed = std::exchange(m_modified, modified) != modified;
#ifdef Q_OS_LINUX
    // An append leaves the directory's time alone, and QFileSystemWatcher does not report it either.
    if (m_notifier < 0)
        m_notifier = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    for (const QString& directory : changed ? directories : QStringList())
        inotify_add_watch(m_notifier, QFile::encodeName(directory),
                          IN_MODIFY | IN_ATTRIB | IN_MOVE | IN_CREATE | IN_DELETE);
    for (std::array<char, 4096> events{}; read(m_notifier, events.data(), events.size()) > 0;)
        changed = true;
#endif
    return changed;
}

} // namespace skein::sync
