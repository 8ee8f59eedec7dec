#include "app/cli/output.h"

#include <cstdio>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace skein::cli {

void prepareInputAndOutput()
{
    // In text mode line ends are rewritten, and Ctrl+Z ends the input.
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}

} // namespace skein::cli
