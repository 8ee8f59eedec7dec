#pragma once

#include "storage/exchange/graphs/conventions.h"

namespace skein {

/// A card's name: the first line of its text, its file's name or its address.
std::string cardName(std::string_view type, std::string_view content);
/// The field that holds what a card of this type shows.
std::string_view cardContentField(std::string_view type);
/// A preset from "1" to "6", or a colour in hexadecimal.
std::optional<Rgb> cardColour(std::string_view text);
/// Whether the format gives this field of a card, group or edge a meaning, so that no property can go by it.
bool isCanvasField(std::string_view name);
Name canvasHintKey(std::string_view field);

} // namespace skein
