#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace skein {

/// Microseconds since 1970 in UTC.
using Micros = int64_t;
constexpr Micros microsPerSecond = 1'000'000;

/// ISO 8601 from a date down to fractions of a second. No zone means UTC.
std::optional<Micros> parseTimestamp(std::string_view text);
/// The first moment of "2018", "2018-06" or "2018-06-30".
std::optional<Micros> parsePartialDate(std::string_view text);
/// Always in UTC with six decimals.
std::string formatTimestamp(Micros time);
Micros systemTime();

/// parseTimestamp(), faster where one text after another falls in the same second.
class RecentTimestamp {
public:
    std::optional<Micros> operator()(std::string_view text);

private:
    std::string m_second;
    Micros m_secondStart = 0;
};

} // namespace skein
