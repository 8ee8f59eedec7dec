#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skein::source {

constexpr std::string_view blanks = " \t\r\n";

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> wordsOf(std::string_view text);
/// Takes the first line off `text`, and returns it without its line feed.
std::string_view takeLine(std::string_view& text);
std::string replaced(std::string_view text, std::string_view old, std::string_view replacement);
/// With a hyphen for each blank, since tags are written with spaces between them.
std::string asOneWord(std::string_view text);
std::string asOneLine(std::string_view text);

/// If every line ends alike, makes them end in line feeds. Returns what a line feed then stands for.
std::string unifyLineEnds(std::string& text);

} // namespace skein::source
