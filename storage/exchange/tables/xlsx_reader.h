#pragma once

#include "storage/exchange/tables/table_file.h"

namespace skein {

/// Every sheet that has rows, with cells as a CSV file would spell them. Formulas give their saved results.
Result<std::vector<Sheet>> readWorkbook(const QString& path, Extent extent, ProgressSpan progress = {});

} // namespace skein
