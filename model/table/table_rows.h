#pragma once

#include "model/table/table_column.h"

namespace skein {

struct SortOrder {
    TableColumn column;
    bool descending = false;
};

/// The live elements of one kind, in the order that a table shows them.
struct TableRows {
    std::vector<Index> elements;
    std::vector<Index> rowOf;      // by element index
    std::vector<uint32_t> degrees; // for nodes

    static TableRows of(const Snapshot& graph, Kind kind, const std::optional<SortOrder>& order);
};

} // namespace skein
