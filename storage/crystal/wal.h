#pragma once

#include "storage/graph/element.h"
#include "storage/notice.h"
#include "storage/result.h"

namespace skein::crystal {

inline constexpr QLatin1String walName("wal.bin");

enum class ByteOrder { Little, Big };

struct WalRecord {
    uint64_t transaction = 0;
    Kind kind = Kind::Node;
    bool deletes = false;
    bool commits = false;
    std::string_view data = {}; // an entity's JSON, or the id to delete
    size_t offset = 0;
};

/// What a log holds. Records point into its bytes.
struct WalScan {
    ByteOrder order = ByteOrder::Little;
    std::vector<WalRecord> records = {}; // of committed transactions
    size_t end = 0;                      // of the last of them, or of the header
    uint64_t firstTransaction = 0;       // committed or not
    uint64_t lastKept = 0;               // the greatest before `end`, committed or not
    std::vector<Notice> recoveries = {}; // what was dropped as never finished
    std::vector<Notice> damage = {};     // records behind it are still listed, but for its own transaction's

    /// Fails only on an unknown version or a foreign file. With an order, the bytes start at a record.
    static Result<WalScan> of(std::string_view bytes, std::optional<ByteOrder> order = {});
};

std::string walHeader(ByteOrder order);
void appendWalRecord(std::string& out, const WalRecord& record, ByteOrder order);

} // namespace skein::crystal
