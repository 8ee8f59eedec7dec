// Starts as skein-cli does, then prints its argument and its input.

#include "app/cli/output.h"

#include <cstdio>

int main(int, char** argv)
{
    skein::cli::prepareInputAndOutput();
    std::fputs(argv[1], stdout);
    for (int byte = std::getchar(); byte != EOF; byte = std::getchar())
        std::putchar(byte);
}
