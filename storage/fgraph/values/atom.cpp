#include "storage/fgraph/values/atom.h"

#include "storage/fgraph/failure.h"
#include "storage/fgraph/values/digest.h"
#include "storage/graph/timestamp.h"

#include <QtEndian>

#include <algorithm>
#include <array>
#include <cmath>

namespace skein::fgraph {
namespace {

constexpr std::array<std::string_view, 11> typeNames = {"ref",   "bool",   "int",  "float", "text", "instant",
                                                        "bytes", "vector", "text", "bytes", "json"};

bool isInstantInRange(int64_t micros)
{
    return micros >= -62'135'596'800'000'000 && micros <= 253'402'300'799'999'999;
}

/// Takes `pattern` off the front of `text`, where 0 stands for any digit.
bool skipPattern(std::string_view& text, std::string_view pattern)
{
    const auto fits = [](char wanted, char c) { return wanted == '0' ? c >= '0' && c <= '9' : c == wanted; };
    if (text.size() < pattern.size() || !std::equal(pattern.begin(), pattern.end(), text.begin(), fits))
        return false;
    text.remove_prefix(pattern.size());
    return true;
}

bool isRfc3339(std::string_view text)
{
    if (!skipPattern(text, "0000-00-00T00:00:00"))
        return false;
    for (bool more = skipPattern(text, ".0"); more;)
        more = skipPattern(text, "0");
    return (skipPattern(text, "Z") || skipPattern(text, "+00:00") || skipPattern(text, "-00:00")) && text.empty();
}

std::string blobKey(const Atom& atom)
{
    return sha256(std::string(1, char(atom.tag)), atom.data);
}

Atom sizedAtom(std::string data, Tag whenShort, Tag whenLong)
{
    if (data.size() > maxValueBytes)
        fail(Fault::TooLarge, "A value may have 1048576 bytes, and this one has ", std::to_string(data.size()), ".");
    Atom atom{data.size() > maxInlineBytes ? whenLong : whenShort};
    atom.data = std::move(data);
    if (atom.isIndirect())
        atom.key = blobKey(atom);
    return atom;
}

Atom unwrappedAtom(const Json& wrapper, const std::function<Id(const Json&)>& resolve)
{
    const auto& [kind, inner] = wrapper.members().front();
    if (kind == "ref")
        return Atom::ref(resolve(inner));
    if (kind == "instant")
        return Atom::instant(inner);
    if (kind == "vector")
        return Atom::vector(inner);
    if (kind == "json")
        return Atom::json(inner);
    auto bytes = parseBase64(inner.text());
    if (!bytes || !inner.isText())
        fail(Fault::Type, "Bytes are written as padded base64, which ", inner.brief(), " is not.");
    return sizedAtom(std::move(*bytes), Tag::Bytes, Tag::LongBytes);
}

bool isCanonicalValue(const std::string& text)
{
    try {
        return Json::parse(text).canonical(maxValueDepth) == text;
    } catch (const Failure&) {
        return false;
    }
}

} // namespace

Atom Atom::text(std::string text)
{
    if (!isUtf8(text))
        fail(Fault::Type, "Text must be valid UTF-8.");
    return sizedAtom(std::move(text), Tag::Text, Tag::LongText);
}

Atom Atom::instant(const Json& time)
{
    std::optional<Micros> micros;
    if (time.isInteger())
        micros = time.integer();
    else if (isRfc3339(time.text()))
        micros = parseTimestamp(time.text());
    if (!micros || !isInstantInRange(*micros))
        fail(Fault::Type, time.brief(),
             " is not an instant. Give microseconds or RFC 3339 text with a zone, in the years 1 to 9999.");
    return {Tag::Instant, *micros};
}

Atom Atom::vector(const Json& numbers)
{
    // Halfway between the largest float and the next power of two.
    constexpr double overflow = 0x1.ffffffp127;
    if (numbers.items().empty())
        fail(Fault::Type, "A vector is an array of at least one number.");
    std::string packed(numbers.size() * sizeof(float), '\0');
    char* place = packed.data();
    for (const Json& number : numbers.items()) {
        if (!number.isNumber() || !(std::abs(number.number()) < overflow))
            fail(Fault::Type, "A vector holds 32-bit floats, which ", number.brief(), " is not.");
        qToLittleEndian(float(number.number()), place);
        place += sizeof(float);
    }
    return sizedAtom(std::move(packed), Tag::Vector, Tag::Vector);
}

Atom Atom::json(const Json& value)
{
    std::string text = value.canonical(maxValueDepth);
    if (!isUtf8(text))
        fail(Fault::Type, "JSON must be valid UTF-8.");
    return sizedAtom(std::move(text), Tag::Json, Tag::Json);
}

Atom Atom::fromWire(const Json& value, const std::function<Id(const Json&)>& resolve)
{
    if (value.isText())
        return text(value.text());
    if (value.isInteger())
        return {Tag::Int, value.integer()};
    if (value.isBool())
        return boolean(value.isTrue());
    if (value.isFloat() && std::isfinite(value.number()))
        return {Tag::Float, 0, value.number()};
    if (!isWrapper(value))
        fail(Fault::Type, value.brief(),
             " is not a value. Give a boolean, a 64-bit number, text, or an object with one key: ref, instant, bytes, "
             "vector or json.");
    return unwrappedAtom(value, resolve);
}

Atom Atom::fromPortable(const Json& value, const Json& type, const std::function<Id(const Json&)>& resolve)
{
    Atom atom = type.is("float") && value.isNumber() ? fromWire(value.number(), resolve) : fromWire(value, resolve);
    if (!type.is(typeName(atom.tag)))
        fail(Fault::Type, value.brief(), " is not of the type ", type.brief(), ".");
    return atom;
}

Json Atom::toWire(const std::function<Json(Id)>& nameOf) const
{
    switch (tag) {
    case Tag::Ref:
        return Json::object({{"ref", nameOf(integer)}});
    case Tag::Bool:
        return integer != 0;
    case Tag::Int:
        return integer;
    case Tag::Float:
        return real;
    case Tag::Instant:
        return Json::object({{"instant", formatTimestamp(integer)}});
    case Tag::Bytes:
    case Tag::LongBytes:
        return Json::object({{"bytes", base64Text(data)}});
    case Tag::Vector: {
        const std::vector<float> numbers = floats();
        return Json::object({{"vector", Json::Array(numbers.begin(), numbers.end())}});
    }
    case Tag::Json:
        return Json::object({{"json", Json::parse(data)}});
    default:
        return data;
    }
}

bool Atom::isWellFormed() const
{
    if (data.size() > maxValueBytes || (isText() && !isUtf8(data)) || (isIndirect() && key != blobKey(*this)))
        return false;
    switch (tag) {
    case Tag::Ref:
        return integer > 0;
    case Tag::Bool:
        return integer == 0 || integer == 1;
    case Tag::Int:
        return true;
    case Tag::Float:
        return std::isfinite(real);
    case Tag::Instant:
        return isInstantInRange(integer);
    case Tag::Text:
    case Tag::Bytes:
        return data.size() <= maxInlineBytes;
    case Tag::LongText:
    case Tag::LongBytes:
        return data.size() > maxInlineBytes;
    case Tag::Vector:
        return !data.empty() && data.size() % sizeof(float) == 0;
    case Tag::Json:
        return isCanonicalValue(data);
    }
    return false;
}

std::vector<float> Atom::floats() const
{
    std::vector<float> numbers(dimensions());
    qFromLittleEndian<float>(data.data(), qsizetype(numbers.size()), numbers.data());
    return numbers;
}

size_t Atom::hash() const
{
    return hashBytes(isIndirect() ? key : data, uint64_t(integer) * 16 + uint64_t(tag) + std::hash<double>()(real));
}

std::string_view typeName(Tag tag)
{
    return typeNames[size_t(tag)];
}

bool isTypeName(std::string_view name)
{
    return std::ranges::contains(typeNames, name);
}

bool isWrapper(const Json& value)
{
    return value.size() == 1 && value.hasKeysAmong({"ref", "instant", "bytes", "vector", "json"});
}

} // namespace skein::fgraph
