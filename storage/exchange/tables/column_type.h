#pragma once

#include "storage/exchange/tables/table.h"

#include <array>
#include <optional>
#include <span>

namespace skein {

/// What the user has said about a column's cells. The cells themselves settle the rest.
struct ColumnFormat {
    enum class Holds { Anything, Text, Numbers, Dates };

    Holds holds = Holds::Anything;
    std::optional<bool> dayFirst = {};
    std::optional<char> decimalMark = {};
};

/// How the cells of one column become values. A cell that does not fit stays text.
struct ColumnType {
    enum class Reading { Text, Boolean, Integer, Decimal, Date, DateAsNumber };
    /// A cell that can be read in two ways, where nothing in the column says which is meant.
    struct Doubt {
        bool isAboutDates = false;
        QString cell;
        qint64 line = 0;
        std::array<QString, 2> readings; // day first or a decimal point, then the other
    };

    Reading reading = Reading::Text;
    char decimalMark = '.';
    bool dayFirst = true;
    bool hasCurrency = false;
    QString warning = {}; // why some or all cells stay text, or what was assumed
    std::optional<Doubt> doubt = {};

    /// Looks at every cell, since a single one can settle the order of day and month.
    static ColumnType infer(const Table& table, std::span<const size_t> rows, size_t column, const QString& name,
                            const ColumnFormat& format = {});
    void pack(std::string& out, std::string_view cell) const;
};

} // namespace skein
