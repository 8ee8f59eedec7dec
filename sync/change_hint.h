#pragma once

#include <QDateTime>
#include <QHash>
#include <QStringList>

namespace skein::sync {

/// Tells cheaply whether directories are worth listing again. It can miss a change, so listing now and then
/// is still needed. One thread at a time; it blocks for as long as the mount does.
class ChangeHint {
public:
    ChangeHint() = default;
    ChangeHint(const ChangeHint&) = delete;
    ChangeHint& operator=(const ChangeHint&) = delete;
    ~ChangeHint();

    /// Whether anything is known to have happened in them since the last call.
    bool take(const QStringList& directories);

private:
    QHash<QString, QDateTime> m_modified;
    int m_notifier = -1;
};

} // namespace skein::sync
