#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace skein::json {

/// These find where values end, without checking or unpacking them.

std::string_view withoutLeadingSpace(std::string_view text);
/// The length of the value that `text` starts with; nothing if the text ends first.
std::optional<size_t> valueLength(std::string_view text);
/// Visits an object's members, with each key as spelt between its quotes, or an array's items, with empty keys.
/// False if the text is cut short or misshapen.
bool forEachSlice(std::string_view text,
                  const std::function<void(std::string_view key, std::string_view value)>& visit);

} // namespace skein::json
