#pragma once

#include "model/monitor/team_watch.h"
#include "ui/dock_set.h"
#include "ui/stores/store_opener.h"
#include "ui/widgets/banner_stack.h"

namespace skein {

/// The panels and commands for writing a story: the passage, the checks, find and replace, and the cast.
void addWritingTools(QMainWindow& window, ActionRegistry& actions, DockSet& docks, BannerStack& banners,
                     Document& document, const TeamWatch& team, StoreOpener& opener);

} // namespace skein
