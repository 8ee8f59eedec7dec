#include "storage/io/native_file.h"
#include "tests/windows/harness.h"

#include <atomic>
#include <future>
#include <thread>
#include <windows.h>

namespace skein::test {

namespace {

using Mode = NativeFile::Mode;

/// Holds a file open as another program would.
HANDLE held(const std::wstring& name, DWORD access, DWORD sharing)
{
    const HANDLE handle =
        CreateFileW(at(name).toStdWString().c_str(), access, sharing, nullptr, OPEN_EXISTING, 0, nullptr);
    CHECK(handle != INVALID_HANDLE_VALUE);
    return handle;
}

/// Counts the pauses that the code under test makes between tries.
std::atomic<int> pauses = 0;

extern "C" {
// NOLINTNEXTLINE: the linker's name for the import.
void (*__imp_Sleep)(DWORD) = [](DWORD milliseconds) {
    ++pauses;
    SleepEx(milliseconds, FALSE);
};
}

WINDOWS_TEST(bytesComeBackUntranslated)
{
    const std::string bytes("a\nb\r\n\x1a\0c", 8);
    put(L"Björn 故事 🧶", bytes);
    CHECK(contentOf(L"Björn 故事 🧶") == bytes);
}

WINDOWS_TEST(readsAreShortOnlyAtTheEnd)
{
    put(L"a", "0123456789");
    NativeFile file;
    CHECK(!file.open(at(L"a"), Mode::Read));
    for (const auto& [offset, expected] : {std::pair{2, "2345"}, {8, "89"}, {10, ""}, {99, ""}}) {
        std::string bytes(4, '\0');
        size_t length = bytes.size();
        CHECK(!file.readAt(offset, bytes.data(), length) && bytes.substr(0, length) == expected);
    }
}

WINDOWS_TEST(offsetsPassFourGibibytes)
{
    constexpr qint64 size = qint64(5) << 30;
    put(L"a", "");
    NativeFile resized, appended, read;
    CHECK(!resized.open(at(L"a"), Mode::Modify) && !resized.resize(size));
    CHECK(!appended.open(at(L"a"), Mode::Append) && !appended.write("end"));
    std::string bytes(8, '\0');
    size_t length = bytes.size();
    CHECK(!read.open(at(L"a"), Mode::Read) && !read.readAt(size, bytes.data(), length));
    CHECK(bytes.substr(0, length) == "end");
    CHECK(!resized.resize(1) && !resized.sync() && contentOf(L"a").size() == 1);
}

WINDOWS_TEST(twoAppendersLoseNothing)
{
    NativeFile first, second;
    CHECK(!first.open(at(L"a"), Mode::Append) && !second.open(at(L"a"), Mode::Append));
    CHECK(!first.write("one ") && !second.write("two ") && !first.write("three") && !first.sync());
    CHECK(contentOf(L"a") == "one two three");
}

WINDOWS_TEST(errorsAreThoseThatCallersLookFor)
{
    put(L"a", "kept");
    NativeFile file;
    CHECK(file.open(at(L"missing"), Mode::Read) == std::errc::no_such_file_or_directory);
    CHECK(file.open(at(L"missing/a"), Mode::Append) == std::errc::no_such_file_or_directory);
    CHECK(file.open(at(L"a"), Mode::CreateNew) == std::errc::file_exists);
    CHECK(!NativeFile::makeDirectory(at(L"folder"), true));
    CHECK(NativeFile::makeDirectory(at(L"folder"), true) == std::errc::file_exists);
    CHECK(file.open(at(L"folder"), Mode::Read) == std::errc::is_a_directory);
    CHECK(contentOf(L"a") == "kept");
}

WINDOWS_TEST(aLastingRefusalIsNotWaitedOut)
{
    CHECK(!NativeFile::makeDirectory(at(L"folder"), false));
    pauses = 0;
    NativeFile file;
    CHECK(file.open(at(L"folder"), Mode::Lock));
    CHECK(pauses == 0);
}

WINDOWS_TEST(renamingReplacesOnlyWhenTold)
{
    put(L"old", "old");
    put(L"new", "new");
    CHECK(NativeFile::rename(at(L"new"), at(L"old"), false) == std::errc::file_exists);
    CHECK(contentOf(L"old") == "old");
    CHECK(!NativeFile::rename(at(L"new"), at(L"old"), true));
    CHECK(contentOf(L"old") == "new");
    CHECK(NativeFile::rename(at(L"new"), at(L"other"), true) == std::errc::no_such_file_or_directory);
}

WINDOWS_TEST(aReaderDoesNotKeepAFileFromMoving)
{
    put(L"a", "text");
    NativeFile reader;
    CHECK(!reader.open(at(L"a"), Mode::Read) && !NativeFile::rename(at(L"a"), at(L"b"), false));
    CHECK(contentOf(L"b") == "text");
}

WINDOWS_TEST(aFileThatAScannerHoldsIsWaitedFor)
{
    put(L"old", "old");
    put(L"new", "new");
    const auto holdUntilPause = [] {
        pauses = 0;
        return std::jthread([handle = held(L"old", GENERIC_READ, 0)](const std::stop_token& stop) {
            while (pauses == 0 && !stop.stop_requested())
                SleepEx(1, FALSE);
            CloseHandle(handle);
        });
    };
    {
        const auto scanner = holdUntilPause();
        CHECK(contentOf(L"old") == "old");
    }
    const auto scanner = holdUntilPause();
    CHECK(!NativeFile::rename(at(L"new"), at(L"old"), true) && contentOf(L"old") == "new");
}

WINDOWS_TEST(aFileThatStaysHeldIsLeftWhole)
{
    put(L"old", "old");
    put(L"new", "new");
    const HANDLE other = held(L"old", GENERIC_READ, FILE_SHARE_READ);
    CHECK(NativeFile::rename(at(L"new"), at(L"old"), true));
    CloseHandle(other);
    CHECK(contentOf(L"old") == "old" && contentOf(L"new") == "new");
}

WINDOWS_TEST(aLockHasOneHolder)
{
    NativeFile first, second;
    CHECK(!first.open(at(L"lock"), Mode::Lock) && !second.open(at(L"lock"), Mode::Lock));
    CHECK(!first.lock(false));
    CHECK(second.lock(false) == std::errc::operation_would_block);
    auto waiting = std::async(std::launch::async, [&] { return second.lock(true); });
    CHECK(waiting.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout);
    CHECK(!first.close() && !waiting.get());
}

WINDOWS_TEST(aDatabaseInUseIsNoticed)
{
    put(L"a.fgraph", "");
    CHECK(!NativeFile::isOpenInSqlite(at(L"a.fgraph")) && !NativeFile::isOpenInSqlite(at(L"missing")));
    const HANDLE sqlite = held(L"a.fgraph", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE);
    CHECK(NativeFile::isOpenInSqlite(at(L"a.fgraph")));
    CloseHandle(sqlite);
}

} // namespace

} // namespace skein::test
