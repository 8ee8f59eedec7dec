#pragma once

#include "sync/native_path.h"

#include <system_error>
#include <windows.h>

namespace skein::sync {

/// A folder that is open for listing or pinning, and keeps nobody else from changing it.
class WindowsFolder {
public:
    explicit WindowsFolder(const QString& path)
    {
        const auto native = nativePath(path);
        m_handle = CreateFileW(native.c_str(), FILE_LIST_DIRECTORY | FILE_READ_ATTRIBUTES,
                               FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                               FILE_FLAG_BACKUP_SEMANTICS, nullptr);
        if (m_handle == INVALID_HANDLE_VALUE)
            m_error.assign(int(GetLastError()), std::system_category());
    }
    WindowsFolder(const WindowsFolder&) = delete;
    WindowsFolder& operator=(const WindowsFolder&) = delete;
    ~WindowsFolder()
    {
        if (!m_error)
            CloseHandle(m_handle);
    }

    HANDLE handle() const { return m_handle; }
    std::error_code error() const { return m_error; }

private:
    HANDLE m_handle;
    std::error_code m_error;
};

} // namespace skein::sync
