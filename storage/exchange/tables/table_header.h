#pragma once

#include "storage/exchange/tables/table.h"

#include <QStringList>

#include <optional>

namespace skein {

/// Where a table's data starts and what its columns are called.
struct TableHeader {
    QStringList names; // never empty, never the same twice
    std::optional<size_t> row;
    size_t firstDataRow = 0;
    size_t titleRows = 0;

    /// Steps over titles above the header, and notices a table that has no header unless told.
    static TableHeader find(const Table& table, std::optional<bool> hasHeader);
    /// By name, ignoring case and padding, or by number from 1.
    std::optional<size_t> column(const QString& name) const;
    /// Columns called Source and Target or the like.
    std::optional<std::pair<size_t, size_t>> namedEnds() const;
};

} // namespace skein
