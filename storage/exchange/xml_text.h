#pragma once

#include <string>
#include <string_view>

namespace skein {

/// Appends UTF-8 text so that it reads back the same from an element or a double-quoted attribute.
/// Characters that XML forbids become U+FFFD, and the result is then false.
bool appendXmlText(std::string& out, std::string_view text);

} // namespace skein
