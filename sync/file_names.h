#pragma once

#include <QString>

#include <optional>

/// What a name says about a file in a synced folder. Nothing here touches the disk.
namespace skein::sync {

/// If `name` is a stub that stands in for a cloud-only file, the name of that file.
std::optional<QString> stubTarget(const QString& name);
/// A transfer in progress, or another program's temporary file.
bool isTemporaryName(const QString& name);
/// Temporary files, and the private files of sync clients and operating systems.
bool isNeverData(const QString& name);
/// Whether `name` is what a sync client might call a second version of `original`. Clients' keywords are
/// many and translated, so this goes by shape alone and the content has to confirm it.
bool isCopyOf(const QString& name, const QString& original);
/// Whether OneDrive, the strictest of the services, would refuse a file or directory of this name.
bool isRefusedByServices(const QString& name);
/// A name for staging `name` that sync clients and readers pass over.
QString temporaryNameFor(const QString& name);

/// Whether a name beside `original` has one of the marks that sync clients add, rather than one that a person chose.
bool hasConflictMark(const QString& name, const QString& original);

} // namespace skein::sync
