#include "storage/exchange/text_file.h"

#include "storage/json/line_parser.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <QFile>
#include <QStringDecoder>

#include <algorithm>

namespace skein {
namespace {

Result<std::string> readBytes(const QString& path, std::optional<size_t> limit)
{
    QFile file(path);
    if (!(path == u"-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return Error{file.exists() ? ErrorCode::Io : ErrorCode::NotFound, file.errorString() + u'.', path};
    const Error tooLarge{ErrorCode::TooLarge,
                         QObject::tr("The file is larger than the limit of %1 GiB.").arg(limits::inputFileBytes >> 30),
                         path};
    if (size_t(file.size()) > limits::inputFileBytes)
        return tooLarge;
    constexpr size_t step = 256 << 10;
    std::string bytes;
    bytes.reserve(limit.value_or(size_t(file.size())) + step);
    for (qint64 count = 1; count > 0 && bytes.size() < limit.value_or(SIZE_MAX);) {
        const size_t had = bytes.size();
        bytes.resize(had + step);
        count = file.read(bytes.data() + had, step);
        if (count < 0)
            return Error{ErrorCode::Io, file.errorString() + u'.', path};
        bytes.resize(had + size_t(count));
        if (bytes.size() > limits::inputFileBytes)
            return tooLarge;
    }
    return bytes;
}

} // namespace

Result<std::string> readTextFile(const QString& path, std::optional<size_t> limit)
{
    SKEIN_LET(text, readBytes(path, limit));
    const bool isCut = limit && text.size() >= *limit;
    const QByteArrayView bytes(text.data(), qsizetype(text.size()));
    if (const auto marked = QStringConverter::encodingForData(bytes); marked == QStringConverter::Utf8)
        text.erase(0, 3);
    else if (marked)
        text = QString(QStringDecoder(*marked).decode(bytes)).toStdString();
    if (isCut)
        text.resize(text.find_last_of("\r\n") + 1);
    if (isValidUtf8(text) && text.find('\0') == std::string::npos)
        return std::move(text);

    qint64 number = 1;
    for (std::string_view rest = text;; ++number) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        if (!isValidUtf8(line) || line.find('\0') != std::string_view::npos)
            break;
        rest.remove_prefix(line.size() + 1);
    }
    return Error{ErrorCode::BadInput,
                 QObject::tr("This is not UTF-8 text. Save the file as UTF-8 (in Excel, “CSV UTF-8”) and try again."),
                 path, number};
}

} // namespace skein
