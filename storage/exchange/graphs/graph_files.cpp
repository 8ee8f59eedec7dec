#include "storage/exchange/graphs/graph_files.h"

#include "storage/exchange/graphs/json_objects.h"
#include "storage/exchange/graphs/readers.h"
#include "storage/exchange/input_file.h"

namespace skein {

namespace {

using GraphReader = Result<ImportedGraph> (*)(const QString&, ProgressSpan);

/// The first line tells the formats of JSON lines apart.
Result<ImportedGraph> readJsonLines(const QString& path, ProgressSpan progress)
{
    GraphReader reader = nullptr;
    const Status peeked = forEachLineOf(path, {}, [&](std::string_view line, qint64) -> Status {
        JsonObjectReader parser;
        SKEIN_LET(first, parser.read(line));
        if (memberOf(first, "export").text() == "graph-ted-db")
            reader = readTedExport;
        else if (memberOf(first, "schema").kind() == ValueKind::Text)
            reader = readFollowTheMoney;
        return Error{ErrorCode::BadInput,
                     QObject::tr("This is neither a FollowTheMoney entity nor the start of a graph-ted-db export.")};
    });
    return reader ? reader(path, progress) : peeked.error();
}

constexpr std::array<std::pair<const char*, GraphReader>, 8> graphReaders = {{
    {".graphml", readGraphMl},
    {".gexf", readGexf},
    {".canvas", readJsonCanvas},
    {".ijson", readFollowTheMoney},
    {".ftm", readFollowTheMoney},
    {".jsonl", readJsonLines},
    {".ndjson", readJsonLines},
    {".json", readJsonLines},
}};

GraphReader graphReaderFor(const QString& path)
{
    for (const auto& [extension, reader] : graphReaders) {
        if (path.endsWith(QLatin1String(extension), Qt::CaseInsensitive))
            return reader;
    }
    return nullptr;
}

} // namespace

bool isGraphFile(const QString& path)
{
    return graphReaderFor(path) != nullptr;
}

Result<ImportedGraph> readGraphFile(const QString& path, ProgressSpan progress)
{
    if (const GraphReader reader = graphReaderFor(path))
        return reader(path, progress);
    return Error{ErrorCode::Unsupported,
                 QObject::tr("The name of a graph file must be one of %1.").arg(graphFileFilter()), path};
}

QString graphFileFilter()
{
    QStringList patterns;
    for (const auto& entry : graphReaders)
        patterns << u'*' + QString::fromLatin1(entry.first);
    return patterns.join(u' ');
}

} // namespace skein
