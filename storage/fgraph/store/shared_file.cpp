#include "storage/fgraph/store/shared_file.h"

#include "storage/io/native_file.h"
#include "sync/file_names.h"

#include <filesystem>

namespace skein::fgraph {

namespace {

Status copyFile(const QString& from, const QString& to)
{
    std::error_code cause;
    std::filesystem::copy_file(from.toStdU16String(), to.toStdU16String(),
                               std::filesystem::copy_options::overwrite_existing, cause);
    if (!cause)
        std::filesystem::permissions(to.toStdU16String(), std::filesystem::perms::owner_write,
                                     std::filesystem::perm_options::add, cause);
    return cause ? Status(fileError(from, cause)) : Status();
}

/// Of the file, and then of its log unless that is empty. None if the file is absent.
Result<std::vector<sync::FileStatus>> statusesOf(FileSystem& files, const QString& path)
{
    SKEIN_LET(entries, files.list(parentOf(path)));
    std::vector<sync::FileStatus> statuses;
    const QString name = fileNameOf(path);
    for (const sync::DirectoryEntry& entry : entries) {
        if (entry.name == name || (entry.name == name + "-wal" && entry.status.size > 0 && !statuses.empty()))
            statuses.push_back(entry.status);
    }
    return statuses;
}

std::string markFrom(const std::vector<sync::FileStatus>& statuses)
{
    std::string mark;
    for (const sync::FileStatus& status : statuses) {
        for (const qint64 number : {status.size, status.modified, status.changed, qint64(status.fileId)})
            mark += std::to_string(number) + ' ';
    }
    return mark;
}

/// The file's mark if it is still the one that had these statuses before it was renamed, and else empty.
std::string markAfterRenaming(FileSystem& files, const QString& path, std::vector<sync::FileStatus> before)
{
    const auto now = statusesOf(files, path);
    if (!now || now->size() != 1 || before.size() != 1)
        return {};
    before[0].changed = now->front().changed;
    return before == *now ? markFrom(*now) : std::string();
}

} // namespace

Result<std::string> markOf(FileSystem& files, const QString& path)
{
    SKEIN_LET(statuses, statusesOf(files, path));
    return markFrom(statuses);
}

bool hasLog(FileSystem& files, const QString& path)
{
    const auto size = files.size(path + "-wal");
    return size && *size > 0;
}

Status copyDatabase(FileSystem& files, const QString& from, const QString& to, bool withLog)
{
    removeDatabase(files, to);
    SKEIN_TRY(copyFile(from, to));
    if (!withLog || !hasLog(files, from))
        return {};
    SKEIN_TRY(copyFile(from + "-wal", to + "-wal"));
    SKEIN_TRY(withDatabase(to, Access::Read, from, [](Database&) {}));
    return withDatabase(to, Access::Write, from, [](Database&) {});
}

Status syncFile(const QString& path)
{
    NativeFile file;
    std::error_code cause = file.open(path, NativeFile::Mode::Modify);
    cause = cause ? cause : file.sync();
    return cause ? Status(fileError(path, cause)) : Status();
}

void removeDatabase(FileSystem& files, const QString& path)
{
    for (const char* suffix : {"", "-wal", "-shm"})
        std::ignore = files.remove(path + suffix);
}

Result<std::string> replaceDatabase(FileSystem& files, const QString& source, const QString& path,
                                    const std::string& expectedMark, const std::function<Status()>& approve)
{
    const auto checkFree = [&]() -> Status {
        SKEIN_LET(mark, markOf(files, path));
        if (mark != expectedMark)
            return Error{ErrorCode::Io, QObject::tr("The file has been changed by someone else."), path};
        if (NativeFile::isOpenInSqlite(path))
            return Error{ErrorCode::Io, QObject::tr("Another program has the file open."), path};
        if (hasLog(files, path))
            return Error{ErrorCode::Io,
                         QObject::tr("Another program has left its log beside the file. Close that program, or merge."),
                         path};
        return {};
    };
    SKEIN_TRY(checkFree());
    const QString staged = parentOf(path) + u'/' + sync::temporaryNameFor(fileNameOf(path));
    Status done = copyFile(source, staged);
    std::error_code absent;
    if (const auto old = std::filesystem::status(path.toStdU16String(), absent); !absent)
        std::filesystem::permissions(staged.toStdU16String(), old.permissions() | std::filesystem::perms::owner_write,
                                     absent);
    done = done ? syncFile(staged) : done;
    done = done && approve ? approve() : done;
    const auto placed = statusesOf(files, staged);
    done = done ? checkFree() : done;
    done = done ? files.rename(staged, path, !expectedMark.empty()) : done;
    if (!done)
        std::ignore = files.remove(staged);
    SKEIN_TRY(std::move(done));
    const std::string mark = placed ? markAfterRenaming(files, path, *placed) : std::string();
    SKEIN_TRY(files.syncDirectory(parentOf(path)));
    return mark;
}

Status withDatabase(const QString& path, Access access, const QString& shownPath,
                    const std::function<void(Database&)>& work)
{
    // The window's queries can be stopped, so their budget only guards memory.
    constexpr int64_t workBudget = 5'000'000;
    const Status done = attempt([&] {
        Database database(path, {access, workBudget});
        work(database);
    });
    return done ? done : Error{done.error().code, done.error().message, shownPath};
}

} // namespace skein::fgraph
