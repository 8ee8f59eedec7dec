#pragma once

#include <QtGlobal>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace skein {

inline void prefetchAddress([[maybe_unused]] const void* address)
{
#if defined(__GNUC__)
    __builtin_prefetch(address);
    __asm__ volatile(""); // or GCC finds no effect here and drops the call
#endif
}

/// The position of an element or version in its table. Positions never change while a store is open.
using Index = uint32_t;
constexpr Index noIndex = ~Index(0);

/// An array in blocks that snapshots share. Writing copies only the block that it touches.
template <class T>
class Column {
public:
    static constexpr size_t blockSize = 2048;

    Column() = default;
    Column(Column&&) noexcept = default;
    Column& operator=(Column&&) noexcept = default;
    /// The copy shares every block. Unless `other` is never written again, freeze() it.
    Column(const Column& other) : m_blocks(other.m_blocks), m_owned(m_blocks.size(), false), m_size(other.m_size) {}
    Column& operator=(const Column& other)
    {
        *this = Column(other);
        return *this;
    }
    ~Column() = default;

    size_t size() const { return m_size; }
    const T& operator[](size_t row) const { return (*m_blocks[row / blockSize])[row % blockSize]; }

    /// A hint that the row, if there is one, will soon be read.
    void prefetch(size_t row) const
    {
        if (row < m_size) {
            prefetchAddress(static_cast<const void*>(&(*this)[row]));
        }
    }

    T& edit(size_t row)
    {
        const size_t block = row / blockSize;
        if (!m_owned[block]) [[unlikely]]
            takeOver(block);
        return (*m_blocks[block])[row % blockSize];
    }
    void append(const T& value)
    {
        if (m_size % blockSize == 0) [[unlikely]]
            addBlock();
        edit(m_size++) = value;
    }
    void growTo(size_t size, const T& value)
    {
        while (m_size < size) {
            if (m_size % blockSize == 0)
                addBlock();
            const size_t count = std::min(size - m_size, blockSize - m_size % blockSize);
            std::fill_n(&edit(m_size), count, value);
            m_size += count;
        }
    }
    /// From now on, writes leave the present blocks alone.
    void freeze() { m_owned.assign(m_owned.size(), false); }

    /// True if the block holding `row` is the very same in both, so that a comparison can skip it.
    bool sharesBlock(const Column& other, size_t row) const
    {
        return row < m_size && row < other.m_size && m_blocks[row / blockSize] == other.m_blocks[row / blockSize];
    }

private:
    using Block = std::array<T, blockSize>;

    // These two stay out of line, so that edit() and append() are small enough to be inlined.
    Q_NEVER_INLINE void takeOver(size_t block)
    {
        m_blocks[block] = std::make_shared<Block>(*m_blocks[block]);
        m_owned[block] = true;
    }
    Q_NEVER_INLINE void addBlock()
    {
        m_owned.push_back(true);
        m_blocks.push_back(std::make_shared<Block>());
    }

    std::vector<std::shared_ptr<Block>> m_blocks;
    std::vector<uint8_t> m_owned;
    size_t m_size = 0;
};

} // namespace skein
