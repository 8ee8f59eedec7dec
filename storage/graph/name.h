#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace skein {

/// A label, type, property key, writer or author, interned for the life of the process so that packed
/// records can move between stores unchanged. Any thread. The numbers never reach a file.
class Name {
public:
    Name() = default;
    explicit Name(std::string_view text);

    static Name fromNumber(uint32_t number)
    {
        Name name;
        name.m_number = number;
        return name;
    }
    uint32_t number() const { return m_number; }
    std::string_view text() const;
    bool isEmpty() const { return m_number == 0; }

    friend bool operator==(Name, Name) = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, Name name) // NOLINT(readability-identifier-naming)
    {
        return Hash::combine(std::move(hash), name.m_number);
    }

private:
    uint32_t m_number = 0;
};

/// Interns faster where the same text comes many times in a row.
class RecentName {
public:
    Name operator()(std::string_view text)
    {
        if (text != m_text) {
            m_name = Name(text);
            m_text = m_name.text();
        }
        return m_name;
    }

private:
    Name m_name;
    std::string_view m_text;
};

} // namespace skein
