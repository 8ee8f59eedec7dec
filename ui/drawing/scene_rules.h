#pragma once

#include "ui/drawing/scene.h"

namespace skein {

/// The view's style rules go over the other colours, icons and sizes, and each that applies joins the legend.
void applyStyleRules(Scene& scene);

} // namespace skein
