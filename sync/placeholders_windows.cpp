#include "sync/placeholders.h"

#include <QDir>

#include <windows.h>
#include <winternl.h>

#include <cfapi.h>

namespace skein::sync {

bool canKeepOnDevice()
{
    return true;
}

std::error_code keepOnDevice(const QString& folder)
{
    const HANDLE handle = CreateFileW(QDir::toNativeSeparators(folder).toStdWString().c_str(), FILE_READ_DATA,
                                      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                                      FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return {int(GetLastError()), std::system_category()};
    const HRESULT result = CfSetPinState(handle, CF_PIN_STATE_PINNED, CF_SET_PIN_FLAG_RECURSE, nullptr);
    CloseHandle(handle);
    return FAILED(result) ? std::error_code(HRESULT_CODE(result), std::system_category()) : std::error_code();
}

// Windows fetches on every read, so cloud-only files are spared by not reading them.
void setThreadFetches(bool) {}

} // namespace skein::sync
