#pragma once

#include "storage/fgraph/file/database.h"

namespace skein::fgraph {

/// A verified copy of the file, which appears whole and never replaces anything.
void backup(Database& database, const QString& destination);

} // namespace skein::fgraph
