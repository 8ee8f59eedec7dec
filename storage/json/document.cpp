#include "storage/json/document.h"

#include "storage/limits.h"

namespace skein {

Json parseDocument(std::string_view text)
{
    bool tooDeep = false;
    const auto checkDepth = [&](int depth, Json::parse_event_t, Json&) {
        tooDeep |= depth > limits::valueDepth;
        return !tooDeep;
    };
    Json document = Json::parse(text, checkDepth, false);
    return document.is_object() && !tooDeep ? std::move(document) : Json();
}

std::string documentText(const Json& document)
{
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string compactText(const Json& document)
{
    return document.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string textField(const Json& object, const char* key)
{
    const auto found = object.find(key);
    return found != object.end() && found->is_string() ? found->get<std::string>() : std::string();
}

int64_t numberField(const Json& object, const char* key)
{
    const auto found = object.find(key);
    return found != object.end() && found->is_number_integer() ? found->get<int64_t>() : 0;
}

const Json& listField(const Json& object, const char* key)
{
    static const Json none = Json::array();
    const auto found = object.find(key);
    return found != object.end() && found->is_array() ? *found : none;
}

} // namespace skein
