#include "storage/io/checksum.h"

#include <libdeflate.h>

namespace skein {

uint32_t crc32Of(std::string_view bytes)
{
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

} // namespace skein
