#include "storage/exchange/graphs/json_objects.h"

#include "storage/json/json_writer.h"

#include <QObject>

namespace skein {

namespace {

std::string& withMemberKey(std::string& out, std::string_view key)
{
    if (!out.ends_with('{'))
        out += ',';
    json::appendString(out, key);
    return out += ':';
}

} // namespace

Result<ContentView> JsonObjectReader::read(std::string_view text)
{
    if (text.starts_with('['))
        return Error{ErrorCode::BadInput, QObject::tr("This is a JSON list, where one object to a line is expected.")};
    m_wrapped.assign(R"({"props":)").append(text).append("}").append(LineParser::padding, ' ');
    if (!m_parser.parse(std::string_view(m_wrapped).substr(0, m_wrapped.size() - LineParser::padding)))
        return Error{ErrorCode::BadInput, m_parser.problem()};
    const auto members = m_parser.content(false);
    if (!members || m_parser.has(Field::Unknown))
        return Error{ErrorCode::BadInput, QObject::tr("The line is not a valid JSON object.")};
    return *members;
}

ValueView memberOf(ContentView object, std::string_view key)
{
    for (const Property& member : object) {
        if (member.key.text() == key)
            return member.value;
    }
    return {};
}

std::string idText(ValueView value)
{
    if (value.kind() == ValueKind::Integer)
        return std::to_string(value.toInteger());
    return std::string(isSpelledAsText(value.kind()) ? value.text() : "");
}

bool isRecordField(std::string_view name)
{
    for (auto field = uint8_t(Field::Id); field < uint8_t(Field::Unknown); ++field) {
        if (fieldName(Field(field)) == name)
            return true;
    }
    return false;
}

std::vector<Name> labelsIn(ValueView list)
{
    std::vector<Name> labels;
    for (const ValueView label : list.items()) {
        if (label.kind() == ValueKind::Text)
            labels.emplace_back(label.text());
    }
    return labels;
}

void appendMember(std::string& out, std::string_view key, ValueView value)
{
    json::appendValue(withMemberKey(out, key), value);
}

void appendMember(std::string& out, std::string_view key, std::string_view text)
{
    json::appendString(withMemberKey(out, key), text);
}

} // namespace skein
