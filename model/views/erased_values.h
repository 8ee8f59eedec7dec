#pragma once

#include "model/selection.h"

namespace skein {

/// The ids of the saved filters and style rules that have ever named a value which only the `erased` elements hold.
std::vector<Uuid> viewsNamingValuesOf(const Snapshot& graph, const Selection& erased);

} // namespace skein
