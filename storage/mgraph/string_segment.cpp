#include "storage/mgraph/string_segment.h"

#include "storage/graph/uuid.h"
#include "storage/io/checksum.h"
#include "storage/limits.h"
#include "storage/parallel.h"

#include <lz4.h>
#include <xxhash.h>
#include <zstd.h>

namespace skein::mgraph {

namespace {

using packing::bytesOf;
using packing::load;

constexpr size_t stringHeaderBytes = 8;
constexpr size_t stringFooterBytes = 40;
constexpr size_t directoryEntryBytes = 16;
constexpr size_t hashBytesInEntry = 16;
constexpr size_t leastEntryBytes = hashBytesInEntry + 1 + 4;
constexpr size_t largestBlockBytes = 4 * limits::lineBytes;

struct StringBlock {
    std::string_view stored;
    std::string_view offsets;
    size_t unpackedSize = 0;
    size_t firstEntry = 0;
    bool isSound = true;
};

std::array<uint64_t, 2> digestOf(std::string_view text)
{
    const XXH128_hash_t digest = XXH3_128bits(text.data(), text.size());
    return {digest.low64, digest.high64};
}

std::optional<std::string_view> entryAt(std::string_view payload, size_t offset)
{
    if (offset > payload.size() || payload.size() - offset < leastEntryBytes)
        return std::nullopt;
    size_t at = offset + hashBytesInEntry;
    uint64_t length = 0;
    for (int shift = 0; shift == 0 || (payload[at - 1] & 0x80) != 0; shift += 7) {
        if (at == payload.size() || shift > 35)
            return std::nullopt;
        length |= uint64_t(payload[at++] & 0x7f) << shift;
    }
    if (length + 4 > payload.size() - at)
        return std::nullopt;
    const std::string_view text = payload.substr(at, length);
    const bool isSound = load<uint32_t>(&payload[at + length]) == crc32Of(text) &&
                         load<std::array<uint64_t, 2>>(&payload[offset]) == digestOf(text);
    return isSound ? std::optional(text) : std::nullopt;
}

bool unpack(Compression compression, std::string_view packed, char* out, size_t size)
{
    if (compression == Compression::Lz4)
        return LZ4_decompress_safe(packed.data(), out, int(packed.size()), int(size)) == int(size);
    return ZSTD_decompress(out, size, packed.data(), packed.size()) == size;
}

std::string packedBlock(Compression compression, const std::string& payload)
{
    constexpr int zstdLevel = 3;
    if (compression == Compression::None)
        return payload;
    std::string stored(bytesOf(uint32_t(payload.size())));
    const size_t room = std::max(ZSTD_compressBound(payload.size()), size_t(LZ4_compressBound(int(payload.size()))));
    stored.resize(4 + room);
    const size_t size = compression == Compression::Lz4
                            ? size_t(LZ4_compress_default(payload.data(), &stored[4], int(payload.size()), int(room)))
                            : ZSTD_compress(&stored[4], room, payload.data(), payload.size(), zstdLevel);
    if (size == 0 || ZSTD_isError(size))
        throw std::bad_alloc();
    stored.resize(4 + size);
    return stored;
}

/// Nothing unless every count and length fits the file.
std::optional<std::vector<StringBlock>> blocksIn(std::string_view bytes, Compression compression)
{
    const char* footer = &bytes[bytes.size() - stringFooterBytes];
    const auto start = load<uint64_t>(footer);
    const size_t length = load<uint32_t>(footer + 8);
    const size_t count = load<uint32_t>(footer + 12);
    if (start > bytes.size() || start + length + stringFooterBytes != bytes.size() ||
        length != 4 + count * directoryEntryBytes || load<uint32_t>(&bytes[start]) != count ||
        load<uint32_t>(footer + 32) != crc32Of(bytes.substr(start, length)))
        return std::nullopt;
    std::vector<StringBlock> blocks;
    size_t end = stringHeaderBytes;
    size_t entries = 0;
    for (size_t block = 0; block < count; ++block) {
        const char* row = &bytes[start + 4 + block * directoryEntryBytes];
        const auto offset = load<uint64_t>(row);
        const size_t stored = load<uint32_t>(row + 8);
        const size_t inBlock = load<uint32_t>(row + 12);
        if (offset < end || offset > start || stored + 4 * inBlock + 4 > start - offset)
            return std::nullopt;
        end = offset + stored + 4 * inBlock + 4;
        StringBlock& one = blocks.emplace_back(
            StringBlock{bytes.substr(offset, stored), bytes.substr(offset + stored, 4 * inBlock), stored, entries});
        entries += inBlock;
        if (compression != Compression::None)
            one.unpackedSize = stored < 4 ? SIZE_MAX : load<uint32_t>(one.stored.data());
        const size_t bestRatio = compression == Compression::Zstd ? 32768 : 255;
        one.isSound = load<uint32_t>(&bytes[end - 4]) == inBlock &&
                      one.unpackedSize <= std::min(stored * bestRatio, largestBlockBytes);
    }
    return load<uint64_t>(footer + 16) == entries ? std::optional(std::move(blocks)) : std::nullopt;
}

} // namespace

StringSegment StringSegment::parse(std::string_view bytes, Faults& faults)
{
    const auto refused = [&](ErrorCode code, const QString& cause) {
        faults.add(code, Strings, cause);
        return StringSegment();
    };
    if (bytes.size() < stringHeaderBytes + stringFooterBytes || !bytes.starts_with("MGSS"))
        return refused(ErrorCode::Damaged, QObject::tr("The file is cut short, or is not what its name says."));
    const auto version = load<uint16_t>(&bytes[4]);
    const auto flags = load<uint16_t>(&bytes[6]);
    if (version != 1 && version != 2)
        return refused(ErrorCode::Unsupported,
                       QObject::tr("The file has version %1, and Skein reads only 1 and 2.").arg(version));
    if (version == 2 && flags > uint16_t(Compression::Zstd))
        return refused(ErrorCode::Unsupported,
                       QObject::tr("The file has the flags %1, which Skein does not know.").arg(flags));
    StringSegment segment{version == 1 ? Compression::None : Compression(flags)};
    auto blocks = bytes.ends_with("SSUF") ? blocksIn(bytes, segment.compression) : std::nullopt;
    if (!blocks)
        return refused(ErrorCode::Damaged, QObject::tr("The directory at the end of the file is damaged or cut off."));
    size_t unpacked = 0;
    for (const StringBlock& block : *blocks)
        unpacked += block.isSound ? block.unpackedSize : 0;
    if (unpacked > limits::inputFileBytes)
        return refused(
            ErrorCode::Unsupported,
            QObject::tr("The strings are larger than the limit of %1 GiB.").arg(limits::inputFileBytes >> 30));

    segment.entries.resize(blocks->empty() ? 0 : blocks->back().firstEntry + blocks->back().offsets.size() / 4);
    segment.blocks.resize(blocks->size());
    parallelTasks(blocks->size(), [&](size_t index, size_t) {
        StringBlock& block = (*blocks)[index];
        std::string_view payload = block.stored;
        if (block.isSound && segment.compression != Compression::None) {
            segment.blocks[index].reset(new char[block.unpackedSize]);
            payload = {segment.blocks[index].get(), block.unpackedSize};
            block.isSound =
                unpack(segment.compression, block.stored.substr(4), segment.blocks[index].get(), block.unpackedSize);
        }
        // Entries that overlap could make checking them take for ever.
        size_t budget = block.isSound ? payload.size() : 0;
        for (size_t entry = 0; entry < block.offsets.size() / 4 && budget > 0; ++entry) {
            const auto text = segment.entries[block.firstEntry + entry] =
                entryAt(payload, load<uint32_t>(&block.offsets[4 * entry]));
            budget -= std::min(budget, text ? text->size() + 1 : std::min(payload.size() / 64, size_t(1) << 20));
        }
    });
    for (size_t id = 0; id < segment.entries.size(); ++id) {
        if (!segment.entries[id])
            faults.add(ErrorCode::Damaged, Strings,
                       QObject::tr("String %1 cannot be unpacked, or fails its checksum.").arg(id));
    }
    return segment;
}

uint64_t StringSegmentWriter::intern(std::string_view text)
{
    for (uint64_t hash = hashBytes(text);; ++hash) {
        const auto [found, isNew] = m_ids.try_emplace(hash, m_strings.size());
        if (isNew)
            m_strings.push_back(m_bytes.keep(text));
        if (isNew || m_strings[found->second] == text)
            return found->second;
    }
}

std::string StringSegmentWriter::bytes(Compression compression) const
{
    constexpr size_t fullBlockBytes = 64 << 10;
    constexpr uint16_t version = 2;
    std::vector<size_t> firsts;
    size_t filled = fullBlockBytes;
    std::string length;
    for (size_t id = 0; id < m_strings.size(); ++id) {
        if (filled >= fullBlockBytes) {
            firsts.push_back(id);
            filled = 0;
        }
        length.clear();
        packing::putNumber(length, m_strings[id].size());
        filled += hashBytesInEntry + length.size() + m_strings[id].size() + 4;
    }
    firsts.push_back(m_strings.size());

    std::vector<std::pair<std::string, std::string>> blocks(firsts.size() - 1); // payload and offsets
    parallelTasks(blocks.size(), [&](size_t block, size_t) {
        std::string payload;
        for (size_t id = firsts[block]; id < firsts[block + 1]; ++id) {
            blocks[block].second += bytesOf(uint32_t(payload.size()));
            payload += bytesOf(digestOf(m_strings[id]));
            packing::putBytes(payload, m_strings[id]);
            payload += bytesOf(crc32Of(m_strings[id]));
        }
        blocks[block].first = packedBlock(compression, payload);
    });
    std::string out = std::string("MGSS").append(bytesOf(version)).append(bytesOf(compression));
    std::string directory(bytesOf(uint32_t(blocks.size())));
    for (const auto& [stored, offsets] : blocks) {
        const auto count = uint32_t(offsets.size() / 4);
        directory.append(bytesOf(uint64_t(out.size()))).append(bytesOf(uint32_t(stored.size()))).append(bytesOf(count));
        out.append(stored).append(offsets).append(bytesOf(count));
    }
    const uint64_t start = out.size();
    out.append(directory)
        .append(bytesOf(start))
        .append(bytesOf(std::array{uint32_t(directory.size()), uint32_t(blocks.size())}));
    return out.append(bytesOf(uint64_t(m_strings.size())))
        .append(bytesOf(std::array<uint32_t, 3>{0, 0, crc32Of(directory)}))
        .append("SSUF");
}

} // namespace skein::mgraph
