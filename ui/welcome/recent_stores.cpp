#include "ui/welcome/recent_stores.h"

#include <QSettings>

namespace skein {
namespace {

void saveRecent(const QList<RecentStore>& stores)
{
    constexpr qsizetype mostKept = 12;
    QStringList flat;
    for (const RecentStore& store : stores.mid(0, mostKept))
        flat << store.name << store.path;
    QSettings().setValue("recentStores", flat);
}

QList<RecentStore> recentWithout(const QString& path)
{
    QList<RecentStore> stores = RecentStore::all();
    stores.removeIf([&](const RecentStore& store) { return store.path == path; });
    return stores;
}

} // namespace

QList<RecentStore> RecentStore::all()
{
    const QStringList flat = QSettings().value("recentStores").toStringList();
    QList<RecentStore> stores;
    for (qsizetype at = 0; at + 1 < flat.size(); at += 2)
        stores.append({flat[at], flat[at + 1]});
    return stores;
}

void RecentStore::remember(const RecentStore& store)
{
    saveRecent(QList{store} + recentWithout(store.path));
}

void RecentStore::forget(const QString& path)
{
    saveRecent(recentWithout(path));
}

} // namespace skein
