#pragma once

#include "storage/fgraph/file/view.h"

namespace skein::fgraph {

struct Diagnosis {
    std::string integrity = "ok";
    /// Damage to facts or receipts, which only a backup can mend.
    std::vector<std::string> damage;
    /// What repair() mends.
    std::vector<std::string> repairable;
    int64_t ftsRows = 0;
    int64_t expectedFtsRows = 0;
    int64_t orphanedBlobs = 0;
    int64_t unverifiableEvents = 0;
    int64_t schemaProblems = 0;
    int64_t shapeViolations = 0;
    bool wasRepaired = false;
    int64_t removedBlobs = 0;

    bool isSound() const { return damage.empty() && repairable.empty(); }
    Json toJson() const;
};

Diagnosis diagnose(Database& database);
/// Rebuilds the full-text index and drops unused blobs. A FormatError, changing nothing, if there is other damage.
Diagnosis repair(Database& database);

} // namespace skein::fgraph
