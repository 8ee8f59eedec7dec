#pragma once

#include "storage/exchange/imported_graph.h"
#include "storage/progress.h"

namespace skein {

Result<ImportedGraph> readGexf(const QString& path, ProgressSpan progress);
Result<ImportedGraph> readGraphMl(const QString& path, ProgressSpan progress);
Result<ImportedGraph> readJsonCanvas(const QString& path, ProgressSpan progress);
Result<ImportedGraph> readFollowTheMoney(const QString& path, ProgressSpan progress);
Result<ImportedGraph> readTedExport(const QString& path, ProgressSpan progress);

} // namespace skein
