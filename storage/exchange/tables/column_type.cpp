#include "storage/exchange/tables/column_type.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/graph/value.h"
#include "storage/wording.h"

#include <QRegularExpression>
#include <charconv>

namespace skein {

namespace {

using Holds = ColumnFormat::Holds;
using Reading = ColumnType::Reading;

/// How a column fares under the two ways of reading it.
struct RivalReadings {
    std::array<size_t, 2> misfits{};
    std::array<std::optional<size_t>, 2> firstMisfit;
    std::array<bool, 2> hasFraction{};
    size_t fitNeither = 0;
    std::optional<ColumnType::Doubt> disagreement;
    std::string currency;
    bool hasSeveralCurrencies = false;
    bool hasShortYears = false;

    size_t better() const { return misfits[1] < misfits[0] ? 1 : 0; }
    size_t fewestMisfits() const { return misfits[better()]; }
    /// Nothing speaks for one way, or something speaks for each.
    bool isAmbiguous() const { return disagreement && (misfits[0] == misfits[1] || fewestMisfits() > fitNeither); }
};

bool isPlainInteger(std::string_view cell)
{
    return cell.size() <= 18 && (cell[0] != '0' || cell.size() == 1) &&
           std::all_of(cell.begin(), cell.end(), [](char c) { return c >= '0' && c <= '9'; });
}

/// A year, a date without its hyphens, or a spreadsheet's day number.
std::optional<std::string> readDateAsNumber(std::string_view cell)
{
    const auto number = readNumberCell(cell, cell.contains(',') ? ',' : '.');
    const size_t digits = number ? std::min(number->find('.'), number->size()) : 0;
    if (double days = 0;
        digits == 5 && std::from_chars(number->data(), number->data() + number->size(), days).ec == std::errc())
        return dateOfDayNumber(days);
    if (digits == 8 && cell.size() == 8)
        return readDateCell(number->substr(0, 4) + '-' + number->substr(4, 2) + '-' + number->substr(6), true);
    return readDateCell(cell, true);
}

class ColumnSurvey {
public:
    ColumnSurvey(const Table& table, std::span<const size_t> rows, size_t column, const QString& name,
                 const ColumnFormat& format)
        : m_table(table), m_rows(rows), m_column(column), m_name(name), m_format(format),
          m_filled(size_t(std::count_if(rows.begin(), rows.end(), [this](size_t row) { return !cell(row).empty(); })))
    {
    }

    ColumnType type() const
    {
        if (m_format.holds == Holds::Text || m_filled == 0)
            return {};
        if (const auto dates = asDatesInNumbers())
            return *dates;
        if (m_format.holds != Holds::Anything) {
            const bool asDates = m_format.holds == Holds::Dates;
            return conclude(compare(asDates, SIZE_MAX), asDates);
        }
        if (allFit(isPlainInteger))
            return {Reading::Integer};
        if (allFit([](std::string_view text) { return readBooleanCell(text).has_value(); }))
            return {Reading::Boolean};
        // A few notes such as "n/a" do not make a column of amounts into text, but codes such as 0042 do.
        const size_t tolerated = m_filled / 4;
        const RivalReadings numbers = compare(false, tolerated);
        const RivalReadings dates = numbers.fitNeither == 0 ? numbers : compare(true, tolerated);
        if (std::min(numbers.fitNeither, dates.fitNeither) <= tolerated)
            return dates.fitNeither < numbers.fitNeither ? conclude(dates, true) : conclude(numbers, false);
        static const QRegularExpression withUnit(QStringLiteral(R"(^-?\d[\d.,' ]*(?:%| \p{L}{1,3})$)"));
        if (allFit([](std::string_view text) { return withUnit.match(toQString(text)).hasMatch(); }))
            return {
                .warning =
                    QObject::tr("Column %1 was kept as text, because its numbers have units.").arg(inQuotes(m_name))};
        return {};
    }

private:
    std::string_view cell(size_t row) const { return m_table.cell(row, m_column); }

    template <class Fits>
    bool allFit(const Fits& fits) const
    {
        return std::all_of(m_rows.begin(), m_rows.end(),
                           [&](size_t row) { return cell(row).empty() || fits(cell(row)); });
    }

    std::optional<ColumnType> asDatesInNumbers() const
    {
        static const QRegularExpression dateWord(
            QStringLiteral(R"((?<!\p{L})(?i:dates?|datum|dato|fecha|born|died|dob|birthday)(?!\p{Ll})|\p{Ll}Date\b)"));
        if (m_format.holds == Holds::Numbers || (m_format.holds != Holds::Dates && !dateWord.match(m_name).hasMatch()))
            return std::nullopt;
        std::string_view dayNumber;
        const auto fits = [&](std::string_view text) {
            if (dayNumber.empty() && text.size() >= 5 &&
                text.find_first_not_of("0123456789") == (text.size() == 5 ? std::string_view::npos : 5))
                dayNumber = text;
            return text.find_first_not_of("0123456789.,") == std::string_view::npos && readDateAsNumber(text) &&
                   !hasShortYear(text);
        };
        if (!allFit(fits))
            return std::nullopt;
        ColumnType type{Reading::DateAsNumber};
        if (!dayNumber.empty()) {
            type.warning =
                QObject::tr("Column %1 was read as a spreadsheet's day numbers: %2 is %3.")
                    .arg(inQuotes(m_name), toQString(dayNumber), toQString(readDateAsNumber(dayNumber).value_or("")));
        }
        return type;
    }

    RivalReadings compare(bool asDates, size_t tolerated) const
    {
        RivalReadings rivals;
        for (size_t at = 0; at < m_rows.size() && rivals.fitNeither <= tolerated; ++at) {
            const std::string_view text = cell(m_rows[at]);
            if (text.empty())
                continue;
            const AmountCell amount = asDates ? AmountCell() : splitAmountCell(text);
            const std::array readings = {asDates ? readDateCell(text, true) : readNumberCell(amount.number, '.'),
                                         asDates ? readDateCell(text, false) : readNumberCell(amount.number, ',')};
            for (const size_t way : {0U, 1U}) {
                if (readings[way])
                    rivals.hasFraction[way] |=
                        !asDates && readings[way].value_or("").find_first_of(".eE") != std::string::npos;
                else if (rivals.misfits[way]++ == 0)
                    rivals.firstMisfit[way] = m_rows[at];
            }
            const auto& [first, second] = readings;
            if (!first && !second) {
                const bool isCode =
                    tolerated != SIZE_MAX && text.find_first_not_of("+0123456789") == std::string_view::npos;
                rivals.fitNeither += isCode ? m_filled : 1;
                continue;
            }
            if (first && second && first != second && !rivals.disagreement) {
                rivals.disagreement = {asDates,
                                       toQString(text),
                                       m_table.line(m_rows[at]),
                                       {toQString(first.value_or("")), toQString(second.value_or(""))}};
            }
            rivals.hasShortYears |= asDates && text.size() > 5 && text[4] != '-' && hasShortYear(text);
            if (!amount.currency.empty() && amount.currency != rivals.currency)
                rivals.hasSeveralCurrencies |= !std::exchange(rivals.currency, amount.currency).empty();
        }
        return rivals;
    }

    ColumnType conclude(const RivalReadings& rivals, bool asDates) const
    {
        // Where commas separate the cells, the decimal mark is the point unless a cell shows otherwise.
        const bool settledBySeparator = !asDates && m_table.separator == ',' && rivals.misfits[0] == rivals.fitNeither;
        const bool isTold = asDates ? m_format.dayFirst.has_value() : m_format.decimalMark.has_value();
        if (rivals.disagreement && rivals.isAmbiguous() && !settledBySeparator && !isTold) {
            const QString doubt =
                asDates
                    ? QObject::tr("Column %1 was kept as text: %2 on line %3 could have the day or the month first. "
                                  "Say which with --dates.")
                    : QObject::tr("Column %1 was kept as text: the mark in %2 on line %3 could be for decimals or for "
                                  "thousands. Say which with --decimal.");
            return {.warning = doubt.arg(inQuotes(m_name), inQuotes(rivals.disagreement->cell),
                                         QString::number(rivals.disagreement->line)),
                    .doubt = rivals.disagreement};
        }
        // An answer settles a doubt. It does not overrule a column that can only be read the other way.
        const size_t told = asDates ? m_format.dayFirst == false : m_format.decimalMark == ',';
        const size_t way = isTold && rivals.isAmbiguous() ? told : rivals.better();
        ColumnType type{asDates                   ? Reading::Date
                        : rivals.hasFraction[way] ? Reading::Decimal
                                                  : Reading::Integer,
                        way == 0 ? '.' : ',', way == 0, !rivals.currency.empty()};
        QStringList warnings;
        if (const auto row = rivals.firstMisfit[way]) {
            const size_t misfits = rivals.misfits[way];
            const QString warning =
                asDates
                    ? counted(
                          misfits,
                          QObject::tr("Column %2 holds dates, apart from %1 cell kept as text, such as %3 on line %4."),
                          QObject::tr(
                              "Column %2 holds dates, apart from %1 cells kept as text, such as %3 on line %4."))
                    : counted(misfits,
                              QObject::tr(
                                  "Column %2 holds numbers, apart from %1 cell kept as text, such as %3 on line %4."),
                              QObject::tr(
                                  "Column %2 holds numbers, apart from %1 cells kept as text, such as %3 on line %4."));
            warnings << warning.arg(inQuotes(m_name), inQuotes(cell(*row)), QString::number(m_table.line(*row)));
        }
        if (rivals.hasShortYears)
            warnings << QObject::tr("Two-digit years in column %1 were taken to lie from 1950 to 2049.")
                            .arg(inQuotes(m_name));
        if (rivals.hasSeveralCurrencies)
            warnings << QObject::tr("Column %1 mixes currencies, so its sums mean little.").arg(inQuotes(m_name));
        type.warning = warnings.join(u' ');
        return type;
    }

    const Table& m_table;
    std::span<const size_t> m_rows;
    size_t m_column;
    const QString& m_name;
    const ColumnFormat& m_format;
    size_t m_filled;
};

} // namespace

ColumnType ColumnType::infer(const Table& table, std::span<const size_t> rows, size_t column, const QString& name,
                             const ColumnFormat& format)
{
    return ColumnSurvey(table, rows, column, name, format).type();
}

void ColumnType::pack(std::string& out, std::string_view cell) const
{
    if (reading == Reading::Boolean) {
        packing::putBoolean(out, readBooleanCell(cell).value_or(false));
        return;
    }
    int64_t number = 0;
    const auto isMachineInteger = [&number](std::string_view digits) {
        return std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc();
    };
    if (reading == Reading::Integer && isPlainInteger(cell) && isMachineInteger(cell)) {
        packing::putInteger(out, number);
        return;
    }
    const auto spelling = reading == Reading::Text   ? std::nullopt
                          : reading == Reading::Date ? readDateCell(cell, dayFirst)
                          : reading == Reading::DateAsNumber
                              ? readDateAsNumber(cell)
                              : readNumberCell(splitAmountCell(cell).number, decimalMark);
    if (!spelling)
        packing::putValue(out, ValueKind::Text, cell);
    else if (reading >= Reading::Date)
        packing::putValue(out, spelling->size() > 10 ? ValueKind::Instant : ValueKind::Date, *spelling);
    else if (reading == Reading::Decimal)
        packing::putValue(out, ValueKind::Decimal, *spelling);
    else if (isMachineInteger(*spelling))
        packing::putInteger(out, number);
    else
        packing::putValue(out, ValueKind::BigInteger, *spelling);
}

} // namespace skein
