#include "storage/fileset/file_set.h"

#include "storage/graph/graph_builder.h"
#include "storage/wording.h"

namespace skein {

ElementSink sinkInto(GraphBuilder& builder)
{
    return {[&builder](std::span<const Change> batch) {
        for (const Change& change : batch)
            builder.add({change, 0, 0, {}, {}});
    }};
}

Result<SnapshotPtr> readGraph(FileSet& format, const FileSource& source)
{
    GraphBuilder builder;
    SKEIN_TRY(format.read(source, sinkInto(builder), {}));
    return builder.snapshot();
}

Status setAside(FileSystem& files, const QString& path, const QString& appData)
{
    const auto bytes = files.readAll(path, SIZE_MAX);
    if (!bytes)
        return bytes.error().code == ErrorCode::NotFound ? Status() : bytes.error();
    return files.writeWhole(appData + "/set-aside-" + toQString(toHex(hashBytes(*bytes))) + u'-' + fileNameOf(path),
                            *bytes, true);
}

bool belongsInFiles(Kind kind, std::string_view key)
{
    return kind != Kind::View &&
           !(kind == Kind::Property && (key.starts_with("version/") || key.starts_with("settled/")));
}

} // namespace skein
