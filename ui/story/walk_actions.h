#pragma once

#include "model/document.h"
#include "ui/dock_set.h"

namespace skein {

/// The Walk-through and Routes panels, and the commands that open them.
void addWalkPanels(ActionRegistry& actions, DockSet& docks, Document& document);

} // namespace skein
