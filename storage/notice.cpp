#include "storage/notice.h"

#include "storage/result.h"

#include <algorithm>
#include <array>

namespace skein {

QString Notice::codeName() const
{
    static constexpr std::array names = {"cloud-only",     "unreadable",    "empty-file",     "torn-tail",
                                         "arriving",       "missing",       "damaged-record", "invalid-line",
                                         "dangling-edges", "conflict-copy", "app-data"};
    return QLatin1String(names.at(size_t(code)));
}

QString Notice::text() const
{
    return Error{ErrorCode::BadInput, message, path, line}.text();
}

bool isComplete(const std::vector<Notice>& notices)
{
    return std::none_of(notices.begin(), notices.end(), [](const Notice& notice) { return notice.meansIncomplete(); });
}

} // namespace skein
