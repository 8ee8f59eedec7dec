#pragma once

#include "storage/fileset/file_set.h"

namespace skein::mgraph {

/// An mGraphDB directory's four files.
class MgraphFiles : public FileSet {
public:
    using FileSet::FileSet;

    static bool suits(FileSystem& files, const QString& directory);
    static Status create(const QString& root, const CreateOptions& options);

    StoreInfo info() const override { return {"mgraph", 1, fileNameOf(root()), root(), {}}; }
    QStringList names() const override;
    Result<QStringList> pathsToRead() override;
    Result<std::vector<Notice>> read(const FileSource& source, const ElementSink& take, ProgressSpan progress) override;
    Result<FileMarks> write(const FileWriting& writing, ProgressSpan progress) override;

private:
    Status finishSwap();
    Result<FileMarks> swapIn(std::span<const std::string> contents, const FileWriting& writing);
};

} // namespace skein::mgraph
