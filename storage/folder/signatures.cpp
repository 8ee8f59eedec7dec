#include "storage/folder/signatures.h"

#include "storage/json/document.h"
#include "storage/json/plain_value.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <QRegularExpression>
#include <openssl/evp.h>
#include <openssl/sha.h>

namespace skein {

namespace {

const unsigned char* unsignedBytes(std::string_view bytes)
{
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::string sha256Hex(std::string_view bytes)
{
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(unsignedBytes(bytes), bytes.size(), digest.data());
    return QByteArray(reinterpret_cast<const char*>(digest.data()), digest.size()).toHex().toStdString();
}

bool isSignedBy(std::string_view publicKey, std::string_view message, std::string_view signature)
{
    const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key(
        EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, unsignedBytes(publicKey), publicKey.size()),
        EVP_PKEY_free);
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    return key && EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
           EVP_DigestVerify(context.get(), unsignedBytes(signature), signature.size(), unsignedBytes(message),
                            message.size()) == 1;
}

} // namespace

std::optional<Notice> checkSignature(FileSystem& files, const QString& root, const QString& path,
                                     const QString& signedPath)
{
    const auto bad = [&](const QString& message) { return Notice{NoticeCode::BadSignature, message, path}; };
    const auto bytes = files.readAll(root + u'/' + path, limits::inputFileBytes);
    if (!bytes)
        return Notice{NoticeCode::UncheckedSignature, bytes.error().message, path};
    const std::string_view above = std::string_view(*bytes).substr(0, bytes->rfind('\n', bytes->size() - 2) + 1);
    const Json line = parseDocument(std::string_view(*bytes).substr(above.size()));
    if (!line.contains("gtsig"))
        return bad(QObject::tr("There are lines after the signature."));
    if (numberField(line, "gtsig") != 1 || textField(line, "alg") != "ed25519")
        return Notice{NoticeCode::UncheckedSignature,
                      QObject::tr("The signature is of a kind that Skein does not know."), path};
    if (textField(line, "sha256") != sha256Hex(above) ||
        numberField(line, "lines") != std::count(above.begin(), above.end(), '\n'))
        return bad(QObject::tr("The records are not the ones that were signed."));
    const QString writer = toQString(textField(line, "writer"));
    if (toQString(textField(line, "file")) != signedPath || !writer.contains(QRegularExpression("^w[0-9a-f]{16}$")) ||
        !signedPath.contains(writer))
        return bad(QObject::tr("The signature is for another file or writer."));

    const auto claim = files.readAll(root + "/meta/identity/claim." + writer + ".json", limits::documentBytes);
    if (!claim)
        return Notice{NoticeCode::UncheckedSignature, QObject::tr("The key of writer %1 is not here.").arg(writer),
                      path};
    const std::string key = fromBase64(textField(parseDocument(*claim), "public_key")).value_or("");
    std::map<std::string, Json> sorted;
    for (const auto& [name, value] : line.items())
        sorted[name] = value;
    sorted.erase("sig");
    if (textField(line, "signer") != 'k' + sha256Hex(key).substr(0, 16) ||
        !isSignedBy(key, compactText(Json(sorted)), fromBase64(textField(line, "sig")).value_or("")))
        return bad(QObject::tr("The signature was not made with the key of writer %1.").arg(writer));
    return std::nullopt;
}

} // namespace skein
