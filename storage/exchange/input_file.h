#pragma once

#include "storage/limits.h"
#include "storage/progress.h"

#include <QFile>
#include <functional>
#include <span>
#include <string_view>

namespace skein {

/// A file read from start to end in pieces, with progress and cancellation. "-" is standard input.
class InputFile {
public:
    InputFile(const QString& path, ProgressSpan progress) : m_path(path), m_file(path), m_progress(progress) {}

    /// How much of `buffer` was filled; 0 at the end.
    Result<size_t> read(std::span<char> buffer);
    /// Known after the first read, and 0 for a pipe.
    size_t size() const { return size_t(m_file.size()); }

private:
    QString m_path;
    QFile m_file;
    ProgressSpan m_progress;
    size_t m_done = 0;
};

Error lineTooLong(const QString& path, qint64 line, size_t limit = limits::lineBytes);

/// Hands over each line that is not blank, as UTF-8, with its number, and fails if there is none.
/// An error from `visit` is given that line as its place.
Status forEachLineOf(const QString& path, ProgressSpan progress,
                     const std::function<Status(std::string_view, qint64)>& visit);

} // namespace skein
