#pragma once

namespace skein::cli {

/// Makes what is read and written the same on every system: bytes pass as they are, and a write that cannot be
/// made fails instead of ending the process.
void prepareInputAndOutput();

} // namespace skein::cli
