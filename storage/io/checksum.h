#pragma once

#include <cstdint>
#include <string_view>

namespace skein {

/// IEEE.
uint32_t crc32Of(std::string_view bytes);

} // namespace skein
