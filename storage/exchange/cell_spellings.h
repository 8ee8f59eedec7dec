#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Numbers and dates as people type them.
namespace skein {

/// A number in JSON's spelling, with every digit kept. Codes with leading zeros or a plus sign are no numbers.
std::optional<std::string> readNumberCell(std::string_view cell, char decimalMark);

/// A date, or a date and time, in ISO 8601 and at the precision given. `dayFirst` settles 01/02/2024.
std::optional<std::string> readDateCell(std::string_view cell, bool dayFirst);

std::optional<bool> readBooleanCell(std::string_view cell);

std::string asciiLower(std::string_view text);

} // namespace skein
