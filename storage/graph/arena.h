#pragma once

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace skein {

/// Bytes that stay where they are until the arena dies. One thread adds; any may read what it was given.
class Arena {
public:
    /// Uninitialised.
    char* allocate(size_t size)
    {
        if (size > m_left) [[unlikely]] {
            m_chunkSize = std::min(m_chunkSize * 2, largestChunk);
            m_left = std::max(size, m_chunkSize);
            m_next = m_chunks.emplace_back(new char[m_left]).get();
        }
        m_left -= size;
        return std::exchange(m_next, m_next + size);
    }
    std::string_view keep(std::string_view bytes)
    {
        char* const kept = allocate(bytes.size());
        std::copy(bytes.begin(), bytes.end(), kept);
        return {kept, bytes.size()};
    }

private:
    static constexpr size_t largestChunk = size_t(1) << 20;
    std::vector<std::unique_ptr<char[]>> m_chunks; // NOLINT(modernize-avoid-c-arrays): left uninitialised
    char* m_next = nullptr;
    size_t m_left = 0;
    size_t m_chunkSize = 512;
};

} // namespace skein
