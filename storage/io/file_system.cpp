#include "storage/io/file_system.h"

#include "sync/file_names.h"

#include <QObject>
#include <QStringList>

namespace skein {

Result<std::string> FileSystem::readAll(const QString& path, size_t limit)
{
    SKEIN_LET(length, size(path));
    if (size_t(length) > limit) {
        return Error{ErrorCode::TooLarge, QObject::tr("The file is larger than the limit of %1 MiB.").arg(limit >> 20),
                     path};
    }
    std::string bytes;
    SKEIN_TRY(read(path, 0, size_t(length), bytes));
    return bytes;
}

Status FileSystem::makeDirectories(const QString& root, const QString& relative, bool isPrivate)
{
    QString path = root;
    for (const QString& name : relative.split(u'/', Qt::SkipEmptyParts)) {
        const QString parent = std::exchange(path, path + u'/' + name);
        if (exists(path))
            continue;
        if (Status made = makeDirectory(path, isPrivate); !made && made.error().code != ErrorCode::AlreadyExists)
            return made;
        SKEIN_TRY(syncDirectory(parent));
    }
    return {};
}

Status FileSystem::makePath(const QString& path, bool isPrivate)
{
    QString root = path;
    while (!exists(root) && parentOf(root) != root)
        root = parentOf(root);
    return makeDirectories(root, path.mid(root.size()), isPrivate);
}

Status FileSystem::makeFreshDirectory(const QString& path)
{
    const auto entries = list(path);
    const auto isLitter = [](const auto& entry) { return entry.name == u".DS_Store"; };
    if (exists(path) && (!entries || !std::all_of(entries->begin(), entries->end(), isLitter)))
        return Error{ErrorCode::AlreadyExists, QObject::tr("Something is already there. Choose another name."), path};
    return makePath(path);
}

Status FileSystem::writeWhole(const QString& path, std::string_view bytes, bool replace)
{
    const QString staged = parentOf(path) + u'/' + sync::temporaryNameFor(fileNameOf(path));
    Status written = write(staged, bytes, WriteMode::CreateNew);
    if (written)
        written = rename(staged, path, replace);
    if (!written) {
        std::ignore = remove(staged);
        return Error{written.error().code, written.error().message, path};
    }
    return syncDirectory(parentOf(path));
}

QString parentOf(const QString& path)
{
    const qsizetype slash = path.lastIndexOf(u'/');
    return slash < 0 ? QStringLiteral(".") : path.left(std::max<qsizetype>(slash, 1));
}

QString fileNameOf(const QString& path)
{
    return path.mid(path.lastIndexOf(u'/') + 1);
}

Error fileError(const QString& path, std::error_code cause)
{
    const bool absent = cause == std::errc::no_such_file_or_directory || cause == std::errc::not_a_directory;
    const ErrorCode code = absent                            ? ErrorCode::NotFound
                           : cause == std::errc::file_exists ? ErrorCode::AlreadyExists
                                                             : ErrorCode::Io;
    return {code, QString::fromLocal8Bit(cause.message().c_str()) + u'.', path};
}

} // namespace skein
