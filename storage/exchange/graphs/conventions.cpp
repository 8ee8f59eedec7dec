#include "storage/exchange/graphs/conventions.h"

#include <charconv>

namespace skein {

Name keys::start()
{
    static const Name key("start");
    return key;
}

Name keys::end()
{
    static const Name key("end");
    return key;
}

Name keys::spells()
{
    static const Name key("spells");
    return key;
}

Name keys::bothArrows()
{
    static const Name key("arrows/both");
    return key;
}

Name keys::stackingOrder()
{
    static const Name key("stacking/order");
    return key;
}

Name hintKey(std::string_view family, std::string_view element, std::string_view attribute)
{
    return Name(std::string(family).append("/").append(element).append("/").append(attribute));
}

ContentView fileFieldsOf(const Snapshot& graph, std::string_view format)
{
    const ElementRef fields = graph.find(Kind::Property, std::string(fileFieldsPrefix).append(format));
    return graph.isLive(fields) ? graph.content(fields) : ContentView();
}

void setDrawnName(Content& content, std::string_view text, std::string_view key)
{
    const ValueView name = valueIn(content, keys::name());
    if (text.empty())
        return;
    if (name.kind() == ValueKind::Null)
        content.remove(keys::name()).properties.emplace(content.properties.begin(), keys::name(), Value::text(text));
    else if (text != key && text != firstOf(name).text() && valueIn(content, Name("label")).kind() == ValueKind::Null)
        content.set(Name("label"), Value::text(text));
}

ValueView firstOf(ValueView value)
{
    return value.kind() == ValueKind::Several && !value.text().empty() ? value.items().front() : value;
}

ValueView valueIn(const Content& content, Name key)
{
    for (const auto& [name, value] : content.properties) {
        if (name == key)
            return value;
    }
    return {};
}

std::string_view withoutOuterSpace(std::string_view text)
{
    while (!text.empty() && uint8_t(text.front()) <= ' ')
        text.remove_prefix(1);
    while (!text.empty() && uint8_t(text.back()) <= ' ')
        text.remove_suffix(1);
    return text;
}

std::optional<double> parseDouble(std::string_view text)
{
    text = withoutOuterSpace(text);
    text.remove_prefix(text.starts_with('+'));
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

} // namespace skein
