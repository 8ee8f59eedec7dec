#include "storage/json/json_writer.h"

#include "storage/graph/uuid.h"
#include "storage/json/plain_value.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace skein::json {
namespace {

void appendFloat(std::string& out, double number)
{
    const double size = std::abs(number);
    const bool fixed = size == 0 || (size >= 1e-4 && size < 1e16);
    std::array<char, 40> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                    fixed ? std::chars_format::fixed : std::chars_format::scientific)
                          .ptr;
    const std::string_view text(digits.data(), size_t(end - digits.data()));
    out += text;
    if (fixed && text.find('.') == std::string_view::npos)
        out += ".0";
}

bool needsEscapes(std::string_view text)
{
    static constexpr auto escaped = [] {
        std::array<uint8_t, 256> table{};
        std::fill_n(table.begin(), 0x20, 1);
        table['"'] = table['\\'] = 1;
        return table;
    }();
    uint8_t found = 0;
    for (const char c : text)
        found |= escaped[uint8_t(c)];
    return found != 0;
}

void appendPlain(std::string& out, ValueView plain)
{
    switch (plain.kind()) {
    case ValueKind::Boolean:
        out += plain.toBool() ? "true" : "false";
        break;
    case ValueKind::Integer: {
        std::array<char, 24> digits{};
        out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), plain.toInteger()).ptr);
        break;
    }
    case ValueKind::Float:
        appendFloat(out, *plain.toNumber());
        break;
    case ValueKind::BigInteger:
        out += plain.text();
        break;
    case ValueKind::Text:
        appendString(out, plain.text());
        break;
    case ValueKind::List:
    case ValueKind::Map: {
        const bool isMap = plain.kind() == ValueKind::Map;
        out += isMap ? '{' : '[';
        size_t position = 0;
        for (const ValueView item : plain.items()) {
            if (position > 0)
                out += isMap && position % 2 == 1 ? ':' : ',';
            appendPlain(out, item);
            ++position;
        }
        out += isMap ? '}' : ']';
        break;
    }
    default:
        out += "null";
    }
}

} // namespace

void appendString(std::string& out, std::string_view text)
{
    constexpr std::string_view special = "\"\\\b\f\n\r\t";
    constexpr std::string_view escapes = "\"\\bfnrt";
    if (!needsEscapes(text)) {
        const size_t start = out.size();
        out.resize(start + text.size() + 2, '"');
        text.copy(&out[start + 1], text.size());
        return;
    }
    out += '"';
    size_t copied = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const auto byte = uint8_t(text[at]);
        if (byte >= 0x20 && byte != '"' && byte != '\\')
            continue;
        out += text.substr(copied, at - copied);
        out += '\\';
        if (const size_t which = special.find(text[at]); which != std::string_view::npos)
            out += escapes[which];
        else
            out += 'u' + toHex(byte).substr(12);
        copied = at + 1;
    }
    out += text.substr(copied);
    out += '"';
}

void appendValue(std::string& out, ValueView value)
{
    if (isPlainScalar(value))
        appendPlain(out, value);
    else
        appendPlain(out, toPlain(value));
}

void appendLabels(std::string& out, ContentView content)
{
    out += '[';
    content.forEachLabel([&](Name label) {
        if (out.back() != '[')
            out += ',';
        appendString(out, label.text());
    });
    out += ']';
}

void appendProperties(std::string& out, ContentView content)
{
    out += '{';
    for (const Property& property : content) {
        if (out.back() != '{')
            out += ',';
        appendString(out, property.key.text());
        out += ':';
        appendValue(out, property.value);
    }
    out += '}';
}

void RecentProperties::append(std::string& out, ContentView content)
{
    constexpr size_t longestRemembered = 64;
    size_t position = 0;
    for (const auto& [key, value] : content) {
        Spelled& spelled = position < m_byPosition.size() ? m_byPosition[position] : m_byPosition.emplace_back();
        if (spelled.opening.empty() || spelled.key != key) {
            spelled.key = key;
            spelled.opening = position == 0 ? "{" : ",";
            appendString(spelled.opening, key.text());
            spelled.opening += ':';
        }
        ++position;
        out += spelled.opening;
        if (value.kind() < ValueKind::Text || value.packed().size() > longestRemembered) {
            appendValue(out, value);
            continue;
        }
        if (spelled.packedValue != value.packed()) {
            spelled.packedValue = value.packed();
            spelled.value.clear();
            appendValue(spelled.value, value);
        }
        out += spelled.value;
    }
    out += position == 0 ? "{}" : "}";
}

std::string toText(ValueView value)
{
    std::string text;
    appendValue(text, value);
    return text;
}

} // namespace skein::json
