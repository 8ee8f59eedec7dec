#include "model/new_store.h"

#include <QDir>

namespace skein {

Result<std::unique_ptr<Store>> createStoreWith(ChangeSet elements, const QString& path, const CreateOptions& options,
                                               Name author, ProgressSpan progress,
                                               const std::function<Status(Store&)>& finish)
{
    const bool existed = QFileInfo::exists(path);
    SKEIN_LET(store, Store::create(path, options));
    const auto fill = [&, &store = store]() -> Status {
        SKEIN_TRY(store->commit(std::move(elements), author, progress.part(0, 0.4)));
        SKEIN_TRY(progress.check());
        SKEIN_TRY(store->publish(progress.part(0.4, 0.9)));
        SKEIN_TRY(finish ? finish(*store) : Status());
        return progress.check();
    };
    const Status filled = fill();
    if (filled)
        return std::move(store);
    // Store::create() never overwrites, so all that is there is this attempt's.
    const StoreInfo made = store->info();
    store.reset();
    if (!QFile::remove(made.path) && QDir(made.path).removeRecursively() && existed)
        QDir().mkdir(made.path);
    if (!made.appDataPath.isEmpty())
        QDir(made.appDataPath).removeRecursively();
    return filled.error();
}

} // namespace skein
