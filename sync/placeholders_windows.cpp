#include "sync/placeholders.h"

#include "sync/windows_folder.h"

#include <array>
#include <memory>

namespace skein::sync {
namespace {

/// The Cloud Files library is looked for when needed, so that Skein also starts on a Windows without it.
/// mingw-w64 lacks its header too.
class CloudFiles {
public:
    struct ProviderInfo {
        DWORD status;
        std::array<wchar_t, 256> name;
        std::array<wchar_t, 256> version;
    };
    static constexpr int providerInfoClass = 2;
    static constexpr int pinned = 1;
    static constexpr int recursively = 1;

    auto setPinState() const { return find<HRESULT WINAPI(HANDLE, int, int, OVERLAPPED*)>("CfSetPinState"); }
    auto syncRootInfo() const
    {
        return find<HRESULT WINAPI(const wchar_t*, int, void*, DWORD, DWORD*)>("CfGetSyncRootInfoByPath");
    }

private:
    template <class Function>
    Function* find(const char* name) const
    {
        return m_library ? reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(m_library.get(), name)))
                         : nullptr;
    }

    std::unique_ptr<std::remove_pointer_t<HMODULE>, decltype(&FreeLibrary)> m_library{
        LoadLibraryExW(L"cldapi.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32), FreeLibrary};
};

} // namespace

bool canKeepOnDevice()
{
    static const bool hasCall = CloudFiles().setPinState() != nullptr;
    return hasCall;
}

std::error_code keepOnDevice(const QString& folder)
{
    const CloudFiles library;
    const auto setPinState = library.setPinState();
    if (!setPinState)
        return std::make_error_code(std::errc::not_supported);
    const WindowsFolder opened(folder);
    if (opened.error())
        return opened.error();
    const HRESULT result = setPinState(opened.handle(), CloudFiles::pinned, CloudFiles::recursively, nullptr);
    return FAILED(result) ? std::error_code(HRESULT_CODE(result), std::system_category()) : std::error_code();
}

QString cloudProviderOf(const QString& path)
{
    const CloudFiles library;
    const auto syncRootInfo = library.syncRootInfo();
    CloudFiles::ProviderInfo info{};
    if (!syncRootInfo ||
        FAILED(syncRootInfo(nativePath(path).c_str(), CloudFiles::providerInfoClass, &info, sizeof(info), nullptr)))
        return {};
    return QString::fromStdWString(info.name.data());
}

// Windows fetches on every read, so cloud-only files are spared by not reading them.
void setThreadFetches(bool) {}

} // namespace skein::sync
