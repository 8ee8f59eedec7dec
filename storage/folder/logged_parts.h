#pragma once

#include "storage/io/frame_log.h"
#include "storage/json/record_json.h"

#include <bitset>

namespace skein {

/// Record lines as the logs in app data hold them: compressed, a part at a time.

/// Some lines of one transaction, all for one directory.
struct JournalPart {
    RecordPlace place;
    qint64 number = 0;
    qint64 offset = 0;
    size_t size = 0; // compressed
    uint64_t hash = 0;
    size_t lineBytes = 0;
};

struct EncodedPart {
    RecordPlace place;
    std::string compressed;
    size_t lineBytes = 0;
};

/// The label of a frame that holds the parts, which become `body`.
std::string describeParts(qint64 firstNumber, const std::vector<EncodedPart>& parts, std::string& body);
std::string describeParts(qint64 firstNumber, const std::vector<EncodedPart>& parts);
std::vector<JournalPart> partsDescribedBy(LabelReader& label, qint64 bodyOffset);
/// Appends a part's lines to `out`.
Status readPart(const FrameLog& log, const JournalPart& part, std::string& out);

/// Changes a record on its way into a rewritten log.
enum class Rewriting { Keep, Changed, Drop };
using RecordRewrite = std::function<Rewriting(Record&)>;

/// Rewrites one compressed part. Returns the shards of the records that changed or went.
Result<std::bitset<256>> rewritePart(EncodedPart& part, const RecordRewrite& rewrite);

} // namespace skein
