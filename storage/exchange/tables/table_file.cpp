#include "storage/exchange/tables/table_file.h"

#include "storage/exchange/tables/csv_reader.h"
#include "storage/exchange/tables/xlsx_reader.h"
#include "storage/exchange/text_file.h"
#include "storage/io/file_system.h"

namespace skein {

bool isTableFile(const QString& path)
{
    return tableFileFilter().split(u' ').contains("*." + fileNameOf(path).section(u'.', -1), Qt::CaseInsensitive) &&
           fileNameOf(path).contains(u'.');
}

QString tableFileFilter()
{
    return QStringLiteral("*.csv *.tsv *.txt *.xlsx *.xlsm");
}

Result<std::vector<Sheet>> readTableFile(const QString& path, Extent extent, const QString& encoding,
                                         ProgressSpan progress)
{
    if (path.endsWith(u".xlsx", Qt::CaseInsensitive) || path.endsWith(u".xlsm", Qt::CaseInsensitive))
        return readWorkbook(path, extent, progress);
    constexpr size_t startBytes = 256 << 10;
    SKEIN_LET(text, readTextFile(path, extent == Extent::Start ? std::optional(startBytes) : std::nullopt, encoding));
    auto table = readCsv(text, progress);
    if (!table)
        return Error{table.error().code, table.error().message, path, table.error().line};
    if (table->rowCount() == 0 && extent == Extent::Whole)
        return Error{ErrorCode::BadInput, QObject::tr("The file has no rows."), path};
    std::vector<Sheet> sheets;
    sheets.push_back({path, {}, fileNameOf(path), std::move(*table)});
    return sheets;
}

} // namespace skein
