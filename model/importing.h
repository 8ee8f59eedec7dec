#pragma once

#include "storage/exchange/edge_list.h"
#include "storage/store.h"

namespace skein {

/// Reads every file before anything is written, so that a bad one leaves no trace.
Result<std::vector<EdgeList>> readImportFiles(const QStringList& paths, const EdgeListOptions& options,
                                              ProgressSpan progress = {});
/// The edit that adds the lists. Both arguments must outlive it.
Edit importEdit(const std::vector<EdgeList>& lists, ImportReport& report);

/// A sentence that accounts for every row.
QString describeImport(const ImportReport& report);
/// The rejected rows and the warnings, a line each.
QStringList importDetails(const ImportReport& report);

} // namespace skein
