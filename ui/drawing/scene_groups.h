#pragma once

#include "ui/drawing/scene.h"

namespace skein {

/// Each folded group becomes one node, which has all the edges that lead in and out of it.
void addGroups(Scene& scene, bool withEmptyOnes);

} // namespace skein
