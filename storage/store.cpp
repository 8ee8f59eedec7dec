#include "storage/store.h"

#include "storage/crystal/crystal_files.h"
#include "storage/crystal/named_graphs.h"
#include "storage/fgraph/store/fact_store.h"
#include "storage/fgraph/store/file_copies.h"
#include "storage/fileset/file_set_store.h"
#include "storage/folder/folder_store.h"
#include "storage/mgraph/mgraph_files.h"

#include <QDir>
#include <QFileInfo>

namespace skein {

Result<std::unique_ptr<Store>> Store::open(const QString& path, const OpenOptions& options, ProgressSpan progress)
{
    const QString absolute = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    SKEIN_TRY(options.device.files->size(absolute));
    const QString canonical = QFileInfo(absolute).canonicalFilePath();
    const QString real = canonical.isEmpty() ? absolute : canonical;
    FileSystem& files = *options.device.files;
    if (fgraph::FactStore::suits(files, real))
        return fgraph::FactStore::open(real, options, progress);
    const QString directory = QFileInfo(real).isDir() ? real : parentOf(real);
    if (crystal::isCrystalDirectory(files, directory))
        return FileSetStore::open(std::make_unique<crystal::CrystalFiles>(options.device, directory), options,
                                  progress);
    if (mgraph::MgraphFiles::suits(files, directory))
        return FileSetStore::open(std::make_unique<mgraph::MgraphFiles>(options.device, directory), options, progress);
    return FolderStore::open(real, options, progress);
}

Result<std::unique_ptr<Store>> Store::create(const QString& path, const CreateOptions& options)
{
    const QString absolute = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    SKEIN_TRY(options.format == u"fgraph"    ? fgraph::createFile(absolute, options.device)
              : options.format == u"crystal" ? crystal::CrystalFiles::create(*options.device.files, absolute)
              : options.format == u"mgraph"  ? mgraph::MgraphFiles::create(absolute, options)
                                             : FolderStore::create(absolute, options));
    return open(path, {.device = options.device, .isNew = true});
}

Frontier Store::frontier(const Snapshot& graph) const
{
    const auto all = std::make_shared<VersionSet>();
    for (const Kind kind : graphKinds) {
        for (Index version = 0; version < graph.table(kind).versions.size(); ++version)
            all->add(kind, version);
    }
    return Frontier::of(graph, {{all}});
}

Result<Commit> Store::commit(ChangeSet changes, Name author, ProgressSpan progress)
{
    return commit([&](const Snapshot&) -> Result<ChangeSet> { return std::move(changes); }, author, progress);
}

} // namespace skein
