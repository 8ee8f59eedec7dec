#include "storage/fgraph/values/digest.h"

#include <QByteArray>
#include <QtEndian>

#include <openssl/evp.h>

#include <array>

namespace skein::fgraph {
namespace {

void requireDigest(bool succeeded)
{
    if (!succeeded)
        qFatal("OpenSSL cannot compute a digest");
}

QByteArray borrowedBytes(std::string_view bytes)
{
    return QByteArray::fromRawData(bytes.data(), qsizetype(bytes.size()));
}

Uuid uuidOfVersion(std::string digest, int version)
{
    digest[6] = char((digest[6] & 0x0f) | version << 4);
    digest[8] = char((digest[8] & 0x3f) | 0x80);
    return uuidFromBytes(std::string_view(digest).substr(0, 16)).value_or(Uuid());
}

} // namespace

Sha256::Sha256() : m_context(EVP_MD_CTX_new(), EVP_MD_CTX_free)
{
    static const EVP_MD* const method = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    requireDigest(m_context && EVP_DigestInit_ex(m_context.get(), method, nullptr));
}

Sha256& Sha256::add(std::string_view bytes)
{
    requireDigest(EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size()));
    return *this;
}

std::string Sha256::finish()
{
    std::string digest(32, '\0');
    requireDigest(EVP_DigestFinal_ex(m_context.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr) &&
                  EVP_DigestInit_ex(m_context.get(), nullptr, nullptr));
    return digest;
}

std::string sha256(std::string_view bytes, std::string_view moreBytes)
{
    thread_local Sha256 hasher;
    return hasher.add(bytes).add(moreBytes).finish();
}

std::string hexText(std::string_view bytes)
{
    return borrowedBytes(bytes).toHex().toStdString();
}

std::optional<std::string> parseDigest(std::string_view hex)
{
    if (hex.size() != 64 || hex.find_first_not_of("0123456789abcdef") != std::string_view::npos)
        return std::nullopt;
    return QByteArray::fromHex(borrowedBytes(hex)).toStdString();
}

std::string base64Text(std::string_view bytes)
{
    return borrowedBytes(bytes).toBase64().toStdString();
}

std::optional<std::string> parseBase64(std::string_view text)
{
    const auto decoded = QByteArray::fromBase64Encoding(borrowedBytes(text), QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded || text.size() % 4 != 0)
        return std::nullopt;
    return decoded.decoded.toStdString();
}

std::string uuidBytes(const Uuid& id)
{
    std::string bytes(16, '\0');
    qToBigEndian(quint64(id.high), bytes.data());
    qToBigEndian(quint64(id.low), bytes.data() + 8);
    return bytes;
}

std::optional<Uuid> uuidFromBytes(std::string_view bytes)
{
    if (bytes.size() != 16)
        return std::nullopt;
    return Uuid{qFromBigEndian<quint64>(bytes.data()), qFromBigEndian<quint64>(bytes.data() + 8)};
}

std::optional<Uuid> parseStableId(std::string_view text)
{
    const auto id = Uuid::parseCanonical(text);
    return id && id->low >> 62 == 2 ? id : std::nullopt;
}

Uuid seededEventId(std::string_view seed, int64_t tx)
{
    return uuidOfVersion(sha256(std::string("fgraph-event/1") + '\0' + std::string(seed) + '\0' + std::to_string(tx)),
                         4);
}

Uuid anonymousId(const Uuid& event, uint64_t ordinal)
{
    static const EVP_MD* const method = EVP_MD_fetch(nullptr, "SHA1", nullptr);
    const std::array<quint64, 3> input = {qToBigEndian(quint64(event.high)), qToBigEndian(quint64(event.low)),
                                          qToBigEndian(quint64(ordinal))};
    std::string digest(20, '\0');
    requireDigest(EVP_Digest(input.data(), sizeof input, reinterpret_cast<unsigned char*>(digest.data()), nullptr,
                             method, nullptr));
    return uuidOfVersion(std::move(digest), 5);
}

} // namespace skein::fgraph
