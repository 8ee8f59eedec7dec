#pragma once

#include "model/document.h"
#include "ui/dock_set.h"
#include "ui/stores/upkeep.h"
#include "ui/widgets/banner_stack.h"

namespace skein {

/// Keeps the banners telling what was skipped, what may be missing, and what could not be written.
void showStoreStateIn(BannerStack& banners, DockSet& docks, Document& document);
/// The same for what colleagues have done and asked for.
void showTeamStateIn(BannerStack& banners, ActionRegistry& actions, DockSet& docks, Document& document,
                     const TeamWatch& team, Upkeep& upkeep);

} // namespace skein
