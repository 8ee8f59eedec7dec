// Stands in for Windows' Cloud Files library, which Wine lacks. Every folder called "synced" is a sync root.

#include <cstdio>
#include <cstring>
#include <string>

#include <windows.h>

namespace {

constexpr HRESULT notUnderSyncRoot = HRESULT(0x80070186);

} // namespace

extern "C" __declspec(dllexport) HRESULT WINAPI CfSetPinState(HANDLE handle, int state, int flags, OVERLAPPED*)
{
    std::wstring path(1024, L'\0');
    path.resize(GetFinalPathNameByHandleW(handle, path.data(), DWORD(path.size()), 0));
    if (!path.ends_with(L"\\synced"))
        return notUnderSyncRoot;
    std::FILE* note = _wfopen((path + L"\\pinned").c_str(), L"wb");
    std::fprintf(note, "state %d, flags %d", state, flags);
    std::fclose(note);
    return S_OK;
}

extern "C" __declspec(dllexport) HRESULT WINAPI CfGetSyncRootInfoByPath(const wchar_t* path, int kind, char* buffer,
                                                                        DWORD size, DWORD*)
{
    if (kind != 2 || size < 1028)
        return E_INVALIDARG;
    if (!std::wstring(path).ends_with(L"\\synced"))
        return notUnderSyncRoot;
    std::memcpy(buffer + 4, L"Mock Drive", sizeof(L"Mock Drive"));
    return S_OK;
}
