#pragma once

#include "storage/json/line_parser.h"

namespace skein {

/// Reads any JSON object, with the tags of docs/values.md resolved. One per thread.
class JsonObjectReader {
public:
    /// Its members as properties, which last until the next read().
    Result<ContentView> read(std::string_view text);

private:
    LineParser m_parser;
    std::string m_wrapped;
};

/// Null if it is absent.
ValueView memberOf(ContentView object, std::string_view key);
/// Text as it is and a whole number in digits; otherwise empty.
std::string idText(ValueView value);

template <class Visit>
void forEachMember(ValueView map, const Visit& visit)
{
    const auto entries = map.kind() == ValueKind::Map ? map.items() : std::vector<ValueView>();
    for (size_t at = 0; at + 1 < entries.size(); at += 2)
        visit(entries[at].text(), entries[at + 1]);
}

/// Properties that start so are fields of a graph-ted-db record that the format does not know.
constexpr std::string_view tedFieldPrefix = "ted:";
bool isRecordField(std::string_view name);

std::vector<Name> labelsIn(ValueView list);
/// Appends `,"key":value`.
void appendMember(std::string& out, std::string_view key, ValueView value);
void appendMember(std::string& out, std::string_view key, std::string_view text);

} // namespace skein
