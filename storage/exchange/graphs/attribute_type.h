#pragma once

#include "storage/exchange/graphs/collector.h"

namespace skein {

/// How the values of one declared attribute are spelt in GEXF and GraphML. Those formats know few kinds, so the ids
/// that Skein writes name the exact one, as in "skein.decimal.3".
struct AttributeType {
    ValueKind kind = ValueKind::Text;
    bool isList = false;
    bool isMixed = false; // JSON as in docs/values.md, or else plain text
    bool isNumeric = false;

    static AttributeType declared(std::string_view id, std::string_view typeName);
    /// The narrowest that holds every kind whose bit is set.
    static AttributeType holding(uint32_t kinds);

    std::string id(size_t number) const;
    std::string_view typeName() const;
    /// Nothing if the text does not fit.
    std::optional<Value> read(std::string_view text) const;
    /// Text that does not fit stays text, with a warning. Nothing for a blank.
    std::optional<Value> readOrWarn(std::string_view text, GraphCollector& collector, qint64 line) const;
    /// `scratch` holds the text where the value has no copy of it.
    std::string_view spell(ValueView value, std::string& scratch) const;
};

constexpr uint32_t kindBit(ValueKind kind)
{
    return uint32_t(1) << unsigned(kind);
}

/// The properties that some elements have, each with the kinds of its values, for declaring them before use.
class AttributeColumns {
public:
    struct Column {
        Name key;
        uint32_t kinds = 0;
        bool isTimed = false;
        AttributeType type = {}; // these two are set by declare()
        std::string id = {};
    };

    /// With `unfoldsTimed`, a value over time counts for the kinds inside it.
    void note(Name key, ValueView value, bool unfoldsTimed = false);
    /// Null if no element has it, or it was dropped.
    const Column* find(Name key) const;
    /// Drops the column if its kinds are all among these, and says whether it did.
    bool dropIfOnly(Name key, uint32_t kinds);
    /// Gives each column a type, and an id with a number from `next` on.
    const std::vector<Column>& declare(size_t& next);
    /// `wish`, or another title if a column has that one.
    std::string freeTitle(std::string wish) const;

private:
    std::vector<Column> m_columns;
    std::vector<Index> m_positions; // by name number
};

constexpr uint32_t machineNumberKinds = kindBit(ValueKind::Integer) | kindBit(ValueKind::Float);

/// A whole number where the text is one, else any number, else the text.
Value numberOrText(std::string_view text);
/// A date, or a date and time, where the text is one, else the text.
Value dateOrText(std::string_view text);

/// One label as it is, and several as a JSON list.
std::string spellLabels(ContentView content);
std::vector<Name> readLabels(std::string_view text);

} // namespace skein
