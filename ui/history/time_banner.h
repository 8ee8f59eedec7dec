#pragma once

#include "model/document.h"
#include "ui/dock_set.h"
#include "ui/widgets/banner_stack.h"

namespace skein {

/// Keeps a banner up for as long as anything but the present is on show, and adds the commands that move in time.
void addTimeTravel(BannerStack& banners, ActionRegistry& actions, DockSet& docks, Document& document);

} // namespace skein
