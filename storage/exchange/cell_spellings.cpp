#include "storage/exchange/cell_spellings.h"

#include "storage/graph/timestamp.h"
#include "storage/graph/value.h"
#include "storage/wording.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <set>

namespace skein {
namespace {

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

std::string_view takeWhile(std::string_view& text, bool (*accept)(char))
{
    const std::string_view taken =
        text.substr(0, size_t(std::find_if_not(text.begin(), text.end(), accept) - text.begin()));
    text.remove_prefix(taken.size());
    return taken;
}

bool takePrefix(std::string_view& text, std::initializer_list<std::string_view> choices)
{
    const auto* found =
        std::find_if(choices.begin(), choices.end(), [&](std::string_view choice) { return text.starts_with(choice); });
    if (found != choices.end())
        text.remove_prefix(found->size());
    return found != choices.end();
}

std::string twoDigits(std::string_view digits)
{
    return digits.size() == 1 ? '0' + std::string(digits) : std::string(digits);
}

std::optional<std::string> monthNumber(std::string_view word)
{
    constexpr std::array<std::string_view, 12> months = {"january",   "february", "march",    "april",
                                                         "may",       "june",     "july",     "august",
                                                         "september", "october",  "november", "december"};
    const std::string lower = asciiLower(word);
    for (size_t month = 0; month < months.size(); ++month) {
        if (lower.size() >= 3 && months[month].starts_with(lower))
            return twoDigits(std::to_string(month + 1));
    }
    return std::nullopt;
}

/// Up to three numbers or month names, and what is left for a time.
struct DateWords {
    std::array<std::string_view, 3> words;
    size_t count = 0;
    bool dotted = false;
    bool slashed = false;
    std::string_view rest;
};

DateWords splitDate(std::string_view text)
{
    DateWords date;
    while (date.count < date.words.size() && !text.empty()) {
        if (date.count > 0) {
            date.dotted |= text.starts_with('.');
            date.slashed |= text.starts_with('/');
            if (!takePrefix(text, {", ", ". ", " ", "-", "/", "."}))
                break;
        }
        std::string_view word = takeWhile(text, isDigit);
        if (word.empty())
            word = takeWhile(text, [](char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; });
        else
            takePrefix(text, {"st", "nd", "rd", "th"});
        if (word.empty())
            return {};
        date.words[date.count++] = word;
    }
    date.rest = text;
    return date;
}

/// 1/31/24, 31.01.24 or 31-Jan-24, but not a version such as 1.2.10 or a code such as 10-11-12.
bool endsInShortYear(const DateWords& date)
{
    const auto& [first, second, third] = date.words;
    if (date.count != 3 || third.size() != 2 || !isDigit(third[0]) || (first.size() > 2 && isDigit(first[0])))
        return false;
    return date.slashed || monthNumber(first) || monthNumber(second) ||
           (date.dotted && first.size() == 2 && second.size() == 2);
}

std::optional<std::string> isoDate(const DateWords& date, bool dayFirst)
{
    const auto isYear = [](std::string_view word) { return word.size() == 4 && isDigit(word[0]); };
    const auto& [first, second, third] = date.words;
    const auto joined = [](std::string_view year, std::string_view month, std::string_view day) {
        return std::string(year) + '-' + monthNumber(month).value_or(twoDigits(month)) +
               (day.empty() ? "" : '-' + twoDigits(day));
    };
    if (date.count == 1 && isYear(first))
        return std::string(first);
    if (date.count == 2 && isYear(first) && !date.dotted)
        return joined(first, second, {});
    if (date.count == 2 && isYear(second) && monthNumber(first))
        return joined(second, first, {});
    if (date.count == 3 && isYear(first))
        return joined(first, second, third);
    const bool isShort = endsInShortYear(date);
    if (date.count != 3 || (!isYear(third) && !isShort))
        return std::nullopt;
    const std::string year = (!isShort ? "" : third[0] < '5' ? "20" : "19") + std::string(third);
    const bool monthFirst = monthNumber(first) || (!monthNumber(second) && !dayFirst && !date.dotted);
    return monthFirst ? joined(year, first, second) : joined(year, second, first);
}

std::optional<std::string> isoTime(std::string_view text)
{
    if (!takePrefix(text, {", ", " ", "T"}))
        return std::nullopt;
    const std::string_view hourDigits = takeWhile(text, isDigit);
    std::string rest(takeWhile(text, [](char c) { return isDigit(c) || c == ':' || c == '.'; }));
    if (hourDigits.empty() || hourDigits.size() > 2 || !rest.starts_with(':'))
        return std::nullopt;
    int hour = 0;
    std::from_chars(hourDigits.data(), hourDigits.data() + hourDigits.size(), hour);
    takePrefix(text, {" "});
    if (const std::string suffix = asciiLower(text); suffix == "am" || suffix == "pm")
        hour = hour > 12 ? 99 : hour % 12 + (suffix == "pm" ? 12 : 0);
    else
        rest += suffix == "utc" ? "Z" : text;
    return 'T' + twoDigits(std::to_string(hour)) + rest;
}

bool needsFormulaGuard(std::string_view text)
{
    // Text that looks guarded already gets one more apostrophe, so that taking one off is always right.
    const size_t first = text.find_first_not_of("' ");
    return first != std::string_view::npos && std::string_view("=+-@\t\r").contains(text[first]);
}

bool isCurrency(std::string_view word)
{
    static const std::set<std::string, std::less<>> known = [] {
        std::set<std::string, std::less<>> words = {"kr", "kr.", "zł", "Kč", "Ft", "Fr.",
                                                    "R$", "US$", "A$", "C$", "HK$"};
        for (const QLocale& locale :
             QLocale::matchingLocales(QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyTerritory))
            words.insert(locale.currencySymbol(QLocale::CurrencyIsoCode).toStdString());
        return words;
    }();
    const QString sign = toQString(word);
    return sign.size() == 1 ? sign[0].category() == QChar::Symbol_Currency : !word.empty() && known.contains(word);
}

} // namespace

AmountCell splitAmountCell(std::string_view cell)
{
    if (cell.empty() || cell.size() > 64 || (isDigit(cell.front()) && isDigit(cell.back())))
        return {std::string(cell)};
    std::string_view rest = cell;
    const bool isBracketed = rest.starts_with('(') && rest.ends_with(')');
    if (isBracketed)
        rest = rest.substr(1, rest.size() - 2);
    const bool endsInMinus = !isBracketed && rest.ends_with('-');
    rest.remove_suffix(endsInMinus ? 1 : 0);
    const bool isNegative = isBracketed || endsInMinus || takePrefix(rest, {"-", "−"});
    const size_t start = rest.find_first_of("-0123456789");
    const size_t end = rest.find_last_of("0123456789") + 1;
    if (start >= end)
        return {std::string(cell)};
    std::string_view currency = start > 0 ? rest.substr(0, start) : rest.substr(end);
    takePrefix(currency, {" ", "\xe2\x80\xaf"});
    currency.remove_suffix(currency.ends_with(' ') ? 1 : 0);
    const std::string_view number = rest.substr(start, end - start);
    // "(1)" is more often a footnote than a debt, and "1990-" an open period.
    const bool isAmount = currency.empty()
                              ? (isBracketed || endsInMinus) && number.find_first_of(".,") != std::string_view::npos
                              : (start == 0 || end == rest.size()) && isCurrency(currency);
    return isAmount ? AmountCell{(isNegative ? "-" : "") + std::string(number), currency}
                    : AmountCell{std::string(cell)};
}

std::optional<std::string> readNumberCell(std::string_view cell, char decimalMark)
{
    std::string narrow;
    if (constexpr char fullWidthLead = '\xef'; cell.contains(fullWidthLead))
        cell = narrow = toQString(cell).normalized(QString::NormalizationForm_KC).toStdString();
    std::string number = takePrefix(cell, {"-", "−"}) ? "-" : "";
    const std::string_view lead = takeWhile(cell, isDigit);
    number += lead.empty() ? "0" : lead;
    if (!lead.empty() && lead.size() <= 3 && lead[0] != '0') {
        while (takePrefix(cell, {decimalMark == '.' ? "," : ".", " ", "'", "’", "\xe2\x80\xaf"})) {
            const std::string_view group = takeWhile(cell, isDigit);
            if (group.size() != 3)
                return std::nullopt;
            number += group;
        }
    }
    const bool hasFraction = cell.starts_with(decimalMark);
    if (hasFraction) {
        cell.remove_prefix(1);
        number.append(".").append(takeWhile(cell, isDigit));
    }
    // "12e3" is more often a code than twelve thousand.
    const bool hasExponent = cell.size() >= 2 && (cell[0] | 32) == 'e' && (hasFraction || !isDigit(cell[1]));
    if ((lead.empty() && !hasFraction) || (!cell.empty() && !hasExponent))
        return std::nullopt;
    number += cell;
    return isValidSpelling(ValueKind::Decimal, number) ? std::optional(std::move(number)) : std::nullopt;
}

std::optional<std::string> readDateCell(std::string_view cell, bool dayFirst)
{
    if (cell.size() > 48)
        return std::nullopt;
    const DateWords words = splitDate(cell);
    auto date = isoDate(words, dayFirst);
    if (!date || words.rest.empty())
        return date && isValidSpelling(ValueKind::Date, *date) ? date : std::nullopt;
    *date += isoTime(words.rest).value_or("");
    return isValidSpelling(ValueKind::Instant, *date) ? date : std::nullopt;
}

std::optional<bool> readBooleanCell(std::string_view cell)
{
    const std::string lower = asciiLower(cell.substr(0, 6));
    return lower == "true" || lower == "false" ? std::optional(lower == "true") : std::nullopt;
}

bool hasShortYear(std::string_view cell)
{
    return endsInShortYear(splitDate(cell));
}

std::optional<std::string> dateOfDayNumber(double days)
{
    constexpr double lastDay = 2958465; // 9999-12-31
    constexpr int64_t secondsPerDay = 86400;
    constexpr int64_t daysBefore1970 = 25569;
    if (!(days >= 1 && days <= lastDay))
        return std::nullopt;
    // Spreadsheets count a 29 February 1900 that never was.
    const int64_t seconds = std::llround((days < 60 ? days + 1 : days) * secondsPerDay);
    return formatTimestamp((seconds - daysBefore1970 * secondsPerDay) * microsPerSecond)
        .substr(0, seconds % secondsPerDay == 0 ? 10 : 19);
}

std::optional<bool> readDirectionCell(std::string_view cell)
{
    const std::string lower = asciiLower(cell.substr(0, 11));
    if (lower == "directed" || lower == "yes")
        return true;
    return lower == "undirected" || lower == "no" ? std::optional(false) : readBooleanCell(cell);
}

std::string guardedAgainstFormula(std::string_view text)
{
    return (needsFormulaGuard(text) ? "'" : "") + std::string(text);
}

std::string_view withoutFormulaGuard(std::string_view cell)
{
    return cell.starts_with('\'') && needsFormulaGuard(cell) ? cell.substr(1) : cell;
}

bool looksLikeLocalId(std::string_view id)
{
    takePrefix(id, {"n", "e"});
    return !id.empty() && id.size() <= 7 && std::all_of(id.begin(), id.end(), isDigit);
}

std::string asciiLower(std::string_view text)
{
    std::string lower(text);
    for (char& c : lower)
        c = c >= 'A' && c <= 'Z' ? char(c + 32) : c;
    return lower;
}

} // namespace skein
