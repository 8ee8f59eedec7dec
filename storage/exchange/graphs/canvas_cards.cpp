#include "storage/exchange/graphs/canvas_cards.h"

namespace skein {

std::string cardName(std::string_view type, std::string_view content)
{
    if (type == "file")
        return std::string(content.substr(content.rfind('/') + 1));
    content = withoutOuterSpace(content);
    content = content.substr(0, content.find('\n'));
    if (const size_t marks = content.find_first_not_of('#'); marks != std::string_view::npos && content[marks] == ' ')
        content.remove_prefix(marks);
    return std::string(withoutOuterSpace(content));
}

std::string_view cardContentField(std::string_view type)
{
    return type == "file" ? "file" : type == "link" ? "url" : "text";
}

std::optional<Rgb> cardColour(std::string_view text)
{
    // Red, orange, yellow, green, cyan and purple; the shades are each program's own.
    constexpr std::array<Rgb, 6> presets = {0xd9434e, 0xe8812c, 0xd6b21e, 0x2fa866, 0x25a9b8, 0x8a63d2};
    if (text.size() == 1 && text[0] >= '1' && text[0] <= '6')
        return presets[size_t(text[0] - '1')];
    return parseColour(text);
}

bool isCanvasField(std::string_view name)
{
    constexpr std::array<std::string_view, 15> fields = {"id",      "type",   "x",      "y",        "width",
                                                         "height",  "color",  "label",  "fromNode", "fromSide",
                                                         "fromEnd", "toNode", "toSide", "toEnd",    "skein"};
    return std::ranges::contains(fields, name);
}

Name canvasHintKey(std::string_view field)
{
    return Name(std::string("canvas/").append(field));
}

} // namespace skein
