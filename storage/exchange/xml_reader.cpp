#include "storage/exchange/xml_reader.h"

#include "storage/exchange/input_file.h"
#include "storage/graph/packing.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <QStringDecoder>
#include <condition_variable>
#include <deque>
#include <expat.h>
#include <mutex>
#include <thread>

namespace skein {

namespace {

std::string_view withoutXmlPrefix(std::string_view name)
{
    return name.substr(name.find(':') + 1);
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

struct XmlReader::Callbacks {
    static XmlReader& readerOf(void* data) { return *static_cast<XmlReader*>(data); }

    static void start(void* data, const char* name, const char** attributes)
    {
        XmlReader& reader = readerOf(data);
        if (++reader.m_depth > limits::xmlDepth)
            reader.fail(QObject::tr("Elements are nested more than %1 levels deep.").arg(limits::xmlDepth),
                        ErrorCode::TooLarge);
        if (reader.m_hasEnded)
            return;
        reader.m_attributes.all.clear();
        for (; *attributes; attributes += 2) {
            if (const std::string_view key = attributes[0]; key != "xmlns" && !key.starts_with("xmlns:"))
                reader.m_attributes.all.push_back({withoutXmlPrefix(key), attributes[1]});
        }
        reader.startElement(withoutXmlPrefix(name), reader.m_attributes);
    }
    static void end(void* data, const char* name)
    {
        XmlReader& reader = readerOf(data);
        if (!reader.m_hasEnded)
            reader.endElement(withoutXmlPrefix(name));
        --reader.m_depth;
    }
    static void text(void* data, const char* text, int size)
    {
        if (XmlReader& reader = readerOf(data); !reader.m_hasEnded)
            reader.characters({text, size_t(size)});
    }
    static void refuseEntity(void* data, const char* name, int)
    {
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

Status XmlReader::read(const ByteSource& source, const QString& path)
{
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> owned(XML_ParserCreate(nullptr), XML_ParserFree);
    XML_Parser parser = owned.get();
    m_parser = parser;
    m_depth = 0;
    m_hasEnded = false;
    m_failure.reset();
    XML_SetUserData(parser, this);
    XML_SetElementHandler(parser, Callbacks::start, Callbacks::end);
    XML_SetCharacterDataHandler(parser, Callbacks::text);
    XML_SetEntityDeclHandler(parser, Callbacks::declareEntity);
    XML_SetSkippedEntityHandler(parser, Callbacks::refuseEntity);
    XML_SetUnknownEncodingHandler(parser, Callbacks::describeEncoding, nullptr);

    constexpr int pieceSize = 128 << 10;
    size_t given = 0;
    size_t parsed = 0;
    for (bool isLast = false; !isLast && !m_hasEnded;) {
        auto* buffer = static_cast<char*>(XML_GetBuffer(parser, pieceSize));
        if (!buffer || given - parsed > limits::lineBytes) {
            return Error{ErrorCode::TooLarge,
                         QObject::tr("One XML tag is longer than the limit of %1 MiB.").arg(limits::lineBytes >> 20),
                         path, line()};
        }
        SKEIN_LET(count, source({buffer, pieceSize}));
        given += count;
        isLast = count == 0;
        if (XML_ParseBuffer(parser, int(count), isLast) == XML_STATUS_ERROR && !m_hasEnded)
            return Error{ErrorCode::BadInput,
                         given == 0 ? QObject::tr("The file is empty.") : xmlProblem(XML_GetErrorCode(parser)), path,
                         line()};
        // Asked here, since expat forgets its place when it hands out the next buffer.
        parsed = std::max(parsed, size_t(std::max<XML_Index>(XML_GetCurrentByteIndex(parser), 0)));
    }
    if (m_failure)
        return Error{m_failure->code, m_failure->message, path, m_failure->line};
    return {};
}

/// Packs what it parses into batches, for one other thread to take.
class XmlReader::Recorder final : public XmlReader {
public:
    enum Event : char { Start, End, Text };

    Status record(const QString& path, ProgressSpan progress)
    {
        InputFile file(path, progress);
        Status outcome = read(
            [&](std::span<char> buffer) {
                handOver();
                return file.read(buffer);
            },
            path);
        handOver();
        close();
        return outcome;
    }
    /// Empty once all are taken.
    std::string take()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [&] { return m_isClosed || !m_ready.empty(); });
        std::string batch;
        if (!m_ready.empty()) {
            batch = std::move(m_ready.front());
            m_ready.pop_front();
        }
        m_changed.notify_all();
        return batch;
    }
    void close()
    {
        const std::lock_guard lock(m_mutex);
        m_isClosed = true;
        m_changed.notify_all();
    }

private:
    void handOver()
    {
        constexpr size_t mostWaiting = 8;
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [&] { return m_isClosed || m_ready.size() < mostWaiting; });
        if (m_isClosed)
            stop();
        else if (!m_batch.empty())
            m_batch.reserve(m_ready.emplace_back(std::exchange(m_batch, {})).size() * 5 / 4);
        m_changed.notify_all();
    }
    void startElement(std::string_view name, const XmlAttributes& attributes) override
    {
        packing::putBytes(m_batch += char(Start), name);
        packing::putNumber(m_batch, uint64_t(line()));
        packing::putNumber(m_batch, attributes.all.size());
        for (const XmlAttribute& attribute : attributes.all) {
            packing::putBytes(m_batch, attribute.name);
            packing::putBytes(m_batch, attribute.value);
        }
    }
    void endElement(std::string_view name) override { packing::putBytes(m_batch += char(End), name); }
    void characters(std::string_view text) override { packing::putBytes(m_batch += char(Text), text); }

    std::string m_batch;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::string> m_ready;
    bool m_isClosed = false;
};

void XmlReader::replay(std::string_view events)
{
    for (const char* in = events.data(); in != events.data() + events.size() && !m_hasEnded;) {
        const char event = *in++;
        const std::string_view text = packing::takeBytes(in);
        if (event == Recorder::Text) {
            characters(text);
        } else if (event == Recorder::End) {
            endElement(text);
            --m_depth;
        } else {
            m_replayedLine = qint64(packing::takeNumber(in));
            m_attributes.all.resize(packing::takeNumber(in));
            for (XmlAttribute& attribute : m_attributes.all)
                attribute = {packing::takeBytes(in), packing::takeBytes(in)};
            ++m_depth;
            startElement(text, m_attributes);
        }
    }
}

Status XmlReader::readFile(const QString& path, ProgressSpan progress)
{
    m_parser = nullptr;
    m_depth = 0;
    m_hasEnded = false;
    m_failure.reset();
    Recorder recorder;
    Status parsed;
    std::thread parser([&] { parsed = recorder.record(path, progress); });
    for (std::string events; !m_hasEnded && !(events = recorder.take()).empty();)
        replay(events);
    recorder.close();
    parser.join();
    if (m_failure)
        return Error{m_failure->code, m_failure->message, path, m_failure->line};
    return m_hasEnded ? Status() : parsed;
}

qint64 XmlReader::line() const
{
    return m_parser ? qint64(XML_GetCurrentLineNumber(static_cast<XML_Parser>(m_parser))) : m_replayedLine;
}

void XmlReader::fail(const QString& message, ErrorCode code)
{
    if (!m_hasEnded)
        m_failure = Error{code, message, {}, line()};
    stop();
}

void XmlReader::stop()
{
    if (!std::exchange(m_hasEnded, true) && m_parser)
        XML_StopParser(static_cast<XML_Parser>(m_parser), XML_FALSE);
}

} // namespace skein
