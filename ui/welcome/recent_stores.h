#pragma once

#include <QList>
#include <QString>

namespace skein {

/// Kept in the settings. The paths are never looked at here, since one may be on a hung mount.
struct RecentStore {
    QString name;
    QString path;

    static QList<RecentStore> all();
    static void remember(const RecentStore& store);
    static void forget(const QString& path);
};

} // namespace skein
