#include "storage/crystal/snapshot_file.h"

#include "storage/fileset/file_set.h"
#include "storage/json/json_slices.h"
#include "storage/json/line_parser.h"
#include "storage/limits.h"
#include "storage/parallel.h"
#include "storage/pipeline.h"
#include "storage/wording.h"

#include <charconv>

namespace skein::crystal {

namespace {

constexpr size_t pieceBytes = 128 << 10;
constexpr size_t mostPieces = 32;

/// The next place after `from` that looks like a comma between two objects.
size_t likelyGap(std::string_view text, size_t from)
{
    for (size_t at = text.find('}', from); at != std::string_view::npos; at = text.find('}', at + 1)) {
        const std::string_view rest = json::withoutLeadingSpace(text.substr(at + 1));
        if (rest.starts_with(',') && json::withoutLeadingSpace(rest.substr(1)).starts_with('{'))
            return text.size() - rest.size();
    }
    return std::string_view::npos;
}

class SnapshotReader {
public:
    using Take = std::function<void(std::span<const Entity>)>;

    SnapshotReader(FileSystem& files, const QString& path, qint64 size, bool isLenient, const Take& take,
                   ProgressSpan progress)
        : m_files(files), m_path(path), m_size(size_t(size)), m_isLenient(isLenient), m_take(take), m_progress(progress)
    {
    }

    Result<SnapshotHead> run()
    {
        const Status read = readDocument();
        handOver();
        if (!read && (!m_isLenient || read.error().code != ErrorCode::Damaged))
            return read.error();
        if (!read)
            m_head.damage.push_back({NoticeCode::DamagedFile, read.error().message, snapshotName});
        return m_head;
    }

private:
    std::string_view rest() const { return std::string_view(m_buffer).substr(m_at); }
    size_t offset() const { return m_bufferStart + m_at; }
    bool hasMore() const { return m_bufferStart + m_buffer.size() < m_size; }

    Status fill(size_t wanted)
    {
        if (rest().size() >= wanted || !hasMore())
            return {};
        m_buffer.erase(0, m_at);
        m_bufferStart += std::exchange(m_at, 0);
        const size_t had = m_buffer.size();
        SKEIN_TRY(m_files.read(m_path, qint64(m_bufferStart + had),
                               std::min(std::max(wanted - had, pieceBytes), m_size - m_bufferStart - had), m_buffer));
        m_size = m_buffer.size() == had ? m_bufferStart + had : m_size;
        m_progress.report(offset(), m_size);
        return m_progress.check();
    }

    Error damaged(const QString& cause) const
    {
        return {ErrorCode::Damaged, QObject::tr("At byte %1: %2").arg(QString::number(offset()), cause), m_path};
    }
    Error misshapen() const
    {
        return damaged(rest().empty() ? QObject::tr("The file ends too soon.")
                                      : QObject::tr("This is not valid JSON."));
    }

    /// Passes white space, and then `expected` if that is next.
    Result<bool> skips(char expected)
    {
        do {
            SKEIN_TRY(fill(1));
            m_at = m_buffer.size() - json::withoutLeadingSpace(rest()).size();
        } while (rest().empty() && hasMore());
        const bool isThere = expected != ' ' && rest().starts_with(expected);
        m_at += isThere;
        return isThere;
    }

    /// It lasts until the next read.
    Result<std::string_view> peekValue()
    {
        SKEIN_TRY(skips(' '));
        auto length = json::valueLength(rest());
        for (; !length && hasMore() && rest().size() <= limits::lineBytes; length = json::valueLength(rest()))
            SKEIN_TRY(fill(2 * rest().size() + 1));
        if (length.value_or(rest().size()) > limits::lineBytes)
            return damaged(QObject::tr("A value is larger than the limit of %1 MiB.").arg(limits::lineBytes >> 20));
        if (length.value_or(0) == 0)
            return length ? misshapen() : damaged(QObject::tr("The file ends too soon."));
        return rest().substr(0, *length);
    }

    Status readDocument()
    {
        SKEIN_LET(isObject, skips('{'));
        if (!isObject)
            return misshapen();
        for (bool isFirst = true;; isFirst = false) {
            SKEIN_LET(isEnd, skips('}'));
            if (isEnd)
                break;
            SKEIN_LET(hasComma, skips(','));
            if (hasComma == isFirst)
                return misshapen();
            SKEIN_TRY(readMember());
        }
        SKEIN_TRY(skips(' '));
        if (!rest().empty())
            return misshapen();
        if (!m_keys.contains("magic") && !m_keys.contains("vertices"))
            return Error{ErrorCode::Unsupported,
                         QObject::tr("This is not a Crystal snapshot: it has neither “magic” nor “vertices”."), m_path};
        return {};
    }

    Status readMember()
    {
        SKEIN_LET(spelling, peekValue());
        const std::string quoted(spelling);
        const Value parsedKey = LineParser::parseValue(quoted).value_or(Value());
        const std::string key(parsedKey.view().text());
        m_at += quoted.size();
        SKEIN_LET(hasColon, skips(':'));
        if (parsedKey.view().kind() != ValueKind::Text || !hasColon)
            return misshapen();
        if (!m_keys.insert(key).second)
            return damaged(QObject::tr("The field %1 comes twice.").arg(inQuotes(key)));
        const bool isList = key == "vertices" || key == "edges";
        SKEIN_LET(isArray, isList ? skips('[') : false);
        if (isArray)
            return readArray(key == "edges" ? Kind::Edge : Kind::Node);

        SKEIN_LET(text, peekValue());
        const auto value = LineParser::parseValue(text);
        if (!value)
            return misshapen();
        uint64_t number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        const bool isCount = error == std::errc() && end == text.data() + text.size();
        if (key == "magic" && value->view().text() != "crystal-snapshot")
            return Error{ErrorCode::Unsupported,
                         QObject::tr("This is not a Crystal snapshot: its magic is %1.").arg(inQuotes(text)), m_path};
        if (key == "format_version" && (!isCount || number > 1))
            return Error{
                ErrorCode::Unsupported,
                QObject::tr("The snapshot has format version %1, and Skein reads only 0 and 1.").arg(inQuotes(text)),
                m_path};
        if ((isList && text != "null") || (key == "lsn" && !isCount))
            return damaged(QObject::tr("The field %1 does not hold what it should.").arg(inQuotes(key)));
        if (key == "lsn")
            m_head.lsn = number;
        else if (!isList && key != "magic" && key != "format_version")
            m_head.unknownFields.append(",").append(quoted).append(":").append(text);
        m_at += text.size();
        return {};
    }

    void handOver()
    {
        for (const EntityBatch& batch : std::exchange(m_parsed, {}))
            m_take(batch.entities);
    }

    /// Parses pieces side by side, cut where objects seem to end: a piece that parses was cut rightly.
    /// Returns the offset up to which entities must be taken singly.
    Result<size_t> readPieces(Kind kind)
    {
        SKEIN_TRY(fill((m_pieceCount + 1) * pieceBytes));
        std::vector<std::string_view> pieces;
        for (std::string_view text = rest(); pieces.size() < m_pieceCount;) {
            const size_t gap = likelyGap(text, pieceBytes);
            if (gap == std::string_view::npos)
                break;
            pieces.push_back(text.substr(0, gap));
            text.remove_prefix(gap + 1);
        }
        std::vector<EntityBatch> batches(pieces.size());
        parallelTasks(pieces.size() + 1, [&](size_t task, size_t) {
            if (task == 0) {
                handOver();
                return;
            }
            constexpr size_t usualEntityBytes = 100;
            batches[task - 1].entities.reserve(pieceBytes / usualEntityBytes);
            std::ignore = parseEntities(pieces[task - 1], kind, batches[task - 1]);
        });
        for (size_t at = 0; at < pieces.size(); ++at) {
            if (batches[at].entities.empty()) {
                m_pieceCount = 1;
                return offset() + pieces[at].size();
            }
            m_at += pieces[at].size() + 1;
            m_parsed.push_back(std::move(batches[at]));
        }
        m_pieceCount = std::min(2 * m_pieceCount, mostPieces);
        return offset() + (pieces.empty() ? rest().size() + 1 : 0);
    }

    Status readOne(Kind kind)
    {
        SKEIN_LET(text, peekValue());
        if (m_parsed.empty())
            m_parsed.emplace_back();
        if (const Status parsed = parseEntities(text, kind, m_parsed.back()); !parsed)
            return damaged((kind == Kind::Edge ? QObject::tr("An edge cannot be read. %1")
                                               : QObject::tr("A vertex cannot be read. %1"))
                               .arg(parsed.error().message));
        m_at += text.size();
        return {};
    }

    /// Moves to what seems to be the next entity, or the start of the edges. False if there is neither.
    Result<bool> stepOverDamage(Kind& kind)
    {
        SKEIN_TRY(fill(mostPieces * pieceBytes));
        const size_t gap = likelyGap(rest(), 0);
        const size_t edges = kind == Kind::Node && !m_keys.contains("edges") ? rest().substr(0, gap).find(R"("edges")")
                                                                             : std::string_view::npos;
        const size_t next = edges == std::string_view::npos ? gap : rest().find('[', edges);
        if (edges != std::string_view::npos)
            kind = Kind::Edge;
        m_at += next == std::string_view::npos ? 0 : next + 1;
        return next != std::string_view::npos;
    }

    Status readArray(Kind kind)
    {
        SKEIN_LET(isEmpty, skips(']'));
        for (size_t singlyUpTo = 0; !isEmpty;) {
            if (offset() >= singlyUpTo) {
                SKEIN_LET(limit, readPieces(kind));
                singlyUpTo = limit;
                continue;
            }
            Status read = readOne(kind);
            if (read) {
                SKEIN_LET(goesOn, skips(','));
                SKEIN_LET(isEnd, goesOn ? false : skips(']'));
                if (isEnd)
                    break;
                if (goesOn)
                    continue;
                read = misshapen();
            }
            SKEIN_LET(canGoOn, m_isLenient && read.error().code == ErrorCode::Damaged ? stepOverDamage(kind) : false);
            if (!canGoOn)
                return read;
            m_head.damage.push_back({NoticeCode::DamagedFile, read.error().message, snapshotName});
        }
        return {};
    }

    FileSystem& m_files;
    const QString& m_path;
    size_t m_size;
    const bool m_isLenient;
    const Take& m_take;
    ProgressSpan m_progress;
    std::string m_buffer;
    size_t m_bufferStart = 0;
    size_t m_at = 0;
    size_t m_pieceCount = 1;
    std::vector<EntityBatch> m_parsed;
    std::set<std::string> m_keys;
    SnapshotHead m_head;
};

} // namespace

bool looksLikeSnapshot(std::string_view start)
{
    bool isCrystal = false;
    json::forEachSlice(start, [&](std::string_view key, std::string_view) {
        isCrystal |= key == "magic" || key == "vertices" || key == "edges" || key == "lsn";
    });
    return isCrystal;
}

Result<SnapshotHead> readSnapshot(FileSystem& files, const QString& path, bool isLenient,
                                  const std::function<void(std::span<const Entity>)>& take, ProgressSpan progress)
{
    SKEIN_LET(size, files.size(path));
    return SnapshotReader(files, path, size, isLenient, take, progress).run();
}

std::vector<VersionRef> entitiesOf(const Snapshot& graph)
{
    std::vector<VersionRef> versions;
    for (const Kind kind : {Kind::Node, Kind::Property, Kind::Edge}) {
        const ElementTable& table = graph.table(kind);
        for (Index element = 0; element < graph.indexLimit(kind); ++element) {
            if (const Index version = table.winner[element];
                version != noIndex && !table.versions[version].deleted && belongsInFiles(kind, table.key(element)))
                versions.push_back({kind, version});
        }
    }
    return versions;
}

Status spellEntities(const Snapshot& graph, std::span<const VersionRef> versions, const Dialect& dialect,
                     const std::function<Status(size_t, std::string_view)>& take)
{
    const auto rowAt = [&](size_t at) -> const Version& {
        return graph.table(versions[at].kind).versions[versions[at].version];
    };
    constexpr size_t usualEntityBytes = 200;
    std::vector<size_t> bounds{0};
    for (size_t at = 0, bytes = 0; at < versions.size(); ++at) {
        bytes += usualEntityBytes + rowAt(at).content().packed().size();
        if (bytes >= pieceBytes || at + 1 == versions.size()) {
            bounds.push_back(at + 1);
            bytes = 0;
        }
    }
    struct Piece {
        std::string text;
        std::vector<size_t> ends;
    };
    const auto spell = [&](size_t number) {
        Piece piece;
        piece.text.reserve(2 * pieceBytes);
        for (size_t at = bounds[number]; at < bounds[number + 1]; ++at) {
            graph.prefetchEndsOf(rowAt(std::min(at + 8, versions.size() - 1)));
            if (rowAt(at).deleted)
                piece.text += entityId(graph, {versions[at].kind, rowAt(at).element});
            else
                appendEntity(piece.text, graph, versions[at].kind, versions[at].version, dialect);
            piece.ends.push_back(piece.text.size());
        }
        return piece;
    };
    return inOrder(bounds.size() - 1, spell, [&](size_t number, const Piece& piece) -> Status {
        size_t at = bounds[number];
        size_t start = 0;
        for (const size_t end : piece.ends) {
            SKEIN_TRY(take(at++, std::string_view(piece.text).substr(start, end - start)));
            start = end;
        }
        return {};
    });
}

SnapshotWriter::SnapshotWriter(FileSystem& files, QString path, const SnapshotHead& head)
    : m_files(files), m_path(std::move(path)),
      m_text(R"({"magic":"crystal-snapshot","format_version":1,"lsn":)" + std::to_string(head.lsn.value_or(0)) +
             head.unknownFields + R"(,"vertices":[)")
{
}

void SnapshotWriter::startEdges()
{
    if (!std::exchange(m_isAtEdges, true)) {
        m_text += "\n],\"edges\":[";
        m_needsComma = false;
    }
}

Status SnapshotWriter::add(Kind kind, std::string_view entity)
{
    constexpr size_t mostHeld = 32 << 20;
    if (kind == Kind::Edge)
        startEdges();
    if (std::exchange(m_needsComma, true))
        m_text += ',';
    (m_text += '\n') += entity;
    return m_text.size() > mostHeld ? flush() : Status();
}

Status SnapshotWriter::finish()
{
    startEdges();
    m_text += "\n]}\n";
    return flush();
}

Status SnapshotWriter::flush()
{
    if (!m_isStarted)
        SKEIN_TRY(m_files.remove(m_path));
    SKEIN_TRY(m_files.write(m_path, m_text,
                            std::exchange(m_isStarted, true) ? FileSystem::WriteMode::Append
                                                             : FileSystem::WriteMode::CreateNew));
    m_text.clear();
    return {};
}

} // namespace skein::crystal
