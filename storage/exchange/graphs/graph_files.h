#pragma once

#include "storage/exchange/imported_graph.h"
#include "storage/progress.h"

namespace skein {

/// By the name alone, so the UI thread may ask. A folder store's own .json and .jsonl files pass too, so try
/// opening a path as a store first.
bool isGraphFile(const QString& path);
/// Reads and checks the whole file. Where several formats share an extension, the content decides.
Result<ImportedGraph> readGraphFile(const QString& path, ProgressSpan progress);
/// Patterns for a file dialog, with spaces between them.
QString graphFileFilter();

} // namespace skein
