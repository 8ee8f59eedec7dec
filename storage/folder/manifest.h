#pragma once

#include "storage/io/file_system.h"

#include <QStringList>

namespace skein {

/// A folder's graph.json, or the conflict copies that stand in for it.
struct Manifest {
    static constexpr int newestVersion = 4;

    QString id;
    QString name;
    int version = 0;
    std::string text;   // of the file with the highest version
    QStringList copies; // names of conflict copies

    /// ErrorCode::NotFound if there is nothing like a graph.json.
    static Result<Manifest> read(FileSystem& files, const QString& root);
    /// Makes an empty store in a new or empty directory.
    static Status create(FileSystem& files, const QString& root, const QString& name, int version, qint64 now);
    Status upgradeToVersion2(FileSystem& files, const QString& root);
};

/// The text of a file in meta/writers.
std::string writerRegistration(const QString& writer, int formatVersion, qint64 now);

} // namespace skein
