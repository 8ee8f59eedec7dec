#pragma once

#include "model/import/import_plan.h"
#include "storage/exchange/tables/mapping_proposal.h"
#include "storage/store.h"

namespace skein {

/// By the name alone, so the UI thread may ask.
bool isImportable(const QString& path);
/// For a file dialog.
QString importFileFilter();

/// The tables among the files, which are all but the graph files.
Result<std::vector<Sheet>> readSheets(const QStringList& paths, Extent extent, const QString& encoding,
                                      ProgressSpan progress = {});
/// Reads the graph files among `paths` and maps the sheets, all before anything is written, so that a bad file leaves
/// no trace.
Result<std::vector<ImportedGraph>> readImportFiles(const QStringList& paths, std::span<const Sheet> sheets,
                                                   std::span<const TableMapping> mappings, ProgressSpan progress = {});

} // namespace skein
