#pragma once

#include "model/document.h"
#include "ui/dock_set.h"

namespace skein {

class TimeBar;

/// The commands for views, hiding, widening and time, and the Filter and Notes panels.
void addViewActions(QWidget& window, ActionRegistry& actions, DockSet& docks, Document& document, TimeBar& timeBar);

} // namespace skein
