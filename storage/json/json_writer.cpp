#include "storage/json/json_writer.h"

#include "storage/graph/snapshot.h"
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
    if (fixed && !text.contains('.'))
        out += ".0";
}

/// How many bytes at the start need no escape.
size_t plainLength(std::string_view text)
{
    constexpr uint64_t ones = 0x0101010101010101U;
    size_t at = 0;
    for (; at + sizeof(uint64_t) <= text.size(); at += sizeof(uint64_t)) {
        // Eight at once: a subtraction borrows only from a byte that is too small.
        const auto bytes = packing::load<uint64_t>(&text[at]);
        const uint64_t borrowed =
            (bytes - 0x20 * ones) | ((bytes ^ '"' * ones) - ones) | ((bytes ^ '\\' * ones) - ones);
        if ((borrowed & ~bytes & 0x80 * ones) != 0)
            break;
    }
    while (at < text.size() && uint8_t(text[at]) >= 0x20 && text[at] != '"' && text[at] != '\\')
        ++at;
    return at;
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
    out += '"';
    for (size_t plain = plainLength(text); plain < text.size(); plain = plainLength(text)) {
        out.append(text.data(), plain) += '\\';
        if (const size_t which = special.find(text[plain]); which != std::string_view::npos)
            out += escapes[which];
        else
            out += 'u' + toHex(uint8_t(text[plain])).substr(12);
        text.remove_prefix(plain + 1);
    }
    out.append(text) += '"';
}

void appendId(std::string& out, const Snapshot& graph, ElementRef element)
{
    if (element.kind == Kind::Vector) {
        appendString(out, graph.id(element));
    } else if (const std::string_view key = graph.table(element.kind).key(element.index); !key.empty()) {
        appendString(out, key);
    } else {
        graph.uuid(element).appendTo(out += '"');
        out += '"';
    }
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
