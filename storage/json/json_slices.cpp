#include "storage/json/json_slices.h"

#include <algorithm>
#include <cstdint>

namespace skein::json {

std::string_view withoutLeadingSpace(std::string_view text)
{
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

std::optional<size_t> valueLength(std::string_view text)
{
    size_t depth = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') {
            for (++at; at < text.size() && text[at] != '"'; ++at)
                at += text[at] == '\\';
            if (depth == 0 && at < text.size())
                return at + 1;
        } else if (c == '{' || c == '[') {
            ++depth;
        } else if (depth == 0 && (c == '}' || c == ']' || c == ',' || uint8_t(c) <= ' ')) {
            return at;
        } else if ((c == '}' || c == ']') && --depth == 0) {
            return at + 1;
        }
    }
    return std::nullopt;
}

bool forEachSlice(std::string_view text, const std::function<void(std::string_view, std::string_view)>& visit)
{
    const auto skips = [&](char expected) {
        text = withoutLeadingSpace(text);
        const bool isThere = text.starts_with(expected);
        text.remove_prefix(isThere);
        return isThere;
    };
    const auto takeValue = [&] {
        text = withoutLeadingSpace(text);
        const std::string_view value = text.substr(0, valueLength(text).value_or(0));
        text.remove_prefix(value.size());
        return value;
    };
    const bool isObject = skips('{');
    const char closing = isObject ? '}' : ']';
    if (!isObject && !skips('['))
        return false;
    for (bool isFirst = true; !skips(closing); isFirst = false) {
        if (!isFirst && !skips(','))
            return false;
        const std::string_view key = isObject ? takeValue() : R"("")";
        if (!key.starts_with('"') || (isObject && !skips(':')))
            return false;
        const std::string_view value = takeValue();
        visit(key.substr(1, key.size() - 2), value);
        if (value.empty())
            return false;
    }
    return withoutLeadingSpace(text).empty();
}

} // namespace skein::json
