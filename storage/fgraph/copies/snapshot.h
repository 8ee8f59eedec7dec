#pragma once

#include "storage/fgraph/file/view.h"

#include <iosfwd>

namespace skein::fgraph {

/// The snapshot/1 stream of a view.
void writeSnapshot(const View& view, std::ostream& out);
/// Fills a database that has had no transaction, or leaves it as it was.
void restoreSnapshot(Database& database, std::istream& lines);

} // namespace skein::fgraph
