#pragma once

#include "ui/stores/store_opener.h"

namespace skein {

/// Store > Forget: removes this device's app data for the store, after listing what is held nowhere else.
void addForgetAction(QWidget& window, ActionRegistry& actions, Document& document, StoreOpener& opener);

} // namespace skein
