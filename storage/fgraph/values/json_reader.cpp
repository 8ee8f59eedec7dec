#include "storage/fgraph/failure.h"
#include "storage/fgraph/values/json.h"

#include <simdjson.h>

namespace skein::fgraph {
namespace {

namespace ondemand = simdjson::ondemand;

Json readJsonNumber(ondemand::value value)
{
    if (value.raw_json_token().find_first_of(".eE") != std::string_view::npos)
        return double(value.get_double());
    int64_t whole = 0;
    if (value.get_int64().get(whole) == simdjson::SUCCESS)
        return whole;
    return Json::HugeInteger{double(value.get_double())};
}

Json readJsonValue(ondemand::value value, int depth)
{
    const ondemand::json_type type = value.type();
    if (type == ondemand::json_type::string)
        return std::string_view(value.get_string());
    if (type == ondemand::json_type::number)
        return readJsonNumber(value);
    if (type == ondemand::json_type::boolean)
        return bool(value.get_bool());
    if (type == ondemand::json_type::null) {
        if (!value.is_null())
            throw simdjson::simdjson_error(simdjson::N_ATOM_ERROR);
        return {};
    }
    if (depth == maxDocumentDepth)
        fail(Fault::TooLarge, "JSON input may nest at most 80 arrays and objects.");
    // Most containers are fact tuples or small records.
    constexpr size_t usualSize = 4;
    if (type == ondemand::json_type::array) {
        Json::Array items;
        items.reserve(usualSize);
        for (auto item : value.get_array())
            items.push_back(readJsonValue(item.value(), depth + 1));
        return items;
    }
    Json::Object members;
    for (auto field : value.get_object()) {
        std::string key{std::string_view(field.unescaped_key())};
        members.push_back({std::move(key), readJsonValue(field.value().value(), depth + 1)});
    }
    return members;
}

} // namespace

Json Json::parse(std::string_view text, std::string_view what)
{
    thread_local ondemand::parser parser;
    // Inside brackets, a lone scalar is read like any other value.
    std::string padded;
    padded.reserve(text.size() + 2 + simdjson::SIMDJSON_PADDING);
    padded.append("[").append(text).append("]");
    try {
        ondemand::document document = parser.iterate(padded.data(), padded.size(), padded.capacity());
        Json value;
        int count = 0;
        for (auto item : document.get_array()) {
            value = readJsonValue(item.value(), 0);
            ++count;
        }
        if (count != 1 || document.current_location().error() == simdjson::SUCCESS)
            fail(Fault::Type, what, " must be exactly one JSON value.");
        return value;
    } catch (const simdjson::simdjson_error& error) {
        fail(Fault::Type, what, " is not valid JSON: ", error.what());
    }
}

bool isUtf8(std::string_view text)
{
    return simdjson::validate_utf8(text.data(), text.size());
}

} // namespace skein::fgraph
