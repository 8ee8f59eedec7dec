#pragma once

#include "storage/store.h"

namespace skein {

/// What would be lost with this device's app data for a store, a sentence for each kind. It is found by opening the
/// store as a colleague would, after writing to it whatever is waiting.
QStringList heldOnlyHere(Store& store, const Device& device, ProgressSpan progress = {});

} // namespace skein
