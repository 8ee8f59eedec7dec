#include "storage/exchange/text_file.h"

#include "storage/exchange/input_file.h"
#include "storage/json/line_parser.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <QStringDecoder>

#include <QFileInfo>
#include <algorithm>

namespace skein {
namespace {

Result<std::string> readBytes(const QString& path, std::optional<size_t> limit)
{
    InputFile file(path, {});
    constexpr size_t step = 256 << 10;
    std::string bytes;
    std::vector<char> piece(step);
    size_t lineStart = 0;
    while (bytes.size() < limit.value_or(SIZE_MAX)) {
        SKEIN_LET(count, file.read(piece));
        if (count == 0)
            break;
        const size_t had = bytes.size();
        // Room for all of a large file is taken only once it has shown that it has lines.
        const size_t expected = limit.value_or(file.size()) + step;
        if (had + count > bytes.capacity() && expected > bytes.capacity())
            bytes.reserve(lineStart > had / 2 ? expected
                                              : std::max(had, std::min(expected, limits::lineBytes + 4 * step)));
        bytes.append(piece.data(), count);
        if (const size_t end = std::string_view(bytes).substr(had).find_last_of("\r\n"); end != std::string_view::npos)
            lineStart = had + end + 1;
        if (bytes.size() - lineStart > limits::lineBytes)
            return lineTooLong(path, std::count(bytes.begin(), bytes.end(), '\n') + 1);
    }
    return bytes;
}

QString notUnicodeMessage()
{
    return QObject::tr("This is not UTF-8 text. Save the file as UTF-8 (in Excel, “CSV UTF-8”) and try again.");
}

/// The first line that is not UTF-8 text, and its number.
std::pair<std::string_view, qint64> firstForeignLine(std::string_view text)
{
    for (qint64 number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        if (!isValidUtf8(line) || line.contains('\0'))
            return {line, number};
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return {};
}

std::vector<EncodingChoice> choicesForLine(std::string_view line)
{
    static constexpr std::array<std::pair<const char*, const char*>, 9> usual = {
        {{"windows-1252", QT_TRANSLATE_NOOP("QObject", "Western European")},
         {"windows-1250", QT_TRANSLATE_NOOP("QObject", "Central European")},
         {"windows-1251", QT_TRANSLATE_NOOP("QObject", "Cyrillic")},
         {"macintosh", QT_TRANSLATE_NOOP("QObject", "Western European, from a Mac")},
         {"windows-1254", QT_TRANSLATE_NOOP("QObject", "Turkish")},
         {"windows-1253", QT_TRANSLATE_NOOP("QObject", "Greek")},
         {"windows-1256", QT_TRANSLATE_NOOP("QObject", "Arabic")},
         {"Shift_JIS", QT_TRANSLATE_NOOP("QObject", "Japanese")},
         {"GB18030", QT_TRANSLATE_NOOP("QObject", "Chinese")}}};
    std::vector<EncodingChoice> choices;
    const auto* foreign = std::find_if(line.begin(), line.end(), [](char c) { return uint8_t(c) >= 0x80; });
    if (foreign == line.end() || line.contains('\0'))
        return choices;
    constexpr size_t context = 20;
    const auto at = size_t(foreign - line.begin());
    const size_t start = std::max(line.find_last_of(",;\t\"", at) + 1, at - std::min(at, context));
    const std::string_view word =
        line.substr(start, std::min(line.find_first_of(",;\t\"\r", at), at + context) - start);
    for (const auto& [name, title] : usual) {
        if (QStringDecoder decoder(name); decoder.isValid())
            choices.push_back(
                {name, QObject::tr(title), decoder.decode(QByteArrayView(word.data(), qsizetype(word.size())))});
    }
    return choices;
}

} // namespace

Result<std::string> readTextFile(const QString& path, std::optional<size_t> limit, const QString& encoding)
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
    const auto isText = [&] { return isValidUtf8(text) && !text.contains('\0'); };
    if (isText())
        return std::move(text);
    if (!encoding.isEmpty()) {
        QStringDecoder decoder(qUtf8Printable(encoding));
        if (!decoder.isValid())
            return Error{ErrorCode::Unsupported, QObject::tr("There is no encoding called %1.").arg(inQuotes(encoding)),
                         path};
        text = QString(decoder.decode(QByteArrayView(text.data(), qsizetype(text.size())))).toStdString();
        if (isText())
            return std::move(text);
    }
    const auto [line, number] = firstForeignLine(text);
    const QString hasZero =
        QObject::tr("The line has a zero byte, which UTF-8 text never does. The file may be damaged, or not text.");
    return Error{ErrorCode::BadInput, isValidUtf8(line) ? hasZero : notUnicodeMessage(), path, number};
}

std::vector<EncodingChoice> encodingChoices(const Error& refusal)
{
    if (refusal.message != notUnicodeMessage() || !QFileInfo(refusal.path).isFile())
        return {};
    auto bytes = readBytes(refusal.path, size_t(1) << 20);
    if (bytes && firstForeignLine(*bytes).second != refusal.line)
        bytes = readBytes(refusal.path, {});
    return choicesForLine(bytes ? firstForeignLine(*bytes).first : std::string_view());
}

} // namespace skein
