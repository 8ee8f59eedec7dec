#include "storage/graph/value.h"

#include "storage/graph/timestamp.h"
#include "storage/graph/uuid.h"

#include <algorithm>
#include <charconv>

namespace skein {
namespace {

bool skipDigits(std::string_view& text)
{
    const size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
    text.remove_prefix(count);
    return count > 0;
}

bool skipOneOf(std::string_view& text, std::string_view choices)
{
    if (text.empty() || !choices.contains(text[0]))
        return false;
    text.remove_prefix(1);
    return true;
}

/// JSON's grammar of numbers, at any length.
bool isNumeral(std::string_view text, bool wholeOnly)
{
    skipOneOf(text, "-");
    if (!skipOneOf(text, "0") && !skipDigits(text))
        return false;
    if (wholeOnly)
        return text.empty();
    if (skipOneOf(text, ".") && !skipDigits(text))
        return false;
    if (skipOneOf(text, "eE")) {
        skipOneOf(text, "+-");
        if (!skipDigits(text))
            return false;
    }
    return text.empty();
}

} // namespace

bool isValidSpelling(ValueKind kind, std::string_view text)
{
    switch (kind) {
    case ValueKind::BigInteger:
        return isNumeral(text, true);
    case ValueKind::Decimal:
    case ValueKind::Float128:
    case ValueKind::Duration:
        return isNumeral(text, false);
    case ValueKind::Date:
        return parsePartialDate(text).has_value();
    case ValueKind::Instant:
        return text.size() >= 16 && text[10] == 'T' && parseTimestamp(text);
    case ValueKind::Time:
        return text.size() >= 5 && text[2] == ':' && parseTimestamp("2000-01-01T" + std::string(text));
    case ValueKind::Uuid:
        return Uuid::parseCanonical(text).has_value();
    case ValueKind::Hash:
        return text.size() % 2 == 0 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
    case ValueKind::Geo: {
        const size_t comma = text.find(',');
        return comma != std::string_view::npos && isNumeral(text.substr(0, comma), false) &&
               isNumeral(text.substr(comma + 1), false);
    }
    default:
        return isSpelledAsText(kind);
    }
}

int64_t ValueView::toInteger() const
{
    if (kind() != ValueKind::Integer)
        return 0;
    const char* in = m_packed.data() + 1;
    const uint64_t zigzag = packing::takeNumber(in);
    return int64_t((zigzag >> 1) ^ (0 - (zigzag & 1)));
}

std::optional<double> ValueView::toNumber() const
{
    switch (kind()) {
    case ValueKind::Integer:
        return double(toInteger());
    case ValueKind::Float:
        return packing::load<double>(m_packed.data() + 1);
    case ValueKind::BigInteger:
    case ValueKind::Decimal:
    case ValueKind::Float128:
    case ValueKind::Duration: {
        const std::string_view digits = text();
        double number = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
            return std::nullopt;
        return number;
    }
    default:
        return std::nullopt;
    }
}

std::vector<float> ValueView::toVector() const
{
    const std::string_view body = kind() == ValueKind::Vector ? text() : std::string_view();
    std::vector<float> values(body.size() / sizeof(float));
    std::copy(body.begin(), body.end(), reinterpret_cast<char*>(values.data()));
    return values;
}

std::vector<ValueView> ValueView::items() const
{
    std::vector<ValueView> items;
    if (hasItems(kind())) {
        const std::string_view body = text();
        for (const char* in = body.data(); in != body.data() + body.size();)
            items.push_back(take(in));
    }
    return items;
}

std::optional<ValueView> ValueView::member(std::string_view key) const
{
    if (kind() != ValueKind::Map)
        return std::nullopt;
    const auto entries = items();
    for (size_t i = 0; i + 1 < entries.size(); i += 2) {
        if (entries[i].text() == key)
            return entries[i + 1];
    }
    return std::nullopt;
}

void packing::putBoolean(std::string& out, bool value)
{
    out += char(ValueKind::Boolean);
    out += char(value);
}

void packing::putInteger(std::string& out, int64_t value)
{
    out += char(ValueKind::Integer);
    putNumber(out, uint64_t(value) << 1 ^ uint64_t(value >> 63));
}

void packing::putFloat(std::string& out, double value)
{
    out += char(ValueKind::Float);
    out += bytesOf(value);
}

void packing::putValue(std::string& out, ValueKind kind, std::string_view body)
{
    out += char(kind);
    putBytes(out, body);
}

Value Value::boolean(bool value)
{
    Value result;
    packing::putBoolean(result.m_packed, value);
    return result;
}

Value Value::integer(int64_t value)
{
    Value result;
    packing::putInteger(result.m_packed, value);
    return result;
}

Value Value::number(double value)
{
    Value result;
    packing::putFloat(result.m_packed, value);
    return result;
}

Value Value::withBody(ValueKind kind, std::string_view body)
{
    Value result;
    packing::putValue(result.m_packed, kind, body);
    return result;
}

Value Value::text(std::string_view text)
{
    return withBody(ValueKind::Text, text);
}

std::optional<Value> Value::spelled(ValueKind kind, std::string_view text)
{
    return isValidSpelling(kind, text) ? std::optional(withBody(kind, text)) : std::nullopt;
}

Value Value::bytes(std::string_view bytes)
{
    return withBody(ValueKind::Bytes, bytes);
}

Value Value::vector(std::span<const float> values)
{
    return withBody(ValueKind::Vector, {reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

Value Value::ofItems(ValueKind kind, const std::vector<Value>& items)
{
    std::string body;
    for (const Value& item : items)
        body += item.view().packed();
    return withBody(kind, body);
}

} // namespace skein
