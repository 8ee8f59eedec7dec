#pragma once

#include <string>
#include <string_view>

namespace skein {

/// What a cell's number format says about its number.
struct NumberStyle {
    enum class Shows { Number, Year, Month, Day, Time };

    Shows shows = Shows::Number;
    size_t wholeDigits = 0; // of a code such as 00042
    size_t decimals = 0;

    /// `code` is empty for the formats that a workbook need not spell out.
    static NumberStyle of(int id, std::string_view code);
    /// The number as its author saw it, without rounding. Dates come in ISO 8601.
    std::string spell(std::string_view stored, bool countsFrom1904) const;
};

/// A workbook spells the characters that XML forbids as _x0008_.
void appendWorkbookText(std::string& out, std::string_view text);
std::string withoutWorkbookEscapes(std::string text);

} // namespace skein
