#pragma once

#include "storage/progress.h"

#include <QFile>
#include <functional>
#include <span>
#include <string_view>

namespace skein {

/// A file read from start to end in pieces, with progress and cancellation.
class InputFile {
public:
    InputFile(const QString& path, ProgressSpan progress) : m_file(path), m_progress(progress) {}

    /// How much of `buffer` was filled; 0 at the end.
    Result<size_t> read(std::span<char> buffer);

private:
    QFile m_file;
    ProgressSpan m_progress;
    size_t m_done = 0;
};

/// Hands over each line that is not blank, as UTF-8, with its number. An error without a place gets that line's.
Status forEachLineOf(const QString& path, ProgressSpan progress,
                     const std::function<Status(std::string_view, qint64)>& visit);

} // namespace skein
