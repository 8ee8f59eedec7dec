#include "app/cli/command_line.h"

#include "storage/wording.h"

namespace skein::cli {
namespace {

Status printInfo(const CommandLine& commands, const Store& store)
{
    const StoreInfo info = store.info();
    const SnapshotPtr graph = store.snapshot();
    const std::vector<Notice> notices = store.notices();
    if (!commands.wantsJson()) {
        return CommandLine::printLine(
            QObject::tr("%1: %2, %3 (%4, version %5, %6)")
                .arg(info.name, countedNodes(graph->count(Kind::Node)), countedEdges(graph->count(Kind::Edge)),
                     info.format, QString::number(info.formatVersion),
                     isComplete(notices) ? QObject::tr("complete") : QObject::tr("incomplete")));
    }
    Json warnings = Json::array();
    for (const Notice& notice : notices) {
        warnings.push_back({{"code", notice.codeName().toStdString()},
                            {"path", notice.path.toStdString()},
                            {"line", notice.line},
                            {"message", notice.message.toStdString()}});
    }
    return CommandLine::printJson({{"format", info.format.toStdString()},
                                   {"format_version", info.formatVersion},
                                   {"name", info.name.toStdString()},
                                   {"path", info.path.toStdString()},
                                   {"nodes", graph->count(Kind::Node)},
                                   {"edges", graph->count(Kind::Edge)},
                                   {"complete", isComplete(notices)},
                                   {"warnings", warnings}});
}

struct NewArguments {
    std::string store;
    std::string format;
    std::string version;
    std::string name;
};

void describeNew(Command& command, NewArguments& arguments)
{
    command.required("STORE", arguments.store, "Where to make it")
        .optional("--format", arguments.format, "The kind of store", {"folder", "fgraph"})
        .optional("--format-version", arguments.version, "2 suits graph-ted-db before 0.1.2; 4 by default", {"2", "4"})
        .optional("--name", arguments.name, "The graph's name; the folder's by default");
}

Status runNew(CommandLine& commands, const NewArguments& arguments)
{
    SKEIN_LET(store, commands.create(arguments.store, {.name = toQString(arguments.name),
                                                       .formatVersion = toQString(arguments.version).toInt(),
                                                       .format = toQString(arguments.format)}));
    return printInfo(commands, *store);
}

void describeInfo(Command& command, std::string& store)
{
    command.required("STORE", store, "A store, or any file inside one");
}

Status runInfo(CommandLine& commands, const std::string& path)
{
    SKEIN_LET(store, commands.open(path));
    return printInfo(commands, *store);
}

} // namespace

void addStoreCommands(CommandLine& commands)
{
    commands.add("new", "Make an empty store", describeNew, runNew);
    commands.add("info", "Count a store's nodes and edges, and say whether it is complete", describeInfo, runInfo);
}

} // namespace skein::cli
