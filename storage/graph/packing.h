#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

/// Primitives for bytes that this process packed itself. They check nothing and never meet a file's bytes.
namespace skein::packing {

inline void putNumber(std::string& out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        out += char(number | 0x80);
    out += char(number);
}

inline uint64_t takeNumber(const char*& in)
{
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        const auto byte = uint8_t(*in++);
        number |= uint64_t(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

inline void putBytes(std::string& out, std::string_view bytes)
{
    putNumber(out, bytes.size());
    out += bytes;
}

inline std::string_view takeBytes(const char*& in)
{
    const size_t size = takeNumber(in);
    in += size;
    return {in - size, size};
}

template <class T>
std::string_view bytesOf(const T& plain)
{
    return {reinterpret_cast<const char*>(&plain), sizeof(T)};
}

template <class T>
T load(const char* in)
{
    T plain;
    std::memcpy(&plain, in, sizeof(T));
    return plain;
}

} // namespace skein::packing
