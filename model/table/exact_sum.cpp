#include "model/table/exact_sum.h"

#include "storage/json/json_writer.h"

#include <QLocale>
#include <charconv>
#include <cmath>

namespace skein {

namespace {

/// The digits, least first; nothing if the number is negative.
std::optional<std::string> carried(const std::vector<int64_t>& places, int64_t sign)
{
    std::string digits;
    int64_t carry = 0;
    for (size_t place = 0; place < places.size() || carry > 0; ++place) {
        const int64_t value = carry + (place < places.size() ? sign * places[place] : 0);
        const int64_t digit = (value % 10 + 10) % 10;
        digits += char('0' + digit);
        carry = (value - digit) / 10;
    }
    return carry < 0 ? std::nullopt : std::optional(digits);
}

} // namespace

void ExactSum::add(ValueView value)
{
    constexpr int64_t largestExponent = 400;
    for (const ValueView item : value.kind() == ValueKind::Several ? value.items() : std::vector<ValueView>())
        add(item);
    const double number = value.toNumber().value_or(HUGE_VAL);
    if (!std::isfinite(number))
        return;
    const std::string text = isSpelledAsText(value.kind()) ? std::string(value.text()) : json::toText(value);
    const size_t end = std::min(text.find_first_of("eE"), text.size());
    int64_t exponent = 0;
    if (end < text.size())
        std::from_chars(text.data() + end + (text[end + 1] == '+' ? 2 : 1), text.data() + text.size(), exponent);
    const int64_t sign = text.starts_with('-') ? -1 : 1;
    int64_t power =
        int64_t(std::min(text.find('.'), end)) - (sign < 0) + std::clamp(exponent, -largestExponent, largestExponent);
    for (const char digit : std::string_view(text).substr(0, end)) {
        if (digit == '-' || digit == '.')
            continue;
        std::vector<int64_t>& places = --power < 0 ? m_fraction : m_whole;
        const auto place = size_t(power < 0 ? -power - 1 : power);
        places.resize(std::max(places.size(), place + 1));
        places[place] += sign * (digit - '0');
    }
    ++m_count;
    m_approximate += number;
}

QString ExactSum::text() const
{
    if (m_count == 0)
        return {};
    std::vector<int64_t> places(m_fraction.rbegin(), m_fraction.rend());
    places.insert(places.end(), m_whole.begin(), m_whole.end());
    const auto positive = carried(places, 1);
    std::string digits = positive ? *positive : carried(places, -1).value_or("");
    digits.resize(std::max(digits.find_last_not_of('0') + 1, m_fraction.size() + 1), '0');
    const QLocale locale = QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale();
    QString text = positive ? QString() : locale.negativeSign();
    for (size_t place = digits.size(); place-- > 0;) {
        text += QLatin1Char(digits[place]);
        if (place > 0 && place >= m_fraction.size() && (place - m_fraction.size()) % 3 == 0)
            text += place == m_fraction.size() ? locale.decimalPoint() : locale.groupSeparator();
    }
    return text;
}

} // namespace skein
