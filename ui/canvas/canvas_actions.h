#pragma once

#include "ui/action_registry.h"
#include "ui/canvas/canvas_input.h"

namespace skein {

/// Selecting, zooming, pinning, styling and laying out.
void addCanvasActions(ActionRegistry& actions, Document& document, CanvasView& canvas, CanvasInput& input);

} // namespace skein
