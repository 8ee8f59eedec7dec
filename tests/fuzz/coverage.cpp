#include "coverage.h"

#include <bit>
#include <cstddef>

namespace skein::fuzz {

unsigned char branchCounts[branchSlots]; // NOLINT(modernize-avoid-c-arrays): no calls in the hook

bool tookNewBranch(unsigned char* seen)
{
    bool isNew = false;
    for (size_t slot = 0; slot < branchSlots; ++slot) {
        const unsigned count = branchCounts[slot];
        const unsigned bucket = std::bit_floor(count);
        isNew |= (bucket & ~seen[slot]) != 0;
        seen[slot] = static_cast<unsigned char>(seen[slot] | bucket);
    }
    return isNew;
}

} // namespace skein::fuzz

/// The compiler calls this in every basic block of code built with -fsanitize-coverage=trace-pc.
extern "C" void __sanitizer_cov_trace_pc() // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)
{
    static thread_local size_t previous = 0;
    const size_t here = (reinterpret_cast<size_t>(__builtin_return_address(0)) * 0x9e3779b97f4a7c15) >> 32;
    unsigned char& count = skein::fuzz::branchCounts[(here ^ previous) % skein::fuzz::branchSlots];
    if (count < 255)
        ++count;
    previous = here >> 1;
}
