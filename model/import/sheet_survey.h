#pragma once

#include "storage/exchange/tables/table_header.h"
#include "storage/exchange/tables/table_mapping.h"

namespace skein {

/// What the columns of a sheet seem to hold, before any doubt is settled.
struct SheetSurvey {
    TableHeader header;
    std::vector<ColumnType> types;

    static std::vector<SheetSurvey> ofEach(std::span<const Sheet> sheets, std::span<const TableMapping> mappings,
                                           ProgressSpan progress = {});
};

} // namespace skein
