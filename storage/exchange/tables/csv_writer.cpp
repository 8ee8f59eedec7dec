#include "storage/exchange/tables/table_export.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/pieces.h"
#include "storage/exchange/tables/csv_reader.h"
#include "storage/exchange/tables/element_sheet.h"

namespace skein {

namespace {

void appendCsvRow(std::string& out, std::span<const ElementSheet::Cell> cells, char separator)
{
    for (const auto& [kind, text] : cells) {
        const bool isNumber = kind == ValueKind::Integer || kind == ValueKind::Float ||
                              (kind >= ValueKind::BigInteger && kind <= ValueKind::Float128);
        appendCsvCell(out, isNumber ? text : guardedAgainstFormula(text));
        out += separator;
    }
    out.back() = '\n';
}

} // namespace

Status writeCsv(const Snapshot& graph, Kind kind, const std::function<Status(std::string_view)>& write,
                ProgressSpan progress, char separator)
{

    const ElementSheet sheet(graph, kind);
    // Excel needs the byte order mark to show accents, and scripts are better off without it.
    std::string titles = sheet.isAscii() ? "" : "\xef\xbb\xbf";
    appendCsvRow(titles, sheet.titles(), separator);
    SKEIN_TRY(progress.check());
    SKEIN_TRY(write(titles));
    const auto spell = [&](size_t begin, size_t end, std::string& out) {
        std::vector<ElementSheet::Cell> cells;
        for (size_t row = begin; row < end; ++row) {
            sheet.fill(row, cells);
            appendCsvRow(out, cells, separator);
        }
    };
    return writeInPieces(sheet.rowCount(), sheet.rowsPerPiece(), spell, write, progress);
}

} // namespace skein
