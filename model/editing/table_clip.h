#pragma once

#include "model/selection.h"
#include "model/table/table_column.h"
#include "storage/store.h"

namespace skein {

/// Tab-separated text on the clipboard, as spreadsheets copy and paste it.

/// The selected nodes, or if there are none the selected edges, under a header. No cell would run as a formula.
QString clipTable(const Snapshot& graph, const Selection& selection);

/// Where a block without a header goes: a table's rows and columns from the current cell on.
struct PasteTarget {
    Kind kind = Kind::Node;
    std::vector<Index> rows;
    std::vector<TableColumn> columns;
};

/// Rows with From and To become edges, and others nodes; a row whose Id exists updates that element.
Result<ChangeSet> pasteTable(const Snapshot& graph, const QString& text, const PasteTarget& target);

} // namespace skein
