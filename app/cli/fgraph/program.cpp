#include "app/cli/fgraph/program.h"

#include "app/cli/fgraph/invocation.h"

#include <iomanip>
#include <iostream>

namespace skein::fgraph {
namespace {

constexpr std::string_view commonSyntax = "--db=PATH --json --query-budget=N";
constexpr std::string_view inputHelp = "INPUT is inline JSON, @file, or - for standard input.\n";

std::string usageLine(const Command* command)
{
    if (!command)
        return "Usage: skein-cli fgraph " + std::string(commonSyntax) + " COMMAND ...\n";
    return "Usage: skein-cli fgraph " + std::string(command->name) + ' ' + command->syntax + '\n';
}

void printOverview(const std::vector<Command>& commands)
{
    std::cout << usageLine(nullptr) << "\nfgraph's command line, for a temporal fact store in one SQLite file.\n\n";
    for (const Command& command : commands)
        std::cout << "  " << std::left << std::setw(15) << command.name << command.summary << '\n';
    std::cout << "\nEach command explains itself with --help.\n";
}

} // namespace

int runProgram(int count, char** words)
{
    std::ios::sync_with_stdio(false);
    std::vector<Command> commands = writingCommands();
    std::ranges::move(readingCommands(), std::back_inserter(commands));
    const Command* chosen = nullptr;
    try {
        Invocation call;
        const std::span<char*> rest = call.parse(commonSyntax, {words, size_t(count)}, true);
        if (call.has("--help") || count == 0) {
            printOverview(commands);
            return count == 0 ? 2 : 0;
        }
        const auto named = std::ranges::find(commands, rest.empty() ? "" : std::string_view(rest[0]), &Command::name);
        if (named == commands.end())
            throw UsageError(rest.empty() ? "The command is missing."
                                          : "There is no command " + Json(rest[0]).brief() + '.');
        chosen = &*named;
        call.parse(chosen->syntax, rest.subspan(1), false);
        if (call.has("--help"))
            std::cout << usageLine(chosen) << '\n'
                      << chosen->summary << '\n'
                      << (usageLine(chosen).contains("INPUT") ? inputHelp : "");
        else
            chosen->run(call);
        return 0;
    } catch (const UsageError& error) {
        std::cerr << usageLine(chosen) << "Error: " << error.what() << '\n';
        return 2;
    } catch (const Failure& failure) {
        std::cerr << failure.name() << ": " << failure.what() << '\n';
        return 1;
    }
}

} // namespace skein::fgraph
