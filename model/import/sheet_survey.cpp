#include "model/import/sheet_survey.h"

#include "storage/parallel.h"

#include <numeric>

namespace skein {

namespace {

SheetSurvey surveyOf(const Sheet& sheet, const TableMapping& mapping, ProgressSpan progress)
{
    SheetSurvey survey{TableHeader::find(sheet.table, mapping.hasHeader),
                       std::vector<ColumnType>(mapping.columns.size())};
    std::vector<size_t> rows(sheet.table.rowCount() - survey.header.firstDataRow);
    std::iota(rows.begin(), rows.end(), survey.header.firstDataRow);
    parallelTasks(survey.types.size(), [&](size_t column, size_t) {
        const ColumnUse& use = mapping.columns[column];
        if (!progress.isCancelled())
            survey.types[column] = ColumnType::infer(sheet.table, rows, column, use.name, {use.format.holds});
    });
    return survey;
}

} // namespace

std::vector<SheetSurvey> SheetSurvey::ofEach(std::span<const Sheet> sheets, std::span<const TableMapping> mappings,
                                             ProgressSpan progress)
{
    std::vector<SheetSurvey> surveys;
    surveys.reserve(sheets.size());
    for (size_t sheet = 0; sheet < sheets.size(); ++sheet)
        surveys.push_back(surveyOf(sheets[sheet], mappings[sheet], progress));
    return surveys;
}

} // namespace skein
