#pragma once

namespace skein::fuzz {

constexpr unsigned branchSlots = 1 << 17;
/// How often each branch was taken, by a hash of its two ends. All zero in a build without SKEIN_FUZZ_COVERAGE.
extern unsigned char branchCounts[branchSlots]; // NOLINT(modernize-avoid-c-arrays): no calls in the hook

/// Or took an old one a new number of times, by powers of two. `seen` has a byte for each slot, and is brought up to
/// date.
bool tookNewBranch(unsigned char* seen);

} // namespace skein::fuzz
