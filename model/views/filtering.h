#pragma once

#include "model/selection.h"
#include "model/views/field_column.h"

namespace skein {

/// What one filter would let through, given all the others.
struct FacetCounts {
    FieldColumnPtr column = {};
    std::vector<size_t> bins = {};                     // of a range
    std::vector<std::pair<Value, size_t>> values = {}; // of a list: the commonest, and all that are chosen
    size_t unlisted = 0;                               // further values
    size_t without = 0;                                // elements that are not in any bin
};

/// A graph after its filters. Immutable.
struct Filtered {
    SnapshotPtr graph = {};
    Filters filters = {};
    std::vector<FacetCounts> facets = {};
    FacetCounts time = {}; // of the edges if any has a date, else of the nodes
    std::vector<FieldColumnPtr> columns = {};

    /// `columns` of an earlier result are used again where they still suit.
    static Filtered of(const SnapshotPtr& graph, const Filters& filters, const Selection& hidden = {},
                       const std::vector<FieldColumnPtr>& columns = {});
};

} // namespace skein
