#pragma once

#include "storage/progress.h"

#include <QStringList>

namespace skein {

/// The Yarn files that a project's patterns name, sorted. `text` is the project file's.
Result<QStringList> sourcesOfYarnProject(const QString& path, std::string_view text, ProgressSpan progress);
/// The folder's one Yarn project, or else the Twee or Yarn files at any depth in it, sorted.
Result<QStringList> storyFilesIn(const QString& folder, ProgressSpan progress);

} // namespace skein
