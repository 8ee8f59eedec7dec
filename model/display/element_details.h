#pragma once

#include "model/history/element_history.h"
#include "model/selection.h"

#include <QString>

namespace skein {

struct PropertyRow {
    Name key;
    Value value;
    bool differs = false; // among the selected elements, or some lack it
};

struct Connection {
    enum class Direction { Out, In, Both };
    Index node;
    Index edge;
    Direction direction;
    QString name;
    QString type;
};

/// What the inspector shows of a selection. Making it takes time in proportion to the selection's edges.
struct ElementDetails {
    static constexpr size_t mostConnections = 300;
    static constexpr size_t mostChanges = 500;

    QString title;

    QString provenance;
    std::vector<PropertyRow> properties;
    std::vector<PropertyRow> vectors;
    std::vector<Connection> connections;
    size_t connectionCount = 0;
    std::vector<FieldChange> history;

    static ElementDetails of(const Snapshot& graph, const Selection& selection);
};

/// "“Ada”", "3 nodes", or "3 nodes and 2 edges".
QString describeSelection(const Snapshot& graph, const Selection& selection);

} // namespace skein
