#pragma once

#include <string>
#include <string_view>

namespace skein {

/// Appends the text without case or accents, so that "Østersø" and "osterso" become the same. Any thread.
void appendFolded(std::string& out, std::string_view utf8);

inline std::string folded(std::string_view utf8)
{
    std::string out;
    appendFolded(out, utf8);
    return out;
}

} // namespace skein
