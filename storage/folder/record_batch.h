#pragma once

#include "storage/graph/arena.h"
#include "storage/json/record_json.h"
#include "storage/notice.h"

namespace skein {

/// The records of some whole lines, parsed on any thread and ready to merge. Reusable.
class RecordBatch {
public:
    static constexpr size_t mostNoticesKept = 20;

    /// `lines` ends in a line break and has LineParser::padding after it.
    void parse(std::string_view lines, const RecordPlace& place);
    /// The same for a string without padding.
    void parseUnpadded(std::string lines, const RecordPlace& place);
    void clear();

    std::vector<Record> records;
    std::vector<Notice> skipped; // the first few; lines count from this batch's start
    size_t skippedCount = 0;
    bool skippedRecord = false; // some skipped line was, by its look, a record
    bool isSigned = false;
    qint64 lineCount = 0;
    size_t byteCount = 0;

private:
    RecordReader m_reader;
    Arena m_bytes;
};

} // namespace skein
