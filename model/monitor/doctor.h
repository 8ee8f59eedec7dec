#pragma once

#include "storage/store.h"

namespace skein {

/// What a repair would do, a line each.
QStringList repairsFor(const std::vector<Notice>& findings);
/// Repairs, and notes that as a step to undo.
Status repairAsAStep(Store& store, const std::vector<Notice>& findings, Name author);
/// A page that lists the findings.
std::string doctorReport(const Snapshot& graph, const QString& graphName, const std::vector<Notice>& findings);

} // namespace skein
