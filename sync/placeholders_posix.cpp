#include "sync/placeholders.h"

#include <QDir>

#ifdef __APPLE__
#include <sys/resource.h>
#endif

namespace skein::sync {

bool canKeepOnDevice()
{
    return false;
}

std::error_code keepOnDevice(const QString&)
{
    return std::make_error_code(std::errc::not_supported);
}

QString cloudProviderOf(const QString& path)
{
    const QString providers = QDir::homePath() + "/Library/CloudStorage/";
    return path.startsWith(providers) ? path.mid(providers.size()).section(u'/', 0, 0).section(u'-', 0, 0) : QString();
}

void setThreadFetches([[maybe_unused]] bool fetches)
{
#ifdef __APPLE__
    setiopolicy_np(IOPOL_TYPE_VFS_MATERIALIZE_DATALESS_FILES, IOPOL_SCOPE_THREAD,
                   fetches ? IOPOL_MATERIALIZE_DATALESS_FILES_ON : IOPOL_MATERIALIZE_DATALESS_FILES_OFF);
#endif
}

} // namespace skein::sync
