#pragma once

#include "storage/exchange/graphs/conventions.h"
#include "storage/exchange/xml_reader.h"

namespace skein {

/// The attributes of yEd's style elements that are kept as hints, under "yed/element/attribute".
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> yedHints = {{
    {"Shape", "type"},
    {"BorderStyle", "color"},
    {"BorderStyle", "type"},
    {"BorderStyle", "width"},
    {"LineStyle", "type"},
    {"LineStyle", "width"},
    {"Arrows", "source"},
    {"Arrows", "target"},
}};

/// Takes the elements in which yEd draws one node, group or edge.
class YedDrawing {
public:
    static bool startsWith(std::string_view element);

    void start(std::string_view name, const XmlAttributes& attributes, int depth, Look& look);
    void characters(std::string_view text, int depth);

    std::vector<std::string> labels;
    std::optional<std::pair<bool, bool>> arrows; // at the start and at the end

private:
    int m_labelDepth = 0;
    // A group is drawn twice, open and closed. The first has the user's name for it and its full size.
    int m_groupDrawings = 0;
};

} // namespace skein
