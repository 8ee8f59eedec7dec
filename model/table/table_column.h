#pragma once

#include "storage/graph/snapshot.h"

#include <QString>

namespace skein {

/// One column of the node or edge table.
struct TableColumn {
    enum class Source { Name, Labels, Degree, From, Type, To, Property, Author, Time, Id };

    Source source = Source::Property;
    Name key = {};

    static std::vector<TableColumn> allFor(const Snapshot& graph, Kind kind);
    QString title() const;
    /// Degree is not in the snapshot, so it is left to the caller.
    QString text(const Snapshot& graph, ElementRef element) const;

    friend bool operator==(const TableColumn&, const TableColumn&) = default;
};

/// By node index. A loop counts twice.
std::vector<uint32_t> nodeDegrees(const Snapshot& graph);

} // namespace skein
