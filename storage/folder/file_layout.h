#pragma once

#include "storage/json/record_json.h"

/// The names of record files in format versions 1 to 4.
namespace skein {

constexpr int everyShard = -1;

struct RecordFileName {
    int shard = everyShard;
    QString writer = {}; // empty in version 1
    int sequence = 0;    // 0 for a file that is appended to

    /// Only the exact names of the format.
    static std::optional<RecordFileName> parse(const QString& name, const RecordPlace& place);
    /// The name that a sync client started from, as far as `name` shows it. Nothing if it is no record file.
    static std::optional<RecordFileName> parseCopy(const QString& name, const RecordPlace& place);
    QString toString(const RecordPlace& place) const;
};

} // namespace skein
