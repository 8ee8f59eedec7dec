#pragma once

#include "storage/exchange/tables/table_mapping.h"

namespace skein {

/// The mappings of one import, as they are saved. docs/importing.md describes the file.
struct SavedMapping {
    QString encoding;
    std::vector<TableMapping> tables;

    static Result<SavedMapping> read(const QString& path);
    Status write(const QString& path) const;
    /// A mapping for each sheet, found by the names of its columns. Columns that are new become properties.
    Result<std::vector<TableMapping>> fitTo(std::span<const Sheet> sheets) const;
};

} // namespace skein
