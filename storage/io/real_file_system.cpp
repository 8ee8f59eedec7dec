#include "storage/io/file_system.h"
#include "storage/io/native_file.h"
#include "sync/native_path.h"

#include <filesystem>

namespace skein {
namespace {

Status checked(const QString& path, std::error_code cause)
{
    return cause ? Status(fileError(path, cause)) : Status();
}

struct NativeLock : FileLock {
    NativeFile file;
};

class RealFileSystem : public FileSystem {
public:
    Result<std::vector<sync::DirectoryEntry>> list(const QString& directory) override
    {
        std::error_code cause;
        auto entries = sync::listDirectory(directory, cause);
        SKEIN_TRY(checked(directory, cause));
        return entries;
    }

    Result<qint64> size(const QString& path) override
    {
        std::error_code cause;

        const auto bytes = std::filesystem::file_size(sync::nativePath(path), cause);
        if (cause == std::errc::is_a_directory)
            return 0;
        SKEIN_TRY(checked(path, cause));
        return qint64(bytes);
    }

    Status read(const QString& path, qint64 offset, size_t length, std::string& out) override
    {
        NativeFile file;
        SKEIN_TRY(checked(path, file.open(path, NativeFile::Mode::Read)));
        const size_t start = out.size();
        out.resize(start + length);
        const auto cause = file.readAt(offset, out.data() + start, length);
        out.resize(start + length);
        return checked(path, cause);
    }

    Status write(const QString& path, std::string_view bytes, WriteMode mode) override
    {
        NativeFile file;
        SKEIN_TRY(checked(
            path, file.open(path, mode == WriteMode::Append ? NativeFile::Mode::Append : NativeFile::Mode::CreateNew)));
        SKEIN_TRY(checked(path, file.write(bytes)));
        SKEIN_TRY(checked(path, file.sync()));
        return checked(path, file.close());
    }

    Status truncate(const QString& path, qint64 size) override
    {
        NativeFile file;
        SKEIN_TRY(checked(path, file.open(path, NativeFile::Mode::Modify)));
        SKEIN_TRY(checked(path, file.resize(size)));
        return checked(path, file.sync());
    }

    Status rename(const QString& from, const QString& to, bool replace) override
    {
        return checked(to, NativeFile::rename(from, to, replace));
    }

    Status remove(const QString& path) override
    {
        std::error_code cause;
        std::filesystem::remove(sync::nativePath(path), cause);
        return checked(path, cause);
    }

    Status makeDirectory(const QString& path, bool isPrivate) override
    {
        return checked(path, NativeFile::makeDirectory(path, isPrivate));
    }

    Status syncDirectory(const QString& path) override { return checked(path, NativeFile::syncDirectory(path)); }

    Result<std::unique_ptr<FileLock>> lock(const QString& path, bool wait) override
    {
        auto held = std::make_unique<NativeLock>();
        SKEIN_TRY(checked(path, held->file.open(path, NativeFile::Mode::Lock)));
        const auto cause = held->file.lock(wait);
        if (cause == std::errc::operation_would_block)
            return std::unique_ptr<FileLock>();
        SKEIN_TRY(checked(path, cause));
        return std::unique_ptr<FileLock>(std::move(held));
    }
};

} // namespace

FileSystem& FileSystem::real()
{
    // Never destroyed: a thread stuck on a hung mount may come back during exit.
    static auto* instance = new RealFileSystem;
    return *instance;
}

} // namespace skein
