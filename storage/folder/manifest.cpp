#include "storage/folder/manifest.h"

#include "storage/graph/timestamp.h"
#include "storage/graph/uuid.h"
#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/wording.h"
#include "sync/file_names.h"

namespace skein {
namespace {

constexpr const char* formatName = "graph-ted-db";
constexpr int shardFanout = 256;

Result<Manifest> readOneManifest(FileSystem& files, const QString& path)
{
    const auto refusal = [&](ErrorCode code, const QString& message) { return Error{code, message, path}; };
    SKEIN_LET(text, files.readAll(path, limits::documentBytes));
    const Json document = parseDocument(text);
    if (document.is_null()) {
        return refusal(ErrorCode::BadInput, text.size() <= 1
                                                ? QObject::tr("The file is empty. It may not have been downloaded yet.")
                                                : QObject::tr("The file is not a valid JSON object."));
    }
    if (const std::string format = textField(document, "format"); format != formatName) {
        return refusal(ErrorCode::NotAStore,
                       format.empty()
                           ? QObject::tr("This is not a graph-ted-db folder: the file names no format.")
                           : QObject::tr("This is not a graph-ted-db folder: its format is %1.").arg(inQuotes(format)));
    }
    const int64_t version = numberField(document, "format_version");
    if (version > Manifest::newestVersion) {
        return refusal(ErrorCode::Unsupported,
                       QObject::tr("The folder has format version %1, and this Skein reads versions 1 to %2. "
                                   "Update Skein to open it.")
                           .arg(version)
                           .arg(Manifest::newestVersion));
    }
    if (version < 1)
        return refusal(ErrorCode::BadInput, QObject::tr("The field “format_version” is missing or not valid."));
    if (document.contains("shard_fanout") && numberField(document, "shard_fanout") != shardFanout)
        return refusal(ErrorCode::Unsupported, QObject::tr("The field “shard_fanout” is not %1.").arg(shardFanout));
    const auto id = Uuid::parse(textField(document, "id"));
    if (!id)
        return refusal(ErrorCode::BadInput, QObject::tr("The field “id” is missing or not a UUID."));
    return Manifest{toQString(id->toString()), toQString(textField(document, "name")), int(version), text, {}};
}

} // namespace

Result<Manifest> Manifest::read(FileSystem& files, const QString& root)
{
    const QString canonical = QStringLiteral("graph.json");
    SKEIN_LET(entries, files.list(root));
    QStringList names;
    Error failure{ErrorCode::NotFound, QObject::tr("There is no graph here: the folder has no graph.json."), root};
    for (const auto& entry : entries) {
        if (entry.isDirectory)
            continue;
        if (entry.name == canonical)
            names.prepend(entry.name);
        else if (sync::isCopyOf(entry.name, canonical) && !entry.name.contains(u".jsonl"))
            names.append(entry.name);
        else if (sync::stubTarget(entry.name) == canonical)
            failure = {ErrorCode::Io, QObject::tr("graph.json is only in the cloud. Download the folder first."), root};
    }

    std::optional<Manifest> best;
    QStringList copies;
    for (const QString& name : names) {
        auto one = readOneManifest(files, root + u'/' + name);
        if (!one) {
            const ErrorCode code = one.error().code;
            if (code == ErrorCode::Unsupported || (name == canonical && code == ErrorCode::NotAStore))
                return one.error();
            if (name == canonical)
                failure = one.error();
            continue;
        }
        if (name != canonical)
            copies.append(name);
        if (best && best->id != one->id && names.first() != canonical) {
            return Error{ErrorCode::BadInput,
                         QObject::tr("graph.json is missing, and its copies %1 belong to different graphs. Rename "
                                     "the right one to graph.json.")
                             .arg(copies.join(u", ")),
                         root};
        }
        if (!best || (one->id == best->id && one->version > best->version))
            best = *one;
    }
    if (!best)
        return failure;
    best->copies = copies;
    if (best->name.isEmpty())
        best->name = fileNameOf(root);
    return *best;
}

Status Manifest::create(FileSystem& files, const QString& root, const QString& name, int version, qint64 now)
{
    if (version != 2 && version != newestVersion)
        return Error{ErrorCode::Unsupported, QObject::tr("A new folder can have format version 2 or 4."), root};
    SKEIN_TRY(files.makeFreshDirectory(root));
    // Made now, so that two devices never each create one and have the sync client fork it.
    for (const char* directory : {"nodes", "edges", "vectors", "meta/writers"})
        SKEIN_TRY(files.makeDirectories(root, QLatin1String(directory)));
    const Json noLabels = {{"node_labels", Json::array()},
                           {"relationship_types", Json::array()},
                           {"vector_properties", Json::array()},
                           {"partial", true}};
    SKEIN_TRY(files.writeWhole(root + "/meta/labels.json", documentText(noLabels), false));
    const Json document = {{"format", formatName},
                           {"format_version", version},
                           {"layout", version == 2 ? "per-writer" : "bundles"},
                           {"id", Uuid::random().toString()},
                           {"name", name.toStdString()},
                           {"created_at", formatTimestamp(now)},
                           {"shard_fanout", shardFanout}};
    return files.writeWhole(root + "/graph.json", documentText(document), false);
}

Status Manifest::upgradeToVersion2(FileSystem& files, const QString& root)
{
    Json document = parseDocument(text);
    document["format_version"] = 2;
    document["layout"] = "per-writer";
    SKEIN_TRY(files.writeWhole(root + "/graph.json", documentText(document), true));
    version = 2;
    return {};
}

std::string writerRegistration(const QString& writer, int formatVersion, qint64 now)
{
    return documentText(
        {{"writer", writer.toStdString()}, {"format_version", formatVersion}, {"created_at", formatTimestamp(now)}});
}

} // namespace skein
