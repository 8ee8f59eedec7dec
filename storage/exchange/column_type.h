#pragma once

#include "storage/exchange/table.h"

#include <span>

namespace skein {

/// How the cells of one column become values. A cell that does not fit stays text.
struct ColumnType {
    enum class Reading { Text, Boolean, Integer, Decimal, Date };

    Reading reading = Reading::Text;
    char decimalMark = '.';
    bool dayFirst = true;
    QString warning = {}; // why some or all cells stay text

    /// Looks at every cell, since a single one can settle the order of day and month.
    static ColumnType infer(const Table& table, std::span<const size_t> rows, size_t column, const QString& name);
    void pack(std::string& out, std::string_view cell) const;
};

} // namespace skein
