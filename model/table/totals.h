#pragma once

#include "model/selection.h"
#include "model/table/exact_sum.h"
#include "model/table/table_column.h"
#include "storage/progress.h"

namespace skein {

/// A table's rows in groups by one column, with a count and the sum of a property.
struct Totals {
    struct Group {
        QString title; // empty for the rows that have nothing in the column
        std::vector<Index> elements = {};
        ExactSum sum = {};
    };

    /// The largest sums come first, then the largest groups. Two nodes of one name are two groups.
    static Result<Totals> of(const Snapshot& graph, Kind kind, const TableColumn& groupedBy, Name summed,
                             ProgressSpan progress = {});

    std::vector<Group> groups;
    ExactSum sum;
    size_t count = 0;
};

} // namespace skein
