#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace skein {

/// Ordered as its text is.
struct Uuid {
    uint64_t high = 0;
    uint64_t low = 0;

    static Uuid random();
    /// Lower case with hyphens, and nothing else.
    static std::optional<Uuid> parseCanonical(std::string_view text);
    /// Any letter case, with or without hyphens, braces or "urn:uuid:".
    static std::optional<Uuid> parse(std::string_view text);
    /// The id itself if it is a canonical UUID, else a version 5 UUID of it.
    static Uuid forId(std::string_view id);
    /// A version 8 UUID from a fast hash, for ids that Skein makes up repeatably.
    static Uuid fromHash(std::string_view bytes, uint64_t seed);

    void appendTo(std::string& out) const;
    std::string toString() const;
    uint8_t firstByte() const { return uint8_t(high >> 56); }
    uint32_t hash() const
    {
        uint64_t mixed = (high ^ (high >> 32)) * 0x9e3779b97f4a7c15U + low;
        mixed = (mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93U;
        return uint32_t(mixed >> 32);
    }

    friend auto operator<=>(const Uuid&, const Uuid&) = default;
};

struct UuidHash {
    size_t operator()(const Uuid& id) const { return size_t(id.hash() * 0x9e3779b97f4a7c15U); }
};

uint64_t randomNumber();
/// Sixteen lower-case digits.
std::string toHex(uint64_t number);
uint64_t hashBytes(std::string_view bytes, uint64_t seed = 0);

} // namespace skein
