#pragma once

#include "model/document.h"
#include "model/layout/shapes.h"
#include "model/views/view_style.h"

/// Changes to how the graph is shown. They are saved like edits, as view elements.
namespace skein {

/// Moves the nodes from where they are and pins them there.
void moveNodes(Document& document, const Selection& nodes, Point offset, const Document::Done& done = {});
void pinNodes(Document& document, const Selection& nodes);
/// They return to where the layout put them.
void unpinNodes(Document& document, const Selection& nodes);
void changeStyle(Document& document, const QString& name, const std::function<void(ViewStyle&)>& change);

/// Pins the selected nodes in that shape, or all that are shown if fewer than two are selected.
void arrangeNodes(Document& document, const QString& name, Shape shape);
void layOutAgain(Document& document);

} // namespace skein
