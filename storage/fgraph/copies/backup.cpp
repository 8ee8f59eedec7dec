#include "storage/fgraph/copies/backup.h"

#include "storage/fgraph/doctor/doctor.h"
#include "storage/io/file_system.h"
#include "storage/io/native_file.h"

#include <QFileInfo>
#include <QScopeGuard>

namespace skein::fgraph {

namespace {

void publishBackup(const QString& temporary, const QString& destination)
{
    NativeFile file;
    std::error_code error = file.open(temporary, NativeFile::Mode::Modify);
    error = error ? error : file.sync();
    error = error ? error : file.close();
    error = error ? error : NativeFile::rename(temporary, destination, false);
    error = error ? error : NativeFile::syncDirectory(parentOf(destination));
    if (error)
        fail(error == std::errc::file_exists ? Fault::Conflict : Fault::Io,
             fileError(destination, error).text().toStdString());
}

} // namespace

void backup(Database& database, const QString& destination)
{
    const QFileInfo target(destination);
    if (target.exists() || target.isSymLink())
        fail(Fault::Conflict, Json(destination.toStdString()).brief(), " exists, and a backup never replaces a file.");
    const QString temporary =
        target.absolutePath() + QStringLiteral("/.backup-%1.tmp").arg(QString::fromStdString(toHex(randomNumber())));
    const auto cleanUp = qScopeGuard([&] { QFile::remove(temporary); });
    {
        Connection copy(temporary, Access::Write);
        // Before it holds anything, so that the copy is never more public than the original.
        QFile::setPermissions(temporary, QFile::ReadOwner | QFile::WriteOwner);
        database.sql().copyTo(copy);
    }
    {
        Database copy(temporary, {Access::Immutable});
        const CancelScope cancellable(copy, database.sql().progress());
        if (const Diagnosis found = diagnose(copy); !found.isSound())
            fail(Fault::Format,
                 "The copy did not pass doctor, so it was discarded: ", found.toJson()["problems"].brief());
    }
    publishBackup(temporary, target.absoluteFilePath());
}

} // namespace skein::fgraph
