#pragma once

#include "model/views/axis.h"
#include "model/views/filters.h"

namespace skein {

/// One field of every version of one kind, unpacked once so that each step of a filter is a plain scan. Immutable.
struct FieldColumn {
    struct Listed {
        Index version;
        uint32_t value; // in `values`
    };
    struct Ranged {
        TimeSpan span;
        Index version;
        uint16_t firstBin = 0;
        uint16_t lastBin = 0;
    };

    /// The entries of one run of versions, in their order. Threads share the work by pieces.
    struct Piece {
        std::vector<Listed> listed;
        std::vector<Ranged> ranged;
    };
    static constexpr size_t versionsInPiece = 32768;

    /// Dates, and numbers with many values, make a range; anything else a list.
    static FieldColumn of(const Snapshot& graph, Kind kind, Name key);
    /// One for nodes and one for edges, on one axis.
    static std::array<FieldColumn, 2> ofTime(const Snapshot& graph, const TimeFields& fields);

    bool isRange() const { return axis.binCount() > 0; }
    size_t rangedCount() const;
    /// Whether `graph` has the very versions that this was made from.
    bool suits(const Snapshot& graph) const;

    Kind kind = Kind::Node;
    TimeFields fields = {};
    bool isOfTime = false;
    Column<Version> versions = {};
    std::vector<Value> values = {}; // the first is null, for having none
    std::vector<Piece> pieces = {};
    Axis axis = {};
};
using FieldColumnPtr = std::shared_ptr<const FieldColumn>;

} // namespace skein
