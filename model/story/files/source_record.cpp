#include "model/story/files/source_record.h"

#include "model/display/display_text.h"
#include "model/history/moment.h"
#include "storage/exchange/story/source_text.h"
#include "storage/io/compression.h"
#include "storage/io/file_system.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <QDataStream>
#include <QDir>

namespace skein {

namespace {

constexpr std::string_view importRecordPrefix = "story/import/";
constexpr quint8 sourceRecordVersion = 1;
constexpr size_t mostSourceRecords = 40;
/// An fgraph file holds no larger value than 1 MiB.
constexpr size_t recordPartBytes = 512 << 10;

void putText(QDataStream& out, std::string_view text)
{
    out << QByteArray::fromRawData(text.data(), qsizetype(text.size()));
}

template <class T>
T takeFrom(QDataStream& in)
{
    T value{};
    in >> value;
    return value;
}

std::string takeText(QDataStream& in)
{
    return takeFrom<QByteArray>(in).toStdString();
}

std::string bytesOfRecord(const SourceRecord& record)
{
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out << sourceRecordVersion << record.isExport << qint64(record.time) << quint32(record.files.size())
        << quint32(record.entries.size()) << quint32(record.facts.size());
    putText(out, record.name);
    for (const SourceFile& file : record.files) {
        out << file.hasByteOrderMark;
        for (const std::string* text : {&file.name, &file.lineEnd, &file.opening, &file.closing})
            putText(out, *text);
    }
    for (const SourceRecord::Entry& entry : record.entries) {
        out << quint8(entry.role) << quint32(entry.file) << quint64(entry.id.high) << quint64(entry.id.low);
        for (const uint64_t hash : entry.hashes.parts)
            out << quint64(hash);
        putText(out, entry.gap);
    }
    for (const auto& [key, hash] : record.facts)
        putText(out << quint64(hash), key);
    return compress({bytes.constData(), size_t(bytes.size())});
}

/// Nothing if the bytes are damaged or from a newer Skein.
std::optional<SourceRecord> recordOfBytes(std::string_view packed)
{
    std::string bytes;
    if (!decompress(packed, bytes))
        return std::nullopt;
    QDataStream in(QByteArray::fromRawData(bytes.data(), qsizetype(bytes.size())));
    if (takeFrom<quint8>(in) != sourceRecordVersion)
        return std::nullopt;
    SourceRecord record{.isExport = takeFrom<bool>(in), .time = takeFrom<qint64>(in)};
    const std::array counts{takeFrom<quint32>(in), takeFrom<quint32>(in), takeFrom<quint32>(in)};
    record.name = takeText(in);
    const auto isSound = [&] { return in.status() == QDataStream::Ok; };
    while (record.files.size() < counts[0] && isSound()) {
        SourceFile& file = record.files.emplace_back(SourceFile{.hasByteOrderMark = takeFrom<bool>(in)});
        for (std::string* text : {&file.name, &file.lineEnd, &file.opening, &file.closing})
            *text = takeText(in);
    }
    while (record.entries.size() < counts[1] && isSound()) {
        SourceRecord::Entry entry{SourcePiece::Role(takeFrom<quint8>(in)),
                                  takeFrom<quint32>(in),
                                  {takeFrom<quint64>(in), takeFrom<quint64>(in)}};
        for (uint64_t& hash : entry.hashes.parts)
            hash = takeFrom<quint64>(in);
        entry.gap = takeText(in);
        if (entry.file >= record.files.size() || entry.role > SourcePiece::Role::Data)
            return std::nullopt;
        record.entries.push_back(std::move(entry));
    }
    for (quint32 done = 0; done < counts[2] && isSound(); ++done) {
        const auto hash = takeFrom<quint64>(in);
        record.facts[takeText(in)] = hash;
    }
    return isSound() ? std::optional(std::move(record)) : std::nullopt;
}

Name recordPartKey(size_t part)
{
    return Name("part" + std::to_string(part));
}

/// Oldest first.
std::vector<ElementRef> importRecordsOf(const Snapshot& graph)
{
    std::vector<ElementRef> properties;
    forEachStoreProperty(graph, importRecordPrefix,
                         [&](ElementRef property, std::string_view) { properties.push_back(property); });
    std::sort(properties.begin(), properties.end(),
              [&](ElementRef a, ElementRef b) { return graph.id(a) < graph.id(b); });
    return properties;
}

std::optional<SourceRecord> recordIn(ContentView content)
{
    std::string bytes;
    for (size_t part = 0; const auto value = content.find(recordPartKey(part)); ++part)
        bytes += value->text();
    return recordOfBytes(bytes);
}

QDir exportRecordsIn(const QString& appDataPath)
{
    return {appDataPath + "/story-exports", "*.record", QDir::Name, QDir::Files};
}

} // namespace

PassagePart partOf(Name key)
{
    return key == keys::name()       ? PassagePart::Name
           : key == keys::text()     ? PassagePart::Text
           : key == keys::tags()     ? PassagePart::Tags
           : key == keys::position() ? PassagePart::Position
                                     : PassagePart::Others;
}

uint64_t PassageHashes::ofText(std::string_view text)
{
    text = source::trimmed(text);
    return text.empty() ? 0 : hashBytes(text);
}

PassageHashes PassageHashes::of(const Content& content, StorySyntax syntax)
{
    PassageHashes hashes;
    for (const auto& [key, value] : content.properties) {
        if (!isFiledKey(key, syntax))
            continue;
        const bool isEmptyList = hasItems(value.view().kind()) && value.view().text().empty();
        hashes.parts[size_t(partOf(key))] += key == keys::text() ? ofText(value.view().text())
                                             : key == keys::tags() && isEmptyList
                                                 ? 0
                                                 : hashBytes(value.view().packed(), hashBytes(key.text()));
    }
    return hashes;
}

Content factFieldsOf(const StorySource& story, std::span<const Uuid> ids)
{
    Content fields = story.facts.others;
    for (const auto& [key, text] : {std::pair("title", &story.facts.title), {"format", &story.facts.format}}) {
        if (!text->empty())
            fields.set(Name(key), Value::text(*text));
    }
    const auto start = std::find_if(story.pieces.begin(), story.pieces.end(), [&](const SourcePiece& piece) {
        return piece.role == SourcePiece::Role::Passage && textIn(piece.content, keys::name()) == story.start;
    });
    if (start != story.pieces.end() && !story.start.empty())
        fields.set(Name("start"), Value::text(ids[size_t(start - story.pieces.begin())].toString()));
    return fields;
}

std::vector<ElementRef> storyElementsOf(const Snapshot& graph)
{
    std::vector<ElementRef> elements;
    graph.forEachLive(Kind::Node, [&](const Version& node) {
        if (isPassage(node.content()))
            elements.push_back({Kind::Node, node.element});
    });
    forEachStoreProperty(graph, storyCodePrefix, [&](ElementRef code, std::string_view) { elements.push_back(code); });
    return elements;
}

SourceRecord SourceRecord::of(const StorySource& story, std::span<const Uuid> ids)
{
    SourceRecord record{.name = story.name.toStdString(), .time = systemTime(), .files = story.files};
    record.entries.reserve(ids.size());
    for (size_t at = 0; at < ids.size(); ++at) {
        const SourcePiece& piece = story.pieces[at];
        record.entries.push_back(
            {piece.role, piece.file, ids[at], PassageHashes::of(piece.content, story.syntax), piece.gap});
    }
    for (const auto& [key, value] : factFieldsOf(story, ids).properties)
        record.facts[std::string(key.text())] = hashBytes(value.view().packed());
    return record;
}

QString SourceRecord::title() const
{
    return (isExport ? QObject::tr("the export to %1, %2") : QObject::tr("the import of %1, %2"))
        .arg(inQuotes(name), displayTime(time));
}

std::vector<SourceRecord> SourceRecord::importsIn(const Snapshot& graph)
{
    std::vector<SourceRecord> records;
    for (const ElementRef property : importRecordsOf(graph)) {
        if (auto record = recordIn(graph.content(property)))
            records.push_back(std::move(*record));
    }
    return records;
}

std::optional<SourceRecord> SourceRecord::latestImportIn(const Snapshot& graph)
{
    const std::vector<ElementRef> properties = importRecordsOf(graph);
    return properties.empty() ? std::nullopt : recordIn(graph.content(properties.back()));
}

void SourceRecord::addAsImport(ChangeSet& changes, const Snapshot& graph) const
{
    const std::vector<ElementRef> earlier = importRecordsOf(graph);
    for (size_t at = 0; at + mostSourceRecords <= earlier.size(); ++at)
        changes.add(graph.change(earlier[at]).asDeletion());
    const std::string bytes = bytesOfRecord(*this);
    Content content;
    for (size_t part = 0; part * recordPartBytes < bytes.size(); ++part)
        content.set(recordPartKey(part),
                    Value::bytes(std::string_view(bytes).substr(part * recordPartBytes, recordPartBytes)));
    // Numbered rather than timed, so that it sorts last whatever this device's clock says.
    const uint64_t number =
        earlier.empty() ? 0 : toQString(graph.id(earlier.back())).section(u'/', 2, 2).toULongLong(nullptr, 16);
    const std::string key = std::string(importRecordPrefix) + toHex(number + 1) + '/' + toHex(uint64_t(time));
    changes.add(Change{.kind = Kind::Property}.named(key), content);
}

std::vector<SourceRecord> SourceRecord::exportsIn(const QString& appDataPath)
{
    std::vector<SourceRecord> records;
    for (const QFileInfo& file :
         appDataPath.isEmpty() ? QFileInfoList() : exportRecordsIn(appDataPath).entryInfoList()) {
        const auto bytes = FileSystem::real().readAll(file.filePath(), limits::storyBytes);
        if (auto record = bytes ? recordOfBytes(*bytes) : std::nullopt)
            records.push_back(std::move(*record));
    }
    return records;
}

Status SourceRecord::saveAsExport(const QString& appDataPath) const
{
    if (appDataPath.isEmpty())
        return Error{ErrorCode::Io, QObject::tr("This device has no place for the story’s own data.")};
    FileSystem& files = FileSystem::real();
    const QDir folder = exportRecordsIn(appDataPath);
    SKEIN_TRY(files.makePath(folder.path(), true));
    const QFileInfoList earlier = folder.entryInfoList();
    SKEIN_TRY(
        files.writeWhole(folder.filePath(toQString(toHex(uint64_t(time)) + ".record")), bytesOfRecord(*this), true));
    for (qsizetype at = 0; at + qsizetype(mostSourceRecords) <= earlier.size(); ++at)
        SKEIN_TRY(files.remove(earlier[at].filePath()));
    return {};
}

} // namespace skein
