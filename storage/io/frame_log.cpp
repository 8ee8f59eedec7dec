#include "storage/io/frame_log.h"

#include "storage/graph/packing.h"
#include "storage/graph/uuid.h"
#include "storage/wording.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace skein {
namespace {

constexpr std::string_view frameMagic = "SKF1";
constexpr uint32_t padding = 0; // the type of frames that readers pass over

struct FrameHeader {
    uint32_t magic = packing::load<uint32_t>(frameMagic.data());
    uint32_t type = 0;
    uint64_t labelSize = 0;
    uint64_t bodySize = 0;
    uint64_t labelHash = 0;
    uint64_t bodyHash = 0;
    uint64_t checksum = 0;

    // The offset is part of it, so that a frame quoted inside a body is never taken for a real one.
    uint64_t computeChecksum(qint64 offset) const
    {
        return hashBytes(packing::bytesOf(*this).substr(0, offsetof(FrameHeader, checksum)), uint64_t(offset));
    }
};

/// All of a frame but its body.
FrameHeader appendFrameHead(std::string& out, qint64 offset, uint32_t type, std::string_view label,
                            std::span<const std::string> body)
{
    FrameHeader header{.type = type, .labelSize = label.size(), .bodySize = 0};
    XXH3_state_t hash;
    XXH3_64bits_reset(&hash);
    for (const std::string& piece : body) {
        XXH3_64bits_update(&hash, piece.data(), piece.size());
        header.bodySize += piece.size();
    }
    header.labelHash = hashBytes(label);
    header.bodyHash = XXH3_64bits_digest(&hash); // as hashBytes() of the whole
    header.checksum = header.computeChecksum(offset);
    out.append(packing::bytesOf(header)).append(label);
    return header;
}

/// Serves many small reads from few large ones.
class ReadWindow {
public:
    ReadWindow(FileSystem& files, const QString& path) : m_files(files), m_path(path) {}

    Result<std::string_view> at(qint64 offset, size_t length)
    {
        if (offset < m_start || size_t(offset - m_start) + length > m_bytes.size()) {
            constexpr size_t usualLength = 64 << 10;
            m_bytes.clear();
            m_start = offset;
            SKEIN_TRY(m_files.read(m_path, offset, std::max(length, usualLength), m_bytes));
        }
        return std::string_view(m_bytes).substr(size_t(offset - m_start), length);
    }

private:
    FileSystem& m_files;
    const QString& m_path;
    qint64 m_start = 0;
    std::string m_bytes;
};

Result<std::optional<FrameLog::Frame>> frameAt(ReadWindow& window, qint64 offset, qint64 fileSize)
{
    const std::optional<FrameLog::Frame> none;
    SKEIN_LET(bytes, window.at(offset, sizeof(FrameHeader)));
    if (bytes.size() < sizeof(FrameHeader) || !bytes.starts_with(frameMagic))
        return none;
    const auto header = packing::load<FrameHeader>(bytes.data());
    const qint64 labelOffset = offset + qint64(sizeof(FrameHeader));
    const auto room = uint64_t(std::max<qint64>(fileSize - labelOffset, 0));
    if (header.checksum != header.computeChecksum(offset) || header.labelSize > room ||
        header.bodySize > room - header.labelSize)
        return none;
    SKEIN_LET(label, window.at(labelOffset, header.labelSize));
    if (hashBytes(label) != header.labelHash)
        return none;
    return std::optional(FrameLog::Frame{header.type, std::string(label), labelOffset + qint64(header.labelSize),
                                         header.bodySize, header.bodyHash});
}

} // namespace

Result<std::vector<FrameLog::Frame>> FrameLog::catchUp()
{
    std::vector<Frame> frames;
    const auto size = m_files.size(m_path);
    if (!size && size.error().code != ErrorCode::NotFound)
        return size.error();
    m_fileSize = size ? *size : 0;
    SKEIN_TRY(checkUnchanged());

    ReadWindow window(m_files, m_path);
    qint64 end = m_end;
    qint64 lastOffset = 0;
    for (qint64 offset = m_end; offset < m_fileSize;) {
        SKEIN_LET(frame, frameAt(window, offset, m_fileSize));
        if (!frame) {
            ++offset;
            continue;
        }
        const qint64 frameEnd = frame->bodyOffset + qint64(frame->bodySize);
        // Each frame was synced before the next began, so only the last can be torn.
        if (frameEnd == m_fileSize && frame->bodySize > 0) {
            if (const auto bytes = body(*frame); !bytes) {
                if (bytes.error().code != ErrorCode::BadInput)
                    return bytes.error();
                break;
            }
        }
        if (offset != end)
            m_damageEnd = offset;
        if (frame->type != padding)
            frames.push_back(std::move(*frame));
        lastOffset = offset;
        offset = end = frameEnd;
    }
    if (end != m_end) {
        SKEIN_LET(header, window.at(lastOffset, sizeof(FrameHeader)));
        m_lastHeader = header;
        m_lastOffset = lastOffset;
    }
    m_end = end;
    return frames;
}

Result<FrameLog::Frame> FrameLog::append(uint32_t type, std::string label, std::string_view body)
{
    return appendPieces(type, std::move(label), std::vector<std::string>(1, std::string(body)));
}

Result<FrameLog::Frame> FrameLog::appendPieces(uint32_t type, std::string label, std::vector<std::string> body)
{
    SKEIN_TRY(cutTornTail());
    std::string bytes;
    const FrameHeader header = appendFrameHead(bytes, m_end, type, label, body);
    const size_t frameSize = bytes.size() + header.bodySize;

    // Until the last write, the frame is a torn tail like any other.
    constexpr size_t bytesInWrite = 8 << 20;
    Status written;
    for (auto piece = body.begin(); written && (piece != body.end() || !bytes.empty()); bytes.clear()) {
        for (; piece != body.end() && bytes.size() < bytesInWrite; ++piece)
            bytes += std::exchange(*piece, {});
        written = m_files.write(m_path, bytes, FileSystem::WriteMode::Append);
    }
    if (written && m_end == 0)
        written = m_files.syncDirectory(parentOf(m_path));
    if (!written) {
        std::ignore = m_files.truncate(m_path, m_end);
        return written.error();
    }
    m_lastOffset = m_end;
    m_lastHeader = packing::bytesOf(header);
    m_fileSize = m_end += qint64(frameSize);
    return Frame{type, std::move(label), m_end - qint64(header.bodySize), header.bodySize, header.bodyHash};
}

Status FrameLog::checkUnchanged() const
{
    std::string header;
    if (m_end > 0 && m_fileSize >= m_end)
        SKEIN_TRY(m_files.read(m_path, m_lastOffset, sizeof(FrameHeader), header));
    if (header != m_lastHeader)
        return Error{ErrorCode::Rewritten, QObject::tr("This was rewritten while in use. Open the graph again."),
                     m_path};
    return {};
}

Status FrameLog::rewrite(const std::function<Status(Frame&, std::string&)>& change, const std::function<Frame()>& last)
{
    FrameLog old(m_files, m_path);
    SKEIN_LET(frames, old.catchUp());
    // Padding of a random length, so that no frame stays at its old offset.
    std::string bytes;
    appendFrameHead(bytes, 0, padding, std::string(1 + randomNumber() % 4096, ' '), {});
    for (Frame& frame : frames) {
        SKEIN_LET(body, frame.bodySize > 0 ? old.body(frame) : std::string());
        SKEIN_TRY(change(frame, body));
        appendFrameHead(bytes, qint64(bytes.size()), frame.type, frame.label, {&body, 1});
        bytes += body;
    }
    const Frame added = last ? last() : Frame();
    appendFrameHead(bytes, qint64(bytes.size()), added.type, added.label, {});
    return m_files.writeWhole(m_path, bytes, true);
}

Status FrameLog::cutTornTail()
{
    if (m_fileSize == m_end)
        return {};
    // A torn write and a damaged last frame look alike, so the bytes are kept.
    std::string tail;
    SKEIN_TRY(m_files.read(m_path, m_end, size_t(m_fileSize - m_end), tail));
    SKEIN_TRY(m_files.writeWhole(m_path + ".cut-" + toQString(toHex(hashBytes(tail))), tail, true));
    SKEIN_TRY(m_files.truncate(m_path, m_end));
    m_fileSize = m_end;
    return {};
}

Result<std::string> FrameLog::read(qint64 offset, size_t size, uint64_t hash) const
{
    std::string bytes;
    SKEIN_TRY(m_files.read(m_path, offset, size, bytes));
    if (hashBytes(bytes) != hash)
        return Error{ErrorCode::BadInput, QObject::tr("The file is damaged near byte %1.").arg(offset), m_path};
    return bytes;
}

Status FrameLog::setCopyAside() const
{
    SKEIN_LET(bytes, m_files.readAll(m_path, std::numeric_limits<size_t>::max()));
    return m_files.writeWhole(m_path + ".damaged-" + toQString(toHex(hashBytes(bytes))), bytes, true);
}

uint64_t LabelReader::number()
{
    uint64_t number = 0;
    for (int shift = 0; !m_rest.empty() && shift < 64; shift += 7) {
        const auto byte = uint8_t(m_rest[0]);
        m_rest.remove_prefix(1);
        number |= uint64_t(byte & 0x7f) << shift;
        if (byte < 0x80)
            break;
    }
    return number;
}

std::string_view LabelReader::bytes()
{
    const uint64_t size = number();
    const std::string_view bytes = m_rest.substr(0, size);
    m_rest.remove_prefix(bytes.size());
    return bytes;
}

QString LabelReader::text()
{
    return toQString(bytes());
}

} // namespace skein
