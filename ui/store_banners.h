#pragma once

#include "model/document.h"
#include "ui/widgets/banner_stack.h"

namespace skein {

/// Keeps the banners telling what was skipped, what may be missing, and what could not be written.
void showStoreStateIn(BannerStack& banners, Document& document);

} // namespace skein
