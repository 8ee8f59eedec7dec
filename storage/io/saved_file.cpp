#include "storage/io/saved_file.h"

#include <QSaveFile>

namespace skein {

Status saveFile(const QString& path, const std::function<Status(const ByteSink&)>& fill)
{
    QSaveFile file(path);
    const auto outcome = [&](bool succeeded) {
        return succeeded ? Status() : Error{ErrorCode::Io, file.errorString() + u'.', path};
    };
    SKEIN_TRY(outcome(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)));
    SKEIN_TRY(fill([&](std::string_view bytes) {
        return outcome(file.write(bytes.data(), qint64(bytes.size())) == qint64(bytes.size()));
    }));
    return outcome(file.commit());
}

} // namespace skein
