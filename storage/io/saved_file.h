#pragma once

#include "storage/result.h"

#include <functional>
#include <string_view>

namespace skein {

using ByteSink = std::function<Status(std::string_view)>;

/// Streams what `fill` writes to a file for the user. An existing file is replaced only by a whole new one.
Status saveFile(const QString& path, const std::function<Status(const ByteSink&)>& fill);

} // namespace skein
