#pragma once

#include "ui/stores/store_opener.h"

namespace skein {

/// Store > Convert and Store > Salvage: each copies the graph into a new store, after listing what would be lost.
void addConversionActions(QWidget& window, ActionRegistry& actions, Document& document, StoreOpener& opener);

} // namespace skein
