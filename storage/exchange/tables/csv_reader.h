#pragma once

#include "storage/exchange/tables/table.h"
#include "storage/progress.h"

namespace skein {

/// Reads UTF-8 text separated by commas, semicolons, tabs or bars, whichever fits. A row with broken quotes
/// is listed in Table::unreadableRows and never swallows the rows after it.
Result<Table> readCsv(std::string_view text, ProgressSpan progress = {});

void appendCsvCell(std::string& out, std::string_view text);

} // namespace skein
