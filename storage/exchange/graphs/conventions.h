#pragma once

#include "storage/saved_view.h"

namespace skein {

/// The rectangle that a node or a group takes up in a diagram.
struct CardBox {
    Spot low;
    Spot high;

    static CardBox around(Spot centre, Spot size)
    {
        return {{centre.x - size.x / 2, centre.y - size.y / 2}, {centre.x + size.x / 2, centre.y + size.y / 2}};
    }
    bool contains(const CardBox& other) const
    {
        return low.x <= other.low.x && low.y <= other.low.y && high.x >= other.high.x && high.y >= other.high.y;
    }
    CardBox joinedWith(const CardBox& other) const
    {
        return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
                {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    Spot size() const { return {high.x - low.x, high.y - low.y}; }
    double area() const { return size().x * size().y; }
};

namespace keys {
// When an element holds: from and to, or in several spells, which are a value over time.
Name start();
Name end();
Name spells();
// Hints of a look that several formats share.
Name bothArrows(); // on an edge that is stored without a direction
Name stackingOrder();
} // namespace keys

/// The key of a hint that keeps one attribute of an XML element, such as "viz/size/value".
Name hintKey(std::string_view family, std::string_view element, std::string_view attribute);

/// Attribute ids that tell Skein's reader what its writer meant.
namespace attributeIds {
constexpr std::string_view labels = "skein.labels";
constexpr std::string_view type = "skein.type";
constexpr std::string_view weight = "skein.weight";
constexpr std::string_view group = "skein.group";
constexpr std::string_view drawing = "skein.drawing";
} // namespace attributeIds

/// Store properties that start so hold what a format's file said about the graph as a whole.
constexpr std::string_view fileFieldsPrefix = "file-fields/";
ContentView fileFieldsOf(const Snapshot& graph, std::string_view format);

/// The text that a file draws on a node becomes its name, or its "label" where it has another name.
void setDrawnName(Content& content, std::string_view text, std::string_view key);

/// The first of several values, or else the value.
ValueView firstOf(ValueView value);
/// Null if it is absent.
ValueView valueIn(const Content& content, Name key);
std::string_view withoutOuterSpace(std::string_view text);
std::optional<double> parseDouble(std::string_view text);

} // namespace skein
