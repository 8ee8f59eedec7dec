#pragma once

#include "storage/graph/column.h"
#include "storage/graph/value.h"

#include <functional>

/// Byte strings whose order is the order that a person expects.
namespace skein {

/// Without case or accents, and with "item 2" before "item 10".
void appendTextSortKey(std::string& out, std::string_view text);
/// Numbers of every kind together, then dates, then text.
void appendValueSortKey(std::string& out, ValueView value);
void appendNumberSortKey(std::string& out, uint64_t number);

using SortKeyOf = std::function<void(std::string& out, Index row)>;

/// A stable sort in time proportional to the keys' length. Rows with an empty key go last either way.
/// `keyOf` is called from several threads.
void sortByKey(std::vector<Index>& rows, const SortKeyOf& keyOf, bool descending);

} // namespace skein
