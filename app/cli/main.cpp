#include "app/cli/command_line.h"
#include "app/cli/fgraph/program.h"
#include "app/cli/output.h"

int main(int argc, char** argv)
{
    skein::cli::prepareInputAndOutput();
    if (argc > 1 && std::string_view(argv[1]) == "fgraph")
        return skein::fgraph::runProgram(argc - 2, argv + 2);
    skein::cli::CommandLine commands;
    skein::cli::addStoreCommands(commands);
    skein::cli::addExchangeCommands(commands);
    skein::cli::addImportCommand(commands);
    skein::cli::addExploreCommands(commands);
    skein::cli::addHistoryCommands(commands);
    skein::cli::addExportCommands(commands);
    skein::cli::addHealthCommands(commands);
    skein::cli::addCheckStoryCommand(commands);
    skein::cli::addCrystalCommands(commands);
    const int status = commands.run(argc, argv);
    // Everything is on disk by now, and freeing a large graph block by block would only take time.
    std::fflush(nullptr);
    std::_Exit(status);
}
