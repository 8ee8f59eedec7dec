#pragma once

#include "storage/exchange/tables/table_mapping.h"

namespace skein {

struct MappingHints {
    QString fromColumn = {}; // by name or number
    QString toColumn = {};
    std::optional<bool> hasHeader = {};
};

/// A mapping for each sheet, from its header and first rows. Sheets given together are taken to belong together,
/// so that a table of nodes is known by the edges that name them.
Result<std::vector<TableMapping>> proposeMappings(std::span<const Sheet> sheets, const MappingHints& hints = {});

} // namespace skein
