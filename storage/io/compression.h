#pragma once

#include <string>
#include <string_view>

namespace skein {

/// One Zstandard frame, tuned for speed.
std::string compress(std::string_view bytes);
/// Appends to `out`. False if the frame is damaged or unreasonably large.
[[nodiscard]] bool decompress(std::string_view frame, std::string& out);

} // namespace skein
