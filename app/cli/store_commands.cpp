#include "app/cli/command_line.h"

#include "model/export/conversion.h"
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

constexpr const char* compressionHelp = "Of an mGraphDB store's strings; lz4 by default";

struct NewArguments {
    std::string store;
    std::string format;
    std::string version;
    std::string name;
    std::string compression;
};

void describeNew(Command& command, NewArguments& arguments)
{
    command.required("STORE", arguments.store, "Where to make it")
        .optional("--format", arguments.format, "The kind of store", formatNames())
        .optional("--compression", arguments.compression, compressionHelp, {"none", "lz4", "zstd"})
        .optional("--format-version", arguments.version, "2 suits graph-ted-db before 0.1.2; 4 by default", {"2", "4"})
        .optional("--name", arguments.name, "The graph's name; the folder's by default");
}

Status runNew(CommandLine& commands, const NewArguments& arguments)
{
    SKEIN_LET(store, commands.create(arguments.store, {.name = toQString(arguments.name),
                                                       .formatVersion = toQString(arguments.version).toInt(),
                                                       .format = toQString(arguments.format),
                                                       .compression = toQString(arguments.compression)}));
    return printInfo(commands, *store);
}

struct ConvertArguments {
    std::string store;
    std::string target;
    std::string format;
    std::string compression;
    std::string author;
    bool allowsLoss = false;
};

void describeConvert(Command& command, ConvertArguments& arguments)
{
    command.store(arguments.store)
        .required("NEW", arguments.target, "Where to make the new store")
        .required("--format", arguments.format, "Its kind", formatNames())
        .optional("--compression", arguments.compression, compressionHelp, {"none", "lz4", "zstd"})
        .flag("--allow-loss", arguments.allowsLoss, "Write it even if something is lost")
        .optional("--by", arguments.author, "The author's name");
}

Status runConvert(CommandLine& commands, const ConvertArguments& arguments)
{
    SKEIN_LET(store, commands.open(arguments.store));
    SKEIN_LET(conversion, Conversion::plan(*store, toQString(arguments.format)));
    Json result = {{"written", false}, {"losses", Json::array()}};
    for (const QString& loss : conversion.losses()) {
        result["losses"].push_back(loss.toStdString());
        if (!commands.wantsJson())
            SKEIN_TRY(CommandLine::printLine(QObject::tr("Lost: %1").arg(loss)));
    }
    if (!conversion.losses().isEmpty() && !arguments.allowsLoss) {
        SKEIN_TRY(commands.wantsJson() ? CommandLine::printJson(result) : Status());
        return Error{
            ErrorCode::Unsupported,
            QObject::tr("Nothing was written, because something would be lost. --allow-loss converts the rest."),
            store->info().path};
    }
    SKEIN_LET(copy, conversion.write(toQString(arguments.target), {.compression = toQString(arguments.compression)},
                                     Name(arguments.author), commands.progress()));
    CommandLine::tell(conversion.remark());
    result.update({{"written", true},
                   {"format", arguments.format},
                   {"nodes", copy->snapshot()->count(Kind::Node)},
                   {"edges", copy->snapshot()->count(Kind::Edge)}});
    return commands.wantsJson() ? CommandLine::printJson(result) : printInfo(commands, *copy);
}

Status runInfo(CommandLine& commands, const std::string& path)
{
    SKEIN_LET(store, commands.open(path));
    return printInfo(commands, *store);
}

} // namespace

std::vector<std::string> formatNames()
{
    std::vector<std::string> names;
    for (const StoreFormat& format : storeFormats())
        names.emplace_back(format.name);
    return names;
}

void addStoreCommands(CommandLine& commands)
{
    commands.add("new", "Make an empty store", describeNew, runNew);
    commands.add("info", "Count a store's nodes and edges, and say whether it is complete", describeStore, runInfo);
    commands.add("convert", "Copy the present graph into a new store of any format", describeConvert, runConvert);
}

} // namespace skein::cli
