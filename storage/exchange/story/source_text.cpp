#include "storage/exchange/story/source_text.h"

#include <algorithm>

namespace skein::source {

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> wordsOf(std::string_view text)
{
    std::vector<std::string_view> words;
    for (size_t start = text.find_first_not_of(blanks); start != std::string_view::npos;) {
        const size_t end = text.find_first_of(blanks, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(blanks, end);
    }
    return words;
}

std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::string replaced(std::string_view text, std::string_view old, std::string_view replacement)
{
    std::string out;
    out.reserve(text.size());
    for (size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
        out.append(text.substr(0, at)).append(replacement);
        text.remove_prefix(at + old.size());
    }
    out += text;
    return out;
}

std::string asOneWord(std::string_view text)
{
    std::string word(text);
    std::replace_if(word.begin(), word.end(), [](char c) { return blanks.contains(c); }, '-');
    return word;
}

std::string asOneLine(std::string_view text)
{
    std::string line(text);
    std::replace_if(line.begin(), line.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return line;
}

std::string unifyLineEnds(std::string& text)
{
    if (!text.contains('\r'))
        return "\n";
    const auto feeds = size_t(std::count(text.begin(), text.end(), '\n'));
    const std::string_view lineEnd = feeds == 0 ? "\r" : "\r\n";
    std::string unified = replaced(text, lineEnd, "\n");
    if (text.size() - unified.size() != feeds)
        return "\n";
    text = std::move(unified);
    return std::string(lineEnd);
}

} // namespace skein::source
