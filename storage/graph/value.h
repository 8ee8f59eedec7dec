#pragma once

#include "storage/graph/packing.h"

#include <optional>
#include <span>
#include <vector>

namespace skein {

enum class ValueKind : uint8_t {
    Null,
    Boolean,
    Integer,
    Float,
    // Held as text, so that they keep every digit and their precision.
    Text,
    BigInteger,
    Decimal,
    Float128,
    Date,    // a year, a month or a day
    Instant, // a date and time; without a zone it is as the source wrote it
    Time,
    Duration, // seconds
    Uuid,
    Hash,
    Geo,
    Url,
    // Binary.
    Bytes,
    Vector,
    // Made of other values.
    List,
    Several, // more than one value under one key
    Timed,   // maps of "value" and, where known, "start" and "end"
    Map,     // keys and values in turn
};

inline bool isSpelledAsText(ValueKind kind)
{
    return kind >= ValueKind::Text && kind <= ValueKind::Url;
}

inline bool hasItems(ValueKind kind)
{
    return kind >= ValueKind::List;
}

/// Whether `text` is a valid spelling for a kind that is held as text.
bool isValidSpelling(ValueKind kind, std::string_view text);

/// A packed value owned by something else: a Value, a ChangeSet or a Snapshot.
class ValueView {
public:
    ValueView() = default;
    /// Takes the value at `in` and moves past it.
    static ValueView take(const char*& in)
    {
        const char* start = in++;
        switch (ValueKind(*start)) {
        case ValueKind::Null:
            break;
        case ValueKind::Boolean:
        case ValueKind::Integer:
            packing::takeNumber(in);
            break;
        case ValueKind::Float:
            in += sizeof(double);
            break;
        default:
            packing::takeBytes(in);
        }
        return ValueView({start, size_t(in - start)});
    }

    ValueKind kind() const { return ValueKind(m_packed[0]); }
    bool toBool() const { return kind() == ValueKind::Boolean && m_packed[1] != 0; }
    int64_t toInteger() const;
    /// Any kind of number, rounded if need be.
    std::optional<double> toNumber() const;
    /// The text or bytes; empty for null, booleans and machine numbers.
    std::string_view text() const
    {
        const char* in = m_packed.data() + 1;
        return kind() >= ValueKind::Text ? packing::takeBytes(in) : std::string_view();
    }
    std::vector<float> toVector() const;
    std::vector<ValueView> items() const;
    std::optional<ValueView> member(std::string_view key) const;
    std::string_view packed() const { return m_packed; }

    friend bool operator==(const ValueView&, const ValueView&) = default;

private:
    explicit ValueView(std::string_view packed) : m_packed(packed) {}
    std::string_view m_packed{"\0", 1};
};

namespace packing {
void putBoolean(std::string& out, bool value);
void putInteger(std::string& out, int64_t value);
void putFloat(std::string& out, double value);
/// For every kind from Text on. The body of a kind with items is those items, packed.
void putValue(std::string& out, ValueKind kind, std::string_view body);
} // namespace packing

/// A property value of any kind that one of the four formats can hold.
class Value {
public:
    Value() = default;
    Value(ValueView view) : m_packed(view.packed()) {}

    static Value boolean(bool value);
    static Value integer(int64_t value);
    static Value number(double value);
    static Value text(std::string_view text);
    /// Nothing if `text` is not a valid spelling of that kind.
    static std::optional<Value> spelled(ValueKind kind, std::string_view text);
    static Value bytes(std::string_view bytes);
    static Value vector(std::span<const float> values);
    static Value ofItems(ValueKind kind, const std::vector<Value>& items);

    ValueView view() const
    {
        const char* in = m_packed.data();
        return ValueView::take(in);
    }
    operator ValueView() const { return view(); }
    friend bool operator==(const Value& a, const Value& b) { return a.view() == b.view(); }

private:
    static Value withBody(ValueKind kind, std::string_view body);
    std::string m_packed; // empty reads as null, through the terminator
};

} // namespace skein
