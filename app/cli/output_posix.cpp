#include "app/cli/output.h"

#include <csignal>

namespace skein::cli {

void prepareInputAndOutput()
{
    // A limit on file size then fails the write, like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace skein::cli
