#include "storage/graph/name.h"

#include <absl/container/flat_hash_map.h>

#include <array>
#include <memory>
#include <mutex>
#include <string>

namespace skein {
namespace {

using NameNumbers = absl::flat_hash_map<std::string_view, uint32_t, std::hash<std::string_view>, std::equal_to<>>;

/// Texts never move, so reading one takes no lock.
class NameTable {
public:
    static NameTable& instance()
    {
        // Never destroyed: an abandoned thread may still be reading at exit.
        static auto* table = new NameTable;
        return *table;
    }

    uint32_t intern(std::string_view text)
    {
        const std::lock_guard lock(m_mutex);
        if (const auto found = m_numbers.find(text); found != m_numbers.end())
            return found->second;
        const auto number = uint32_t(m_numbers.size());
        auto& block = m_blocks.at(number / blockSize);
        if (!block)
            block = std::make_unique<Block>();
        m_numbers.emplace((*block)[number % blockSize] = text, number);
        return number;
    }

    std::string_view text(uint32_t number) const { return (*m_blocks[number / blockSize])[number % blockSize]; }

private:
    NameTable() { intern({}); }

    static constexpr uint32_t blockSize = 4096;
    using Block = std::array<std::string, blockSize>;
    std::mutex m_mutex;
    NameNumbers m_numbers;
    std::array<std::unique_ptr<Block>, 65536> m_blocks;
};

} // namespace

Name::Name(std::string_view text)
{
    thread_local NameNumbers known;
    if (const auto found = known.find(text); found != known.end()) {
        m_number = found->second;
        return;
    }
    m_number = NameTable::instance().intern(text);
    known.emplace(this->text(), m_number);
}

std::string_view Name::text() const
{
    return NameTable::instance().text(m_number);
}

} // namespace skein
