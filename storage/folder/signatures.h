#pragma once

#include "storage/io/file_system.h"
#include "storage/notice.h"

namespace skein {

/// Verifies a bundle that has a signature line. Nothing if the signature holds.
/// `path` is where the file is, and `signedPath` the name that it had before any sync client renamed it.
std::optional<Notice> checkSignature(FileSystem& files, const QString& root, const QString& path,
                                     const QString& signedPath);

} // namespace skein
