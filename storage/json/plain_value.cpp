#include "storage/json/plain_value.h"

#include <QByteArray>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace skein {
namespace {

constexpr std::array<std::pair<ValueKind, std::string_view>, 17> valueTags = {{
    {ValueKind::Float, "$float"},
    {ValueKind::BigInteger, "$bigint"},
    {ValueKind::Decimal, "$decimal"},
    {ValueKind::Float128, "$float128"},
    {ValueKind::Date, "$date"},
    {ValueKind::Instant, "$instant"},
    {ValueKind::Time, "$time"},
    {ValueKind::Duration, "$duration"},
    {ValueKind::Uuid, "$uuid"},
    {ValueKind::Hash, "$hash"},
    {ValueKind::Geo, "$geo"},
    {ValueKind::Url, "$url"},
    {ValueKind::Bytes, "$bytes"},
    {ValueKind::Vector, "$vector"},
    {ValueKind::Several, "$several"},
    {ValueKind::Timed, "$timed"},
    {ValueKind::Map, "$map"},
}};

Value tagged(ValueKind kind, const Value& inner)
{
    const auto* tag =
        std::find_if(valueTags.begin(), valueTags.end(), [&](const auto& entry) { return entry.first == kind; });
    return Value::ofItems(ValueKind::Map, {Value::text(tag->second), inner});
}

bool fitsInteger(std::string_view digits)
{
    int64_t number = 0;
    return std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc();
}

std::optional<double> specialFloat(std::string_view text)
{
    if (text == "nan")
        return std::nan("");
    if (text == "inf" || text == "-inf")
        return text == "inf" ? HUGE_VAL : -HUGE_VAL;
    return std::nullopt;
}

template <class Convert>
Value withItemsConverted(ValueKind kind, ValueView value, const Convert& convert)
{
    std::vector<Value> items;
    for (const ValueView item : value.items())
        items.push_back(convert(item));
    return Value::ofItems(kind, items);
}

std::optional<ValueKind> taggedKind(ValueView plain);

bool suitsTag(ValueKind kind, ValueView inner)
{
    const bool isText = inner.kind() == ValueKind::Text;
    switch (kind) {
    case ValueKind::Float:
        return isText && specialFloat(inner.text());
    case ValueKind::BigInteger:
        return isText && isValidSpelling(kind, inner.text()) && fitsInteger(inner.text());
    case ValueKind::Bytes:
        return isText && fromBase64(inner.text());
    case ValueKind::Vector:
        return vectorFromPlain(inner).has_value();
    case ValueKind::Several:
    case ValueKind::Timed:
        return inner.kind() == ValueKind::List;
    case ValueKind::Map:
        return taggedKind(inner).has_value();
    default:
        return isText && isValidSpelling(kind, inner.text());
    }
}

/// An object that merely looks like a tagged one stays an object, so other programs' data is never altered.
std::optional<ValueKind> taggedKind(ValueView plain)
{
    if (plain.kind() != ValueKind::Map)
        return std::nullopt;
    const auto entries = plain.items();
    if (entries.size() != 2)
        return std::nullopt;
    for (const auto& [kind, tag] : valueTags) {
        if (tag == entries[0].text())
            return suitsTag(kind, entries[1]) ? std::optional(kind) : std::nullopt;
    }
    return std::nullopt;
}

} // namespace

bool isPlainScalar(ValueView value)
{
    if (value.kind() == ValueKind::Float)
        return std::isfinite(*value.toNumber());
    if (value.kind() == ValueKind::BigInteger)
        return !fitsInteger(value.text());
    return value.kind() <= ValueKind::Text;
}

Value toPlain(ValueView value)
{
    if (isPlainScalar(value))
        return value;
    const ValueKind kind = value.kind();
    switch (kind) {
    case ValueKind::Float: {
        const double number = *value.toNumber();
        return tagged(kind, Value::text(std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf"));
    }
    case ValueKind::Bytes:
        return tagged(kind, Value::text(toBase64(value.text())));
    case ValueKind::Vector:
        return tagged(kind, plainFloats(value));
    case ValueKind::List:
        return withItemsConverted(kind, value, toPlain);
    case ValueKind::Several:
    case ValueKind::Timed:
        return tagged(kind, withItemsConverted(ValueKind::List, value, toPlain));
    case ValueKind::Map: {
        const Value plain = withItemsConverted(kind, value, toPlain);
        return taggedKind(plain) ? tagged(kind, plain) : plain;
    }
    default:
        return tagged(kind, Value::text(value.text()));
    }
}

Value fromPlain(ValueView plain)
{
    const auto kind = taggedKind(plain);
    if (!kind)
        return hasItems(plain.kind()) ? withItemsConverted(plain.kind(), plain, fromPlain) : Value(plain);
    const ValueView inner = plain.items()[1];
    switch (*kind) {
    case ValueKind::Float:
        return Value::number(*specialFloat(inner.text()));
    case ValueKind::Bytes:
        return Value::bytes(*fromBase64(inner.text()));
    case ValueKind::Vector:
        return *vectorFromPlain(inner);
    default:
        return hasItems(*kind) ? withItemsConverted(*kind, inner, fromPlain) : *Value::spelled(*kind, inner.text());
    }
}

Value plainFloats(ValueView vector)
{
    std::vector<Value> items;
    for (const float single : vector.toVector()) {
        std::array<char, 32> digits{};
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), single).ptr;
        double shortest = single;
        std::from_chars(digits.data(), end, shortest);
        items.push_back(toPlain(Value::number(float(shortest) == single ? shortest : single)));
    }
    return Value::ofItems(ValueKind::List, items);
}

std::optional<Value> vectorFromPlain(ValueView list)
{
    if (list.kind() != ValueKind::List)
        return std::nullopt;
    std::vector<float> values;
    for (const ValueView item : list.items()) {
        const auto special = item.member("$float");
        const auto number = special ? specialFloat(special->text()) : item.toNumber();
        if (!number || (std::isfinite(*number) && !std::isfinite(float(*number))))
            return std::nullopt;
        values.push_back(float(*number));
    }
    return Value::vector(values);
}

std::string toBase64(std::string_view bytes)
{
    return QByteArray::fromRawData(bytes.data(), qsizetype(bytes.size())).toBase64().toStdString();
}

std::optional<std::string> fromBase64(std::string_view text)
{
    const auto result = QByteArray::fromBase64Encoding(QByteArray::fromRawData(text.data(), qsizetype(text.size())),
                                                       QByteArray::AbortOnBase64DecodingErrors);
    return result && text.size() % 4 == 0 ? std::optional(result.decoded.toStdString()) : std::nullopt;
}

} // namespace skein
