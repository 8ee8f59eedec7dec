#include "storage/exchange/tables/table_header.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/graph/uuid.h"
#include "storage/wording.h"

#include <QSet>

#include <array>
#include <map>

namespace skein {
namespace {

constexpr size_t sampledRows = 200;
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> usualEnds = {
    {{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"source_id", "target_id"}, {"from_id", "to_id"}}};

size_t filledCells(const Table& table, size_t row)
{
    size_t filled = 0;
    for (size_t column = 0; column < table.width(row); ++column)
        filled += !table.cell(row, column).empty();
    return filled;
}

bool namesUsualEnds(const Table& table, size_t row)
{
    const auto has = [&](std::string_view word) {
        for (size_t column = 0; column < table.width(row); ++column) {
            if (asciiLower(table.cell(row, column)) == word)
                return true;
        }
        return false;
    };
    return std::any_of(usualEnds.begin(), usualEnds.end(),
                       [&](const auto& ends) { return has(ends.first) && has(ends.second); });
}

bool isValueLike(std::string_view cell)
{
    return readNumberCell(cell, '.') || readNumberCell(cell, ',') || readDateCell(cell, true) ||
           readDateCell(cell, false) || Uuid::parse(cell);
}

/// The first row that is as full as rows usually are, or at least as long and more than a caption.
size_t firstTableRow(const Table& table)
{
    const size_t sampled = std::min(table.rowCount(), sampledRows);
    std::map<size_t, size_t> rowsOfWidth;
    for (size_t row = 0; row < sampled; ++row) {
        // Of a header in two rows, the lower names the columns.
        const auto goesOn = [&] {
            return row + 1 < sampled && namesUsualEnds(table, row + 1) &&
                   filledCells(table, row + 1) > filledCells(table, row);
        };
        if (row < 20 && namesUsualEnds(table, row) && !goesOn())
            return row;
        rowsOfWidth[filledCells(table, row)] += filledCells(table, row) >= 2;
    }
    const auto usual = std::max_element(rowsOfWidth.rbegin(), rowsOfWidth.rend(),
                                        [](const auto& a, const auto& b) { return a.second < b.second; });
    for (size_t row = 0; row < sampled; ++row) {
        const size_t filled = filledCells(table, row);
        const std::string_view first = table.cell(row, 0);
        const bool isCaption = first.ends_with(':') || (first.starts_with("# ") && filled != usual->first);
        if (!isCaption && filled >= 2 && (filled >= usual->first || table.width(row) >= usual->first))
            return row;
    }
    return 0;
}

/// A header's names are not numbers, and do not come back as nodes.
bool looksLikeData(const Table& table, size_t first)
{
    if (namesUsualEnds(table, first))
        return false;
    const std::string_view from = table.cell(first, 0);
    const std::string_view to = table.cell(first, 1);
    if (isValueLike(from) || isValueLike(to))
        return true;
    bool fromReturns = false;
    bool toReturns = false;
    for (size_t row = first + 1; row < table.rowCount() && !(fromReturns && toReturns); ++row) {
        const std::string_view a = table.cell(row, 0);
        const std::string_view b = table.cell(row, 1);
        if (a == from && b == to)
            continue;
        fromReturns |= !from.empty() && (a == from || b == from);
        toReturns |= !to.empty() && (a == to || b == to);
    }
    const bool hasValue = isValueLike(table.cell(first, 2)) && table.cell(first, 2).size() != 4;
    return int(fromReturns) + int(toReturns) + int(hasValue) >= 2 ||
           ((fromReturns || toReturns) && table.width(first) == 2);
}

} // namespace

TableHeader TableHeader::find(const Table& table, std::optional<bool> hasHeader)
{
    TableHeader header;
    if (table.rowCount() == 0)
        return header;
    header.titleRows = header.firstDataRow = firstTableRow(table);
    size_t width = table.writtenWidth(header.firstDataRow);
    if (hasHeader ? !*hasHeader : looksLikeData(table, header.firstDataRow)) {
        for (size_t row = header.firstDataRow; row < std::min(table.rowCount(), sampledRows); ++row)
            width = std::max(width, table.width(row));
    } else {
        header.row = header.firstDataRow++;
    }
    QSet<QString> taken;
    for (size_t column = 0; column < width; ++column) {
        QString name = header.row ? toQString(table.cell(*header.row, column)).simplified() : QString();
        if (name.isEmpty())
            name = QStringLiteral("Column %1").arg(column + 1);
        while (taken.contains(name))
            name += QStringLiteral(" (%1)").arg(column + 1);
        taken.insert(name);
        header.names << name;
    }
    return header;
}

std::optional<size_t> TableHeader::column(const QString& name) const
{
    for (const auto sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (qsizetype column = 0; column < names.size(); ++column) {
            if (names[column].compare(name.simplified(), sensitivity) == 0)
                return size_t(column);
        }
    }
    const int number = name.toInt();
    return number >= 1 && number <= names.size() ? std::optional(size_t(number - 1)) : std::nullopt;
}

std::optional<std::pair<size_t, size_t>> TableHeader::namedEnds() const
{
    for (const auto& [fromWord, toWord] : usualEnds) {
        const auto from = column(toQString(fromWord));
        const auto to = column(toQString(toWord));
        if (from && to)
            return std::pair(*from, *to);
    }
    return std::nullopt;
}

} // namespace skein
