#include "storage/exchange/xml_reader.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/input_file.h"
#include "storage/graph/packing.h"
#include "storage/limits.h"
#include "storage/pipeline.h"
#include "storage/wording.h"

#include <QScopeGuard>
#include <QStringDecoder>
#include <expat.h>

namespace skein {

namespace {

std::string_view withoutXmlPrefix(std::string_view name)
{
    return name.substr(name.find(':') + 1);
}

using OwnedXmlParser = std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)>;

constexpr size_t xmlPieceBytes = 128 << 10;

template <class Visit>
void forEachXmlAttribute(const char** attributes, const Visit& visit)
{
    for (; *attributes; attributes += 2) {
        if (const std::string_view key = attributes[0]; key != "xmlns" && !key.starts_with("xmlns:"))
            visit(withoutXmlPrefix(key), std::string_view(attributes[1]));
    }
}

QString xmlProblem(XML_Error code)
{
    switch (code) {
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_UNCLOSED_CDATA_SECTION:
    case XML_ERROR_PARTIAL_CHAR:
        return QObject::tr("The file ends too early. It may have been cut short.");
    case XML_ERROR_INVALID_TOKEN:
    case XML_ERROR_BAD_CHAR_REF:
        return QObject::tr("This is not valid XML: it has a character that is not allowed here, such as a bare “&”, a "
                           "control character or text in another encoding.");
    default:
        return QObject::tr("This is not valid XML: %1.").arg(QString::fromUtf8(XML_ErrorString(code)));
    }
}

} // namespace

/// The parser that goes through the file in order, and skips the pieces that others have parsed.
struct XmlReader::Stream {
    /// Whether a piece that comes now means what it would mean by itself.
    bool canSkip() const { return isPlain && lastTagEnd == given; }
    qint64 line() const { return qint64(XML_GetCurrentLineNumber(parser.get())) + skippedLines; }

    OwnedXmlParser parser{XML_ParserCreate(nullptr), XML_ParserFree};
    std::string heldBack;
    size_t given = 0;
    size_t parsed = 0;
    size_t lastTagEnd = SIZE_MAX; // counted only inside the root element
    bool isPlain = true;          // UTF-8, without a document type that could supply attributes
    qint64 skippedLines = 0;
    qint64 tagLine = 1; // of the last start tag
};

struct XmlReader::Piece {
    enum Event : char { Start, End, Text };

    std::string bytes;
    std::string events; // empty unless the bytes are whole elements
    qint64 lineBreaks = 0;
};

/// Parses a piece by itself, inside a root element of its own.
class XmlReader::Recorder {
public:
    static void record(Piece& piece)
    {
        Recorder recorder(piece.events);
        XML_Parser parser = recorder.m_parser.get();
        XML_SetUserData(parser, &recorder);
        XML_SetElementHandler(parser, start, end);
        XML_SetCharacterDataHandler(parser, text);
        const auto takes = [parser](std::string_view part, bool isLast) {
            return XML_Parse(parser, part.data(), int(part.size()), isLast) == XML_STATUS_OK;
        };
        if (!piece.bytes.ends_with('>') || !takes("<r>", false) || !takes(piece.bytes, false) || !takes("</r>", true))
            piece.events.clear();
        piece.lineBreaks = qint64(XML_GetCurrentLineNumber(parser)) - 1;
    }

private:
    explicit Recorder(std::string& events) : m_events(events) {}

    static void start(void* data, const char* name, const char** attributes)
    {
        auto& self = *static_cast<Recorder*>(data);
        if (self.m_depth++ == 0)
            return;
        packing::putBytes(self.m_events += char(Piece::Start), withoutXmlPrefix(name));
        packing::putNumber(self.m_events, XML_GetCurrentLineNumber(self.m_parser.get()) - 1);
        forEachXmlAttribute(attributes, [&](std::string_view key, std::string_view value) {
            packing::putBytes(self.m_events += char(true), key);
            packing::putBytes(self.m_events, value);
        });
        self.m_events += char(false);
    }

    static void end(void* data, const char* name)
    {
        if (auto& self = *static_cast<Recorder*>(data); --self.m_depth > 0)
            packing::putBytes(self.m_events += char(Piece::End), withoutXmlPrefix(name));
    }

    static void text(void* data, const char* text, int size)
    {
        packing::putBytes(static_cast<Recorder*>(data)->m_events += char(Piece::Text), {text, size_t(size)});
    }

    OwnedXmlParser m_parser{XML_ParserCreate(nullptr), XML_ParserFree};
    std::string& m_events;
    int m_depth = 0;
};

struct XmlReader::Callbacks {
    static XmlReader& readerOf(void* data) { return *static_cast<XmlReader*>(data); }

    static void noteTag(XmlReader& reader)
    {
        XML_Parser parser = reader.m_stream->parser.get();
        if (reader.m_depth > 0)
            reader.m_stream->lastTagEnd = size_t(XML_GetCurrentByteIndex(parser) + XML_GetCurrentByteCount(parser));
        else
            reader.m_stream->lastTagEnd = SIZE_MAX;
    }

    static void start(void* data, const char* name, const char** attributes)
    {
        XmlReader& reader = readerOf(data);
        reader.m_stream->tagLine = reader.m_stream->line();
        if (!reader.enter())
            return;
        noteTag(reader);
        forEachXmlAttribute(attributes, [&](std::string_view key, std::string_view value) {
            reader.m_attributes.all.push_back({key, value});
        });
        reader.startElement(withoutXmlPrefix(name), reader.m_attributes);
    }

    static void end(void* data, const char* name)
    {
        XmlReader& reader = readerOf(data);
        if (!reader.m_hasEnded)
            reader.endElement(withoutXmlPrefix(name));
        --reader.m_depth;
        noteTag(reader);
    }

    static void declareXml(void* data, const char*, const char* encoding, int)
    {
        readerOf(data).m_stream->isPlain &= !encoding || asciiLower(encoding) == "utf-8";
    }

    static void declareType(void* data, const char*, const char*, const char*, int)
    {
        readerOf(data).m_stream->isPlain = false;
    }

    static void text(void* data, const char* text, int size)
    {
        if (XmlReader& reader = readerOf(data); !reader.m_hasEnded)
            reader.characters({text, size_t(size)});
    }
    static void refuseEntity(void* data, const char* name, int)
    {
        readerOf(data).m_stream->tagLine = readerOf(data).m_stream->line();
        readerOf(data).fail(QObject::tr("The file uses the XML entity %1. Entities are never expanded or fetched.")
                                .arg(inQuotes(std::string_view(name))));
    }
    static void declareEntity(void* data, const char* name, int, const char*, int, const char*, const char*,
                              const char*, const char*)
    {
        refuseEntity(data, name, 0);
    }
    /// Encodings of one byte a character, such as windows-1252.
    static int describeEncoding(void*, const char* name, XML_Encoding* encoding)
    {
        QStringDecoder decoder(name, QStringConverter::Flag::Stateless);
        for (int byte = 0; byte < 256 && decoder.isValid(); ++byte) {
            const char one = char(byte);
            const QString text = decoder.decode(QByteArrayView(&one, 1));
            encoding->map[byte] = text.size() == 1 && text[0] != QChar::ReplacementCharacter ? text[0].unicode() : -1;
        }
        return decoder.isValid() ? XML_STATUS_OK : XML_STATUS_ERROR;
    }
};

/// Reads on, and cuts between two repeated elements if it can. The piece is empty at the end.
Status XmlReader::readPiece(const ByteSource& source, std::string& rest, std::string& piece) const
{
    piece.swap(rest);
    rest.clear();
    const size_t had = piece.size();
    piece.resize(had + xmlPieceBytes);
    SKEIN_LET(count, source({piece.data() + had, xmlPieceBytes}));
    piece.resize(had + count);
    const auto isRepeated = [&](size_t at) {
        return std::ranges::any_of(m_repeatedTags,
                                   [&](std::string_view tag) { return piece.compare(at, tag.size(), tag) == 0; });
    };
    size_t next = m_repeatedTags.empty() ? std::string::npos : piece.rfind('<');
    while (next != std::string::npos && next > had && !isRepeated(next))
        next = piece.rfind('<', next - 1);
    if (const size_t last = next == std::string::npos || next <= had ? std::string::npos : piece.rfind('>', next);
        last != std::string::npos) {
        rest.assign(piece, last + 1);
        piece.resize(last + 1);
    }
    return {};
}

void XmlReader::parse(std::string_view bytes, bool isLast)
{
    Stream& stream = *m_stream;
    XML_Parser parser = stream.parser.get();
    const size_t unfinished = stream.given - stream.parsed;
    const bool isTooLong = unfinished > limits::lineBytes;
    std::string joined;
    // Expat before 2.6 scans an unfinished tag from its start on every call, so a long one is fed in doubling steps.
    if (unfinished > xmlPieceBytes && !isTooLong) {
        stream.heldBack += bytes;
        if (!isLast && stream.heldBack.size() <= std::min(unfinished, limits::lineBytes - unfinished))
            return;
        bytes = joined = std::exchange(stream.heldBack, {});
    }
    stream.given += bytes.size();
    if (isTooLong || XML_Parse(parser, bytes.data(), int(bytes.size()), isLast) == XML_STATUS_ERROR) {
        stream.tagLine = stream.line();
        if (isTooLong)
            fail(QObject::tr("One XML tag is longer than the limit of %1 MiB.").arg(limits::lineBytes >> 20),
                 ErrorCode::TooLarge);
        else
            fail(stream.given == 0 ? QObject::tr("The file is empty.") : xmlProblem(XML_GetErrorCode(parser)));
    }
    stream.parsed = std::max(stream.parsed, size_t(std::max<XML_Index>(XML_GetCurrentByteIndex(parser), 0)));
}

void XmlReader::replay(const Piece& piece)
{
    const qint64 firstLine = m_stream->line();
    const char* const end = piece.events.data() + piece.events.size();
    for (const char* in = piece.events.data(); in != end && !m_hasEnded;) {
        const char event = *in++;
        const std::string_view text = packing::takeBytes(in);
        if (event == Piece::Text) {
            characters(text);
        } else if (event == Piece::End) {
            endElement(text);
            --m_depth;
        } else {
            m_stream->tagLine = firstLine + qint64(packing::takeNumber(in));
            if (!enter())
                return;
            while (*in++)
                m_attributes.all.push_back({packing::takeBytes(in), packing::takeBytes(in)});
            startElement(text, m_attributes);
        }
    }
    m_stream->skippedLines += piece.lineBreaks;
}

/// False if the reading has ended.
bool XmlReader::enter()
{
    if (++m_depth > limits::xmlDepth)
        fail(QObject::tr("Elements are nested more than %1 levels deep.").arg(limits::xmlDepth), ErrorCode::TooLarge);
    m_attributes.all.clear();
    return !m_hasEnded;
}

Status XmlReader::read(const ByteSource& source, const QString& path)
{
    Stream stream;
    m_stream = &stream;
    const auto forget = qScopeGuard([this] { m_stream = nullptr; });
    m_depth = 0;
    m_hasEnded = false;
    m_failure.reset();
    XML_Parser parser = stream.parser.get();
    XML_SetUserData(parser, this);
    XML_SetElementHandler(parser, Callbacks::start, Callbacks::end);
    XML_SetCharacterDataHandler(parser, Callbacks::text);
    XML_SetXmlDeclHandler(parser, Callbacks::declareXml);
    XML_SetStartDoctypeDeclHandler(parser, Callbacks::declareType);
    XML_SetEntityDeclHandler(parser, Callbacks::declareEntity);
    XML_SetSkippedEntityHandler(parser, Callbacks::refuseEntity);
    XML_SetUnknownEncodingHandler(parser, Callbacks::describeEncoding, nullptr);

    // The rounds start small, for a reader that stops early.
    std::vector<Piece> pieces(4 * pipelineDepth());
    std::string rest;
    for (size_t round = 1; !m_hasEnded; round = std::min(2 * round, pieces.size())) {
        size_t count = 0;
        for (; count < round && (count == 0 || !pieces[count - 1].bytes.empty()); ++count)
            SKEIN_TRY(readPiece(source, rest, pieces[count].bytes));
        const bool mayRecord = stream.isPlain && m_depth > 0 && !m_repeatedTags.empty();
        pipeline(
            count,
            [&](size_t at, size_t) {
                pieces[at].events.clear();
                if (mayRecord)
                    Recorder::record(pieces[at]);
            },
            [&](size_t at, size_t) {
                const Piece& piece = pieces[at];
                if (m_hasEnded)
                    return;
                if (!piece.events.empty() && stream.canSkip())
                    replay(piece);
                else
                    parse(piece.bytes, piece.bytes.empty());
                m_hasEnded |= piece.bytes.empty();
            });
    }
    if (m_failure)
        return Error{m_failure->code, m_failure->message, path, m_failure->line};
    return {};
}

Status XmlReader::readFile(const QString& path, ProgressSpan progress)
{
    InputFile file(path, progress);
    return read([&](std::span<char> buffer) { return file.read(buffer); }, path);
}

qint64 XmlReader::line() const
{
    return m_stream->tagLine;
}

void XmlReader::fail(const QString& message, ErrorCode code)
{
    if (!m_hasEnded)
        m_failure = Error{code, message, {}, line()};
    stop();
}

void XmlReader::stop()
{
    if (!std::exchange(m_hasEnded, true))
        XML_StopParser(m_stream->parser.get(), XML_FALSE);
}

} // namespace skein
