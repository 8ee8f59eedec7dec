#include "storage/io/compression.h"

#include <zstd.h>

#include <memory>
#include <new>

namespace skein {

std::string compress(std::string_view bytes)
{
    // Most of a record is random ids, on which entropy coding gains little for its time.
    constexpr int fastLevel = -1;
    thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    const size_t bound = ZSTD_compressBound(bytes.size());
    const std::unique_ptr<char[]> frame(new char[bound]); // NOLINT(modernize-avoid-c-arrays): left uninitialised
    const size_t size = ZSTD_compressCCtx(context.get(), frame.get(), bound, bytes.data(), bytes.size(), fastLevel);
    if (ZSTD_isError(size))
        throw std::bad_alloc();
    return {frame.get(), size};
}

bool decompress(std::string_view frame, std::string& out)
{
    constexpr unsigned long long largest = 4ULL << 30;
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > largest)
        return false;
    thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    const size_t start = out.size();
    out.resize(start + size);
    return ZSTD_decompressDCtx(context.get(), out.data() + start, size, frame.data(), frame.size()) == size;
}

} // namespace skein
