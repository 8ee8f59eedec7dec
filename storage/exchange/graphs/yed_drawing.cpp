#include "storage/exchange/graphs/yed_drawing.h"

namespace skein {

bool YedDrawing::startsWith(std::string_view element)
{
    return element.ends_with("Node") || element.ends_with("Edge") || element == "QuadCurve";
}

void YedDrawing::start(std::string_view name, const XmlAttributes& attributes, int depth, Look& look)
{
    if (depth <= m_labelDepth)
        m_labelDepth = 0;
    m_groupDrawings += name.ends_with("GroupNode");
    if (m_groupDrawings > 1)
        return;
    if (name == "NodeLabel" || name == "EdgeLabel") {
        m_labelDepth = depth;
        labels.emplace_back();
    } else if (name == "Geometry") {
        const auto corner = Spot::of(parseDouble(attributes["x"]), parseDouble(attributes["y"]));
        look.size = Spot::of(parseDouble(attributes["width"]), parseDouble(attributes["height"]));
        if (const Spot size = look.size.value_or(Spot()); corner)
            look.centre = {corner->x + size.x / 2, corner->y + size.y / 2};
    } else if ((name == "Fill" && attributes["transparent"] != "true") ||
               (name == "LineStyle" && attributes["color"] != "#000000")) {
        look.colour = parseColour(attributes["color"]);
    } else if (name == "Arrows") {
        arrows = {attributes.find("source").value_or("none") != "none",
                  attributes.find("target").value_or("none") != "none"};
    }
    for (const auto& [element, attribute] : yedHints) {
        const std::string_view text = element == name ? attributes[attribute] : "";
        const bool isUsual =
            text == "none" || text == "standard" || text == "line" || text == "1.0" || text == "#000000";
        if (!text.empty() && !isUsual)
            look.hints.set(hintKey("yed", element, attribute), Value::text(text));
    }
}

void YedDrawing::characters(std::string_view text, int depth)
{
    if (depth == m_labelDepth)
        labels.back() += text;
}

} // namespace skein
