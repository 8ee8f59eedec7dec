#pragma once

#include <QString>
#include <filesystem>

namespace skein::sync {

/// The path as the system's own calls take it, whatever its length.
std::filesystem::path nativePath(const QString& path);

} // namespace skein::sync
