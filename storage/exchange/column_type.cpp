#include "storage/exchange/column_type.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/graph/value.h"
#include "storage/wording.h"

#include <QRegularExpression>
#include <array>
#include <charconv>

namespace skein {
namespace {

/// How a column fares under the two ways of reading it.
struct RivalReadings {
    std::array<size_t, 2> misfits{};
    std::array<std::optional<size_t>, 2> firstMisfit;
    std::optional<size_t> firstDisagreement;

    void add(size_t row, const std::optional<std::string>& first, const std::optional<std::string>& second)
    {
        for (const size_t way : {0U, 1U}) {
            if (!(way == 0 ? first : second) && misfits[way]++ == 0)
                firstMisfit[way] = row;
        }
        if (first && second && *first != *second && !firstDisagreement)
            firstDisagreement = row;
    }
    size_t better() const { return misfits[1] < misfits[0] ? 1 : 0; }
    size_t fewestMisfits() const { return misfits[better()]; }
    /// Nothing speaks for one way, or something speaks for each.
    bool isAmbiguous(size_t fitNeither) const
    {
        return firstDisagreement && (misfits[0] == misfits[1] || fewestMisfits() > fitNeither);
    }
};

bool isPlainInteger(std::string_view cell)
{
    return cell.size() <= 18 && (cell[0] != '0' || cell.size() == 1) &&
           std::all_of(cell.begin(), cell.end(), [](char c) { return c >= '0' && c <= '9'; });
}

} // namespace

ColumnType ColumnType::infer(const Table& table, std::span<const size_t> rows, size_t column, const QString& name)
{
    const auto allFit = [&](const auto& fits) {
        return std::all_of(rows.begin(), rows.end(), [&](size_t row) {
            const std::string_view cell = table.cell(row, column);
            return cell.empty() || fits(cell);
        });
    };
    if (allFit(isPlainInteger)) {
        const bool mayBeDays = name.contains(u"date", Qt::CaseInsensitive) &&
                               !allFit([](std::string_view) { return false; }) &&
                               allFit([](std::string_view cell) { return cell.size() == 5; });
        return {.reading = Reading::Integer,
                .warning = mayBeDays ? QObject::tr("Column %1 was kept as numbers. If they are a spreadsheet's day "
                                                   "numbers, format them as dates there.")
                                           .arg(inQuotes(name))
                                     : QString()};
    }
    if (allFit([](std::string_view cell) { return readBooleanCell(cell).has_value(); }))
        return {Reading::Boolean};

    // A few notes such as "n/a" do not make a column of amounts into text, but codes such as 0042 do.
    const auto filled =
        size_t(std::count_if(rows.begin(), rows.end(), [&](size_t row) { return !table.cell(row, column).empty(); }));
    const size_t tolerated = filled / 4;
    for (const bool asDates : {false, true}) {
        RivalReadings rivals;
        size_t fitNeither = 0;
        std::array<bool, 2> hasFraction{};
        for (size_t at = 0; at < rows.size() && fitNeither <= tolerated; ++at) {
            const std::string_view cell = table.cell(rows[at], column);
            if (cell.empty())
                continue;
            const auto first = asDates ? readDateCell(cell, true) : readNumberCell(cell, '.');
            const auto second = asDates ? readDateCell(cell, false) : readNumberCell(cell, ',');
            rivals.add(rows[at], first, second);
            hasFraction[0] |= first && first->find_first_of(".eE") != std::string::npos;
            hasFraction[1] |= second && second->find_first_of(".eE") != std::string::npos;
            if (!first && !second)
                fitNeither += cell.find_first_not_of("+0123456789") == std::string_view::npos ? filled : 1;
        }
        if (fitNeither > tolerated)
            continue;

        const auto example = [&](size_t row) {
            return QObject::tr("%1 on line %2")
                .arg(inQuotes(table.cell(row, column)), QString::number(table.line(row)));
        };
        // Where commas separate the cells, the decimal mark is the point unless a cell shows otherwise.
        const bool settledBySeparator = !asDates && table.separator == ',' && rivals.misfits[0] == fitNeither;
        if (rivals.isAmbiguous(fitNeither) && !settledBySeparator) {
            const QString doubt = asDates ? QObject::tr("Column %1 was kept as text: %2 could have the day or the "
                                                        "month first. Write the dates as 2024-12-31.")
                                          : QObject::tr("Column %1 was kept as text: the mark in %2 could be for "
                                                        "decimals or for thousands. Leave out thousands marks.");
            return {.warning = doubt.arg(inQuotes(name), example(rivals.firstDisagreement.value_or(0)))};
        }
        const size_t way = rivals.better();
        ColumnType type{asDates            ? Reading::Date
                        : hasFraction[way] ? Reading::Decimal
                                           : Reading::Integer,
                        way == 0 ? '.' : ',', way == 0};
        if (const auto misfit = rivals.firstMisfit[way]) {
            type.warning = QObject::tr("Column %1 holds %2, apart from %3 kept as text, such as %4.")
                               .arg(inQuotes(name), asDates ? QObject::tr("dates") : QObject::tr("numbers"),
                                    counted(rivals.misfits[way], QObject::tr("%1 cell"), QObject::tr("%1 cells")),
                                    example(*misfit));
        }
        return type;
    }
    static const QRegularExpression withUnit(
        QStringLiteral(R"(^(?:[\p{Sc}] ?-?\d[\d.,' ]*|-?\d[\d.,' ]*(?:[%\p{Sc}]| \p{L}{1,3}))$)"));
    if (allFit([](std::string_view cell) { return withUnit.match(toQString(cell)).hasMatch(); }))
        return {.warning =
                    QObject::tr("Column %1 was kept as text, because its numbers have units.").arg(inQuotes(name))};
    return {};
}

void ColumnType::pack(std::string& out, std::string_view cell) const
{
    if (reading == Reading::Boolean) {
        packing::putBoolean(out, readBooleanCell(cell).value_or(false));
        return;
    }
    const auto spelling = reading == Reading::Text   ? std::nullopt
                          : reading == Reading::Date ? readDateCell(cell, dayFirst)
                                                     : readNumberCell(cell, decimalMark);
    int64_t number = 0;
    if (!spelling)
        packing::putValue(out, ValueKind::Text, cell);
    else if (reading == Reading::Date)
        packing::putValue(out, spelling->size() > 10 ? ValueKind::Instant : ValueKind::Date, *spelling);
    else if (reading == Reading::Decimal)
        packing::putValue(out, ValueKind::Decimal, *spelling);
    else if (std::from_chars(spelling->data(), spelling->data() + spelling->size(), number).ec == std::errc())
        packing::putInteger(out, number);
    else
        packing::putValue(out, ValueKind::BigInteger, *spelling);
}

} // namespace skein
