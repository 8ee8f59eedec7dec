#include "app/cli/command_line.h"

#include "storage/exchange/element_lines.h"
#include "storage/exchange/text_file.h"
#include "storage/wording.h"

namespace skein::cli {
namespace {

struct DumpArguments {
    std::string store;
    std::string revision;
    bool everything = false;
};

void describeDump(Command& command, DumpArguments& arguments)
{
    command.required("STORE", arguments.store, "The store")
        .optional("--at", arguments.revision, "A revision, a version's name or a time")
        .flag("--everything", arguments.everything, "Also the store's own properties and its saved views");
}

Status runDump(CommandLine& commands, const DumpArguments& arguments)
{
    SKEIN_LET(store, commands.open(arguments.store));
    SKEIN_LET(graph, graphAt(*store, arguments.revision));
    const auto kinds = arguments.everything ? std::span<const Kind>(allKinds) : std::span<const Kind>(graphKinds);
    if (!commands.wantsJson())
        return writeElementLines(*graph, kinds, CommandLine::print);
    bool isFirst = true;
    SKEIN_TRY(writeElementLines(*graph, kinds, [&](std::string_view lines) {
        std::string items =
            (std::exchange(isFirst, false) ? '[' : ',') + std::string(lines.substr(0, lines.size() - 1));
        std::replace(items.begin(), items.end(), '\n', ',');
        return CommandLine::print(items);
    }));
    return CommandLine::print(isFirst ? "[]\n" : "]\n");
}

struct ApplyArguments {
    std::string store;
    std::string file = "-";
    std::string author;
};

void describeApply(Command& command, ApplyArguments& arguments)
{
    command.required("STORE", arguments.store, "The store")
        .optional("FILE", arguments.file, "Lines as dump prints them; standard input by default")
        .optional("--by", arguments.author, "The author's name");
}

Status runApply(CommandLine& commands, const ApplyArguments& arguments)
{
    const QString source = arguments.file == "-" ? QObject::tr("standard input") : toQString(arguments.file);
    SKEIN_LET(store, commands.open(arguments.store));
    SKEIN_LET(text, readTextFile(toQString(arguments.file)));
    SKEIN_LET(lines, parseElementLines(std::move(text), source));
    const auto commit = commands.write(
        *store, QObject::tr("Changes from the command line"),
        [&](const Snapshot&) -> Result<ChangeSet> { return std::move(lines.changes); }, arguments.author);
    if (!commit) {
        Error error = commit.error();
        if (error.path.isEmpty()) {
            error.path = source;
            error.line = error.line > 0 ? lines.lineOfChange.at(size_t(error.line - 1)) : 0;
        }
        return error;
    }
    const size_t written = commit->written.changes().size();
    if (commands.wantsJson())
        return CommandLine::printJson(
            {{"records", written}, {"revision", written ? Json(commit->stamp.toString()) : Json()}});
    return CommandLine::printLine(
        written == 0 ? QObject::tr("Nothing changed.")
                     : counted(written, QObject::tr("Saved %1 change."), QObject::tr("Saved %1 changes.")));
}

} // namespace

void addExchangeCommands(CommandLine& commands)
{
    commands.add("dump", "Print every node, edge and vector as a line of JSON", describeDump, runDump);
    commands.add("apply", "Commit such lines as one transaction", describeApply, runApply);
}

} // namespace skein::cli
