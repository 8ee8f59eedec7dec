#pragma once

#include "storage/exchange/imported_graph.h"
#include "storage/exchange/tables/table_mapping.h"

namespace skein {

/// What the rows of each used sheet make, tables of nodes first. Every row makes something, or is rejected with its
/// reason. Where edges give a node's name and a table of nodes gives its key, the two are joined.
Result<std::vector<ImportedGraph>> graphsOfTables(std::span<const Sheet> sheets, std::span<const TableMapping> mappings,
                                                  ProgressSpan progress = {}, size_t mostRows = SIZE_MAX);

} // namespace skein
