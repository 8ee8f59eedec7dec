#pragma once

#include "ui/action_registry.h"
#include "ui/canvas/canvas_view.h"

namespace skein {

/// In a story, groups are called chapters.
void addGroupActions(ActionRegistry& actions, Document& document, CanvasView& canvas);

} // namespace skein
