#pragma once

#include "ui/canvas/projection.h"

namespace skein {

constexpr int largestPictureSide = 12'000;

/// Writes a PNG with its legend. An existing file is replaced only by a whole new one. Any thread.
Status exportPicture(const ScenePtr& scene, View view, const QString& path);

} // namespace skein
