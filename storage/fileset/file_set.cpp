#include "storage/fileset/file_set.h"

#include "storage/graph/graph_builder.h"
#include "storage/json/json_writer.h"
#include "storage/limits.h"
#include "storage/wording.h"

namespace skein {

ElementSink sinkInto(GraphBuilder& builder)
{
    return {[&builder](std::span<const Change> batch) {
        builder.addEach(batch, [&](const Change& change) { builder.add({change, 0, 0, {}, {}}); });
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

QString refusalBySize(const Change& change)
{
    constexpr size_t longestSpellingOfAByte = 8;
    constexpr size_t roomForOtherFields = 64 << 10;
    if (change.content.packed().size() + change.key.size() < limits::lineBytes / longestSpellingOfAByte)
        return {};
    std::string text;
    json::appendString(text, change.key);
    json::appendLabels(text, change.content);
    json::appendProperties(text, change.content);
    if (text.size() + roomForOtherFields <= limits::lineBytes)
        return {};
    return QObject::tr("A node or edge is larger than the limit of %1 MiB.").arg(limits::lineBytes >> 20);
}

QString FileSet::refusalOf(const Change& change) const
{
    return refusalBySize(change);
}

bool belongsInFiles(Kind kind, std::string_view key)
{
    return kind != Kind::View &&
           !(kind == Kind::Property && (key.starts_with("version/") || key.starts_with("settled/")));
}

} // namespace skein
