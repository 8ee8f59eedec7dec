#pragma once

#include "model/document.h"
#include "model/table/table_column.h"

namespace skein {

/// The edits that a user makes by hand. Each is one named step.

/// Adds a node, pinned if it has a place, and perhaps an edge to it. The node becomes the selection.
void addNode(Document& document, const QString& name, std::optional<Point> place, Index connectedFrom = noIndex);
/// The new edge becomes the selection. It takes the type of the latest edge.
void connectNodes(Document& document, Index from, Index to);
void reverseEdges(Document& document, const Selection& selection);
void deleteElements(Document& document, const Selection& selection);
/// The edges that would go with the selected nodes, without being selected themselves.
size_t edgesGoingWith(const Snapshot& graph, const Selection& selection);

struct FieldEdit {
    Selection elements;
    Name field;
    std::optional<Value> value; // nothing removes it
    /// The graph that the user was looking at when they began to type.
    SnapshotPtr seen;
    Name formerField = {}; // if the property is renamed
    bool keepsValues = false;
};

/// A colleague's change since `seen` is merged, or else asked about.
void setField(Document& document, const FieldEdit& edit);

/// The field that a column shows of an element; empty if it cannot be edited.
Name fieldOf(const TableColumn& column, ContentView content);
/// A field's value as the text to edit, and back. Empty text removes a field.
QString fieldText(Name field, const std::optional<Value>& value);
Result<std::optional<Value>> parseField(const Snapshot& graph, ElementRef element, Name field, const QString& text);

} // namespace skein
