#pragma once

#include "ui/action_registry.h"
#include "ui/canvas/canvas_view.h"

namespace skein {

void addExportActions(QWidget& window, ActionRegistry& actions, Document& document, const CanvasView& canvas);

} // namespace skein
