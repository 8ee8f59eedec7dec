#pragma once

#include "ui/stores/store_opener.h"

namespace skein {

/// The Help menu: the manual, the command palette and the version.
void addHelpActions(QWidget& window, ActionRegistry& actions, StoreOpener& opener);

} // namespace skein
