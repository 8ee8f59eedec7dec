#pragma once

#include "storage/graph/arena.h"
#include "storage/mgraph/layout.h"

#include <absl/container/flat_hash_map.h>

namespace skein::mgraph {

enum class Compression : uint16_t { None, Lz4, Zstd };

/// The strings of strings.seg, by their ids.
struct StringSegment {
    Compression compression = Compression::Lz4;
    std::vector<std::optional<std::string_view>> entries = {}; // nothing where one is damaged
    std::vector<std::unique_ptr<char[]>> blocks = {};          // NOLINT(modernize-avoid-c-arrays): left uninitialised

    /// Entries may point into `bytes`.
    static StringSegment parse(std::string_view bytes, Faults& faults);
};

class StringSegmentWriter {
public:
    /// Equal strings get one id.
    uint64_t intern(std::string_view text);
    std::string bytes(Compression compression) const;

private:
    Arena m_bytes;
    std::vector<std::string_view> m_strings;
    absl::flat_hash_map<uint64_t, uint64_t> m_ids; // by hash, or by the next free number after it
};

} // namespace skein::mgraph
