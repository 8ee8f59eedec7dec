#include "storage/exchange/tables/xlsx_cells.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/xml_text.h"
#include "storage/graph/uuid.h"

#include <QString>
#include <charconv>
#include <cmath>

namespace skein {

namespace {

/// The character that the text starts with, if it starts with an escape.
std::optional<char16_t> workbookEscapeAt(std::string_view text)
{
    uint16_t unit = 0;
    const bool isEscape = text.size() >= 7 && text.starts_with("_x") && text[6] == '_' &&
                          std::from_chars(&text[2], &text[6], unit, 16).ptr == &text[6];
    return isEscape ? std::optional(char16_t(unit)) : std::nullopt;
}

/// The first section of a format, without its literal text, colours and currency.
std::string formatLetters(std::string_view code)
{
    std::string letters;
    for (size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
        if (code[at] == '"' || code[at] == '[')
            at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
        else if (code[at] == '\\' || code[at] == '_' || code[at] == '*')
            ++at;
        else
            letters += code[at];
    }
    return asciiLower(letters);
}

std::string_view builtInFormat(int id)
{
    if (id == 17)
        return "mmm-yy";
    if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47))
        return "h:mm";
    if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58))
        return "d";
    return id == 2 || id == 4 || id == 7 || id == 8 || id == 39 || id == 40 || id == 43 || id == 44 ? "0.00" : "";
}

} // namespace

NumberStyle NumberStyle::of(int id, std::string_view code)
{
    const std::string letters = formatLetters(code.empty() ? builtInFormat(id) : code);
    const auto has = [&](const char* any) { return letters.find_first_of(any) != std::string::npos; };
    if (has("dymhs"))
        return {has("d") ? Shows::Day : has("hs") ? Shows::Time : has("m") ? Shows::Month : Shows::Year};
    if (letters.find_first_not_of('0') == std::string::npos)
        return {.wholeDigits = letters.size()};
    const size_t point = has("%e") ? std::string::npos : letters.find('.');
    return {.decimals = point == std::string::npos
                            ? 0
                            : std::min(letters.find_first_not_of('0', point + 1), letters.size()) - point - 1};
}

std::string NumberStyle::spell(std::string_view stored, bool countsFrom1904) const
{
    double number = 0;
    if (std::from_chars(stored.data(), stored.data() + stored.size(), number).ec != std::errc())
        return std::string(stored);
    if (shows != Shows::Number && number >= 0 && number < 1)
        return dateOfDayNumber(number + 100).value_or("").append("T00:00:00").substr(11, 8);
    constexpr double daysBefore1904 = 1462;
    if (const auto date = shows == Shows::Number || shows == Shows::Time
                              ? std::nullopt
                              : dateOfDayNumber(number + (countsFrom1904 ? daysBefore1904 : 0))) {
        // A format may hide the day, but only a first of the month can be said not to have one.
        return date->substr(0, shows == Shows::Year && date->ends_with("-01-01") ? 4
                               : shows != Shows::Day && date->ends_with("-01")   ? 7
                                                                                 : date->size());
    }
    std::string text(stored);
    if (text.find_first_of(".eE") != std::string::npos) {
        // A spreadsheet works to fifteen digits; the rest is the noise of binary fractions.
        std::array<char, 40> digits{};
        char* const end = digits.data() + digits.size();
        const bool isWhole = number == std::floor(number) && std::abs(number) < 1e21;
        text.assign(digits.data(), isWhole
                                       ? std::to_chars(digits.data(), end, number, std::chars_format::fixed).ptr
                                       : std::to_chars(digits.data(), end, number, std::chars_format::general, 15).ptr);
    }
    if (text.find_first_not_of("0123456789") == std::string::npos && text.size() < wholeDigits)
        text.insert(0, wholeDigits - text.size(), '0');
    if (decimals > 0 && !text.contains('e')) {
        if (!text.contains('.'))
            text += '.';
        text.resize(std::max(text.size(), text.find('.') + 1 + decimals), '0');
    }
    return text;
}

void appendWorkbookText(std::string& out, std::string_view text)
{
    size_t start = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const auto byte = uint8_t(text[at]);
        if ((byte < 0x20 && byte != '\n' && byte != '\t') || (byte == '_' && workbookEscapeAt(text.substr(at)))) {
            appendXmlText(out, text.substr(start, at - start));
            out.append("_x").append(toHex(byte).substr(12)).append("_");
            start = at + 1;
        }
    }
    appendXmlText(out, text.substr(start));
}

std::string withoutWorkbookEscapes(std::string text)
{
    if (!text.contains("_x"))
        return text;
    std::string plain;
    for (size_t at = 0; at < text.size(); ++at) {
        const auto unit = workbookEscapeAt(std::string_view(text).substr(at));
        if (unit && !QChar::isSurrogate(*unit)) {
            plain += QString(QChar(*unit)).toStdString();
            at += 6;
        } else {
            plain += text[at];
        }
    }
    return plain;
}

} // namespace skein
