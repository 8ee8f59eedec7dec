#pragma once

#include "storage/result.h"

#include <string>

namespace skein {

/// A whole file as UTF-8 without a byte order mark. "-" is standard input. A file marked as UTF-16 is converted;
/// any other must be UTF-8 already. With `limit`, only the whole lines within that many bytes.
Result<std::string> readTextFile(const QString& path, std::optional<size_t> limit = {});

} // namespace skein
