#include "storage/fgraph/store/file_copies.h"

#include "storage/device/app_data_upkeep.h"
#include "storage/fgraph/copies/snapshot.h"
#include "storage/fgraph/store/shared_file.h"

#include <QFileInfo>
#include <QSaveFile>

#include <fstream>

namespace skein::fgraph {

namespace {

class DeviceBuffer : public std::streambuf {
public:
    explicit DeviceBuffer(QIODevice& device) : m_device(device) {}

protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override
    {
        return std::max<qint64>(m_device.write(bytes, count), 0);
    }
    int_type overflow(int_type byte) override { return m_device.putChar(char(byte)) ? byte : traits_type::eof(); }

private:
    QIODevice& m_device;
};

} // namespace

Status createFile(const QString& path, const Device& device, const std::function<void(Database&)>& fill)
{
    FileSystem& files = *device.files;
    if (files.exists(path))
        return Error{ErrorCode::AlreadyExists, QObject::tr("Something is already there. Choose another name."), path};
    SKEIN_TRY(files.makePath(device.appDataRoot, true));
    SKEIN_TRY(files.makePath(parentOf(path)));
    const QTemporaryDir scratch = scratchDirectory(device);
    SKEIN_TRY(withDatabase(scratch.filePath("new"), Access::Write, {}, [&](Database& database) {
        if (fill)
            fill(database);
    }));
    SKEIN_TRY(replaceDatabase(files, scratch.filePath("new"), path, {}));
    return {};
}

Status restoreToNewFile(const QString& snapshotPath, const QString& path, const Device& device, ProgressSpan progress)
{
    std::ifstream lines(QFileInfo(snapshotPath).filesystemFilePath(), std::ios::binary);
    if (!lines)
        return Error{ErrorCode::Io, QObject::tr("The snapshot cannot be read."), snapshotPath};
    const Status created = createFile(path, device, [&](Database& database) {
        const CancelScope cancellable(database, progress);
        restoreSnapshot(database, lines);
    });
    return created || !created.error().path.isEmpty()
               ? created
               : Error{created.error().code, created.error().message, snapshotPath};
}

void saveSnapshot(const View& view, const QString& path)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        DeviceBuffer buffer(file);
        std::ostream out(&buffer);
        writeSnapshot(view, out);
    }
    if (!file.isOpen() || !file.commit())
        fail(Fault::Io, path.toStdString(), ": ", file.errorString().toStdString());
}

} // namespace skein::fgraph
