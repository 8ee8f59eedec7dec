#include "storage/exchange/input_file.h"

#include "storage/limits.h"

#include <QStringDecoder>

namespace skein {

namespace {

/// From `start` on. One at the very end is left, since a line feed may follow.
void endLinesAtLoneReturns(std::string& text, size_t start)
{
    for (size_t at = text.find('\r', start); at != std::string::npos && at + 1 < text.size();
         at = text.find('\r', at + 1)) {
        if (text[at + 1] != '\n')
            text[at] = '\n';
    }
}

} // namespace

Result<size_t> InputFile::read(std::span<char> buffer)
{
    SKEIN_TRY(m_progress.check());
    constexpr auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!m_file.isOpen() && !(m_path == u"-" ? m_file.open(stdin, mode) : m_file.open(mode)))
        return Error{m_file.exists() ? ErrorCode::Io : ErrorCode::NotFound, m_file.errorString() + u'.', m_path};

    if (std::max(size(), m_done) > limits::inputFileBytes) {
        return Error{ErrorCode::TooLarge,
                     QObject::tr("The file is larger than the limit of %1 GiB.").arg(limits::inputFileBytes >> 30),
                     m_path};
    }
    const qint64 count = m_file.read(buffer.data(), qint64(buffer.size()));
    if (count < 0)
        return Error{ErrorCode::Io, m_file.errorString() + u'.', m_path};
    m_done += size_t(count);
    m_progress.report(m_done, size());
    return size_t(count);
}

Error lineTooLong(const QString& path, qint64 line, size_t limit)
{
    return {ErrorCode::TooLarge, QObject::tr("The line is longer than the limit of %1 MiB.").arg(limit >> 20), path,
            line};
}

Status forEachLineOf(const QString& path, ProgressSpan progress,
                     const std::function<Status(std::string_view, qint64)>& visit)
{
    InputFile file(path, progress);
    std::vector<char> buffer(256 << 10);
    std::optional<QStringDecoder> decoder;
    std::string pending;
    qint64 number = 0;
    bool isEmpty = true;
    for (bool isFirst = true, isLast = false; !isLast; isFirst = false) {
        SKEIN_LET(count, file.read(buffer));
        isLast = count == 0;
        QByteArrayView piece(buffer.data(), qsizetype(count));
        if (const auto marked = isFirst ? QStringConverter::encodingForData(piece) : std::nullopt;
            marked == QStringConverter::Utf8)
            piece = piece.sliced(3);
        else if (marked)
            decoder.emplace(*marked);
        const size_t searched = std::max<size_t>(pending.size(), 1) - 1;
        if (decoder)
            pending += QString(decoder->decode(piece)).toStdString();
        else
            pending.append(piece.data(), size_t(piece.size()));
        if (isLast)
            pending += '\n';
        endLinesAtLoneReturns(pending, searched);
        size_t start = 0;
        for (size_t end = pending.find('\n', searched); end != std::string::npos; end = pending.find('\n', start)) {
            const std::string_view line = std::string_view(pending).substr(start, end - start);
            start = end + 1;
            ++number;
            if (line.find_first_not_of(" \t\r") == std::string_view::npos)
                continue;
            isEmpty = false;
            if (const Status taken = visit(line, number); !taken)
                return Error{taken.error().code, taken.error().message, path, number};
        }
        pending.erase(0, start);
        if (pending.size() > limits::lineBytes)
            return lineTooLong(path, number + 1);
    }
    return isEmpty ? Error{ErrorCode::BadInput, QObject::tr("The file is empty."), path} : Status();
}

} // namespace skein
