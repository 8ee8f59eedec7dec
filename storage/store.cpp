#include "storage/store.h"

#include "storage/fgraph/store/fact_store.h"
#include "storage/fgraph/store/file_copies.h"
#include "storage/folder/folder_store.h"

#include <QDir>
#include <QFileInfo>

namespace skein {

Result<std::unique_ptr<Store>> Store::open(const QString& path, const OpenOptions& options, ProgressSpan progress)
{
    const QString absolute = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    SKEIN_TRY(options.device.files->size(absolute));
    const QString canonical = QFileInfo(absolute).canonicalFilePath();
    const QString real = canonical.isEmpty() ? absolute : canonical;
    return fgraph::FactStore::suits(*options.device.files, real) ? fgraph::FactStore::open(real, options, progress)
                                                                 : FolderStore::open(real, options, progress);
}

Result<std::unique_ptr<Store>> Store::create(const QString& path, const CreateOptions& options)
{
    const QString absolute = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    SKEIN_TRY(options.format == u"fgraph" ? fgraph::createFile(absolute, options.device)
                                          : FolderStore::create(absolute, options));
    return open(path, {options.device});
}

Result<Commit> Store::commit(ChangeSet changes, Name author, ProgressSpan progress)
{
    return commit([&](const Snapshot&) -> Result<ChangeSet> { return std::move(changes); }, author, progress);
}

} // namespace skein
