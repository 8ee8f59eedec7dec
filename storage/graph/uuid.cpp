#include "storage/graph/uuid.h"

#include <QtEndian>

// The plain SHA-1 calls are several times as fast as EVP's on short ids.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/rand.h>
#include <openssl/sha.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <cstring>
#include <memory>

namespace skein {
namespace {

constexpr uint64_t everyByte = 0x0101010101010101U;

/// Eight digits at once, first digit in the top byte.
uint64_t spellHex(uint32_t number)
{
    uint64_t nibbles = number;
    nibbles = (nibbles | nibbles << 16) & 0x0000ffff0000ffffU;
    nibbles = (nibbles | nibbles << 8) & 0x00ff00ff00ff00ffU;
    nibbles = (nibbles | nibbles << 4) & 0x0f0f0f0f0f0f0f0fU;
    const uint64_t letters = ((nibbles + 6 * everyByte) >> 4) & everyByte;
    return nibbles + '0' * everyByte + letters * ('a' - '0' - 10);
}

/// The inverse of spellHex. Sets bits in `wrong` if any byte is not a lower-case digit.
uint64_t readHex(uint64_t digits, uint64_t& wrong)
{
    uint64_t nibbles = (digits & 0x0f * everyByte) + ((digits >> 6) & everyByte) * 9;
    const uint64_t letters = ((nibbles + 6 * everyByte) >> 4) & everyByte;
    wrong |= (nibbles & 0xf0 * everyByte) | (digits ^ (nibbles + '0' * everyByte + letters * ('a' - '0' - 10)));
    nibbles = (nibbles | nibbles >> 4) & 0x00ff00ff00ff00ffU;
    nibbles = (nibbles | nibbles >> 8) & 0x0000ffff0000ffffU;
    return uint32_t(nibbles | nibbles >> 16);
}

Uuid withVersion(uint64_t high, uint64_t low, uint64_t version)
{
    return {(high & ~uint64_t(0xf000)) | version << 12, (low & ~(uint64_t(3) << 62)) | uint64_t(2) << 62};
}

} // namespace

Uuid Uuid::random()
{
    return withVersion(randomNumber(), randomNumber(), 4);
}

std::optional<Uuid> Uuid::parseCanonical(std::string_view text)
{
    if (text.size() != 36 || text[8] != '-' || text[13] != '-' || text[18] != '-' || text[23] != '-')
        return std::nullopt;
    const auto eight = [&](size_t at) { return uint64_t(qFromBigEndian<quint64>(text.data() + at)); };
    const auto twoFours = [&](size_t at) {
        return uint64_t(qFromBigEndian<quint32>(text.data() + at)) << 32 |
               qFromBigEndian<quint32>(text.data() + at + 5);
    };
    uint64_t wrong = 0;
    Uuid id{readHex(eight(0), wrong) << 32, readHex(twoFours(19), wrong) << 32};
    id.high |= readHex(twoFours(9), wrong);
    id.low |= readHex(eight(28), wrong);
    return wrong ? std::nullopt : std::optional(id);
}

std::optional<Uuid> Uuid::parse(std::string_view text)
{
    if (const auto id = parseCanonical(text))
        return id;
    if (text.size() > 64)
        return std::nullopt;
    std::string digits;
    for (const char c : text) {
        if (!std::string_view("-{} \t\r\n").contains(c))
            digits += c >= 'A' && c <= 'Z' ? char(c + 32) : c;
    }
    if (digits.starts_with("urn:uuid:"))
        digits.erase(0, 9);
    if (digits.size() != 32)
        return std::nullopt;
    for (const size_t at : {8U, 13U, 18U, 23U})
        digits.insert(at, 1, '-');
    return parseCanonical(digits);
}

Uuid Uuid::forId(std::string_view id)
{
    if (const auto plain = parseCanonical(id))
        return *plain;
    // 9f0c6b1e-52d7-4a83-b6c1-7e5d3a90f248, part of the format: see docs/folders.md.
    static constexpr std::array<uint8_t, 16> space = {0x9f, 0x0c, 0x6b, 0x1e, 0x52, 0xd7, 0x4a, 0x83,
                                                      0xb6, 0xc1, 0x7e, 0x5d, 0x3a, 0x90, 0xf2, 0x48};
    SHA_CTX context;
    SHA1_Init(&context);
    constexpr size_t paddingBytes = 9;
    if (const size_t length = space.size() + id.size(); length + paddingBytes <= SHA_CBLOCK) {
        // Most ids fit one block, and padding it here halves the time.
        std::array<uint8_t, SHA_CBLOCK> block{};
        *std::copy(id.begin(), id.end(), std::copy(space.begin(), space.end(), block.begin())) = 0x80;
        qToBigEndian(quint16(8 * length), &block[SHA_CBLOCK - 2]);
        SHA1_Transform(&context, block.data());
        return withVersion(uint64_t(context.h0) << 32 | context.h1, uint64_t(context.h2) << 32 | context.h3, 5);
    }
    std::array<uint8_t, SHA_DIGEST_LENGTH> digest{};
    SHA1_Update(&context, space.data(), space.size());
    SHA1_Update(&context, id.data(), id.size());
    SHA1_Final(digest.data(), &context);
    return withVersion(qFromBigEndian<quint64>(digest.data()), qFromBigEndian<quint64>(digest.data() + 8), 5);
}

Uuid Uuid::fromHash(std::string_view bytes, uint64_t seed)
{
    const XXH128_hash_t digest = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
    return withVersion(digest.high64, digest.low64, 8);
}

void Uuid::appendTo(std::string& out) const
{
    std::array<char, 36> text{};
    const auto twoFours = [&](uint64_t digits, size_t at) {
        text[at - 1] = text[at + 4] = '-';
        qToBigEndian(quint32(digits >> 32), &text[at]);
        qToBigEndian(quint32(digits), &text[at + 5]);
    };
    qToBigEndian(quint64(spellHex(uint32_t(high >> 32))), text.data());
    twoFours(spellHex(uint32_t(high)), 9);
    twoFours(spellHex(uint32_t(low >> 32)), 19);
    qToBigEndian(quint64(spellHex(uint32_t(low))), &text[28]);
    out.append(text.data(), text.size());
}

std::string Uuid::toString() const
{
    std::string text;
    appendTo(text);
    return text;
}

uint64_t randomNumber()
{
    std::array<uint8_t, 8> bytes{};
    if (RAND_bytes(bytes.data(), int(bytes.size())) != 1)
        qFatal("OpenSSL has no source of random numbers");
    return qFromBigEndian<quint64>(bytes.data());
}

std::string toHex(uint64_t number)
{
    std::string text(16, '0');
    qToBigEndian(quint64(spellHex(uint32_t(number >> 32))), text.data());
    qToBigEndian(quint64(spellHex(uint32_t(number))), text.data() + 8);
    return text;
}

uint64_t hashBytes(std::string_view bytes, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

} // namespace skein
