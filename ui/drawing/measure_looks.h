#pragma once

#include "ui/drawing/scene.h"

namespace skein {

/// These do nothing unless the scene's style names a measure for it.
void sizeByMeasure(Scene& scene);
/// True if it did, and then it sets the legend too.
bool colourByMeasure(Scene& scene);

} // namespace skein
