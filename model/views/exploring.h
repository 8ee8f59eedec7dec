#pragma once

#include "model/document.h"

namespace skein {

/// Making, growing and trimming views. Each is one step to undo.

/// It starts with those nodes, and the style on show.
void createView(Document& document, const QString& name, const Selection& nodes);
/// Opens the view, made if need be, with just those nodes. Those that it has already stay put.
void refillView(Document& document, const NamedView& view, const Selection& nodes);
/// With the nodes that are shown, where they are, and the filters.
void keepShownAsView(Document& document, const QString& name);
void renameView(Document& document, const NamedView& view);
void removeView(Document& document, const NamedView& view);
/// Beside their neighbours. The nodes that are there already stay put.
void addToView(Document& document, const Selection& nodes, const Document::Done& done = {});
void hideNodes(Document& document, const Selection& nodes);
/// Lays out the named view on show.
void layOutView(Document& document);

/// One way to widen a view: along the edges of one type and direction.
struct Widening {
    enum class Direction { Out, In, Either };

    Name type;
    Direction direction = Direction::Out;
    size_t edges = 0;
    std::vector<Index> nodes = {}; // that the view lacks

    /// From `start`, or from every member if that is empty. Those with the most nodes come first.
    static std::vector<Widening> allFrom(const Snapshot& graph, const Snapshot& members, const Selection& start);
};

} // namespace skein
