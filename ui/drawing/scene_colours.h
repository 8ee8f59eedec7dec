#pragma once

#include "ui/drawing/scene.h"

namespace skein {

/// Colours the nodes as the style says, and writes the legend.
void colourScene(Scene& scene);
/// After nodes were left out, so that the legend neither counts nor names them.
void relistColours(Scene& scene);
/// Counts the nodes of each colour again, and drops the entries that have none.
void recountLegend(Scene& scene);

} // namespace skein
