#pragma once

#include "storage/graph/snapshot.h"
#include "storage/progress.h"

namespace skein {

/// The live nodes or edges with all their properties, in large pieces. Text that a spreadsheet would run gets an
/// apostrophe in front, which the import takes off again.
Status writeCsv(const Snapshot& graph, Kind kind, const std::function<Status(std::string_view)>& write,
                ProgressSpan progress = {}, char separator = ',');

/// A workbook with a Nodes and an Edges sheet, and further ones for rows that a sheet cannot hold. It has no formulas.
Status writeXlsx(const Snapshot& graph, const std::function<Status(std::string_view)>& write,
                 ProgressSpan progress = {});

} // namespace skein
