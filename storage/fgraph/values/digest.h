#pragma once

#include "storage/graph/uuid.h"

#include <memory>

struct evp_md_ctx_st;

namespace skein::fgraph {

class Sha256 {
public:
    Sha256();
    Sha256& add(std::string_view bytes);
    /// The 32 raw bytes. The next add() starts a new digest.
    std::string finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> m_context;
};

std::string sha256(std::string_view bytes, std::string_view moreBytes = {});
std::string hexText(std::string_view bytes);
/// The bytes of 64 lower-case digits.
std::optional<std::string> parseDigest(std::string_view hex);
std::string base64Text(std::string_view bytes);
std::optional<std::string> parseBase64(std::string_view text);

std::string uuidBytes(const Uuid& id);
std::optional<Uuid> uuidFromBytes(std::string_view bytes);
/// Canonical text with the variant bits of RFC 4122.
std::optional<Uuid> parseStableId(std::string_view text);
Uuid seededEventId(std::string_view seed, int64_t tx);
/// `ordinal` counts all the identities that the event creates, named or not.
Uuid anonymousId(const Uuid& event, uint64_t ordinal);

} // namespace skein::fgraph
