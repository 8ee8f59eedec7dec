#include "sync/native_path.h"

namespace skein::sync {

std::filesystem::path nativePath(const QString& path)
{
    return path.toStdU16String();
}

} // namespace skein::sync
