#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Numbers and dates as people type them.
namespace skein {

/// A number in JSON's spelling, with every digit kept. Codes with leading zeros or a plus sign are no numbers.
std::optional<std::string> readNumberCell(std::string_view cell, char decimalMark);

struct AmountCell {
    std::string number; // as readNumberCell() takes it
    std::string_view currency = {};
};
/// Takes off a currency sign or code, and the brackets or final minus by which accountants mark a negative amount.
AmountCell splitAmountCell(std::string_view cell);

/// A date, or a date and time, in ISO 8601 and at the precision given. `dayFirst` settles 01/02/2024.
std::optional<std::string> readDateCell(std::string_view cell, bool dayFirst);

/// Whether readDateCell() has to supply the century: 50 to 99 are taken as 19xx, the rest as 20xx.
bool hasShortYear(std::string_view cell);
/// A spreadsheet's count of days since 1899-12-30, in ISO 8601. A fraction is the time of day.
std::optional<std::string> dateOfDayNumber(double days);

std::optional<bool> readBooleanCell(std::string_view cell);
/// True for "directed", "true" or "yes", and false for their opposites.
std::optional<bool> readDirectionCell(std::string_view cell);

/// With an apostrophe in front, if a spreadsheet would otherwise run it.
std::string guardedAgainstFormula(std::string_view text);
std::string_view withoutFormulaGuard(std::string_view cell);

/// Such as 7 or n7, which any other file may use for something else.
bool looksLikeLocalId(std::string_view id);

std::string asciiLower(std::string_view text);

} // namespace skein
