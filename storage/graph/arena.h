#pragma once

#include <algorithm>
#include <memory>
#include <string_view>
#include <vector>

namespace skein {

/// Bytes that stay where they are until the arena dies. One thread adds; any may read what it was given.
class Arena {
public:
    std::string_view keep(std::string_view bytes)
    {
        if (bytes.size() > m_left) {
            m_chunkSize = std::min(m_chunkSize * 2, largestChunk);
            m_left = std::max(bytes.size(), m_chunkSize);
            m_next = m_chunks.emplace_back(new char[m_left]).get();
        }
        const std::string_view kept(m_next, bytes.size());
        m_next = std::copy(bytes.begin(), bytes.end(), m_next);
        m_left -= bytes.size();
        return kept;
    }

private:
    static constexpr size_t largestChunk = size_t(1) << 20;
    std::vector<std::unique_ptr<char[]>> m_chunks; // NOLINT(modernize-avoid-c-arrays): left uninitialised
    char* m_next = nullptr;
    size_t m_left = 0;
    size_t m_chunkSize = 512;
};

} // namespace skein
