#pragma once

#include "storage/graph/content.h"
#include "storage/result.h"

#include <array>
#include <memory>

namespace skein {

/// The top-level fields of folder records and of `dump` lines.
enum class Field : uint8_t {
    Id,
    Schema,
    UpdatedAt,
    UpdatedBy,
    Writer,
    Counter,
    Type,
    From,
    To,
    Props,
    Labels,
    Kind,
    Key,
    Transaction,
    TransactionSize,
    Replaces,
    Property,
    Dimensions,
    NumberType,
    Vec,
    Values,
    Delete,
    Signature,
    Unknown,
};
std::string_view fieldName(Field field);

/// Reads one JSON object a line, packing labels and properties as it goes. One per thread.
/// What it hands out lasts until the next parse(), and no longer than the line.
class LineParser {
public:
    /// How many readable bytes must follow a line.
    static constexpr size_t padding = 64;

    LineParser();
    ~LineParser();

    /// False, with problem() set, if the line is not one valid JSON object within the limits.
    [[nodiscard]] bool parse(std::string_view line);
    QString problem() const;

    bool has(Field field) const { return m_present & bit(field); }
    /// The name of a field that has(Field::Unknown) is true for.
    std::string_view unknownName() const { return m_unknownName; }
    /// Nothing if the field is absent or of another kind.
    std::optional<std::string_view> text(Field field) const
    {
        return m_texts & bit(field) ? std::optional(m_fields[size_t(field)]) : std::nullopt;
    }
    /// Null if the field is absent or a string. Tags are not yet resolved.
    ValueView plain(Field field) const;
    /// Nothing if `labels` or `props` is present but misshapen.
    std::optional<ContentView> content(bool withLabels);

    /// Any one JSON value, with its tags resolved.
    static std::optional<Value> parseValue(std::string_view text);

private:
    class Reader;
    static constexpr uint32_t bit(Field field) { return uint32_t(1) << unsigned(field); }

    std::unique_ptr<Reader> m_reader;
    uint32_t m_present = 0;
    uint32_t m_texts = 0;
    std::string_view m_unknownName;
    std::array<std::string_view, size_t(Field::Unknown) + 1> m_fields;
};

bool isValidUtf8(std::string_view text);

} // namespace skein
