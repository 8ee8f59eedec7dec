#include "app/cli/command_line.h"

#include "model/display_text.h"
#include "model/layout/placement.h"
#include "model/search.h"
#include "storage/exchange/csv_reader.h"
#include "storage/json/json_writer.h"
#include "storage/wording.h"

#include <charconv>

namespace skein::cli {
namespace {

struct SearchArguments {
    std::string store;
    std::string text;
};

void describeSearch(Command& command, SearchArguments& arguments)
{
    command.required("STORE", arguments.store, "The store")
        .required("TEXT", arguments.text, "Words to find, whatever their case and accents");
}

Status runSearch(CommandLine& commands, const SearchArguments& arguments)
{
    SKEIN_LET(store, commands.open(arguments.store));
    const SnapshotPtr graph = store->snapshot();
    std::string out = commands.wantsJson() ? "[" : "";
    std::string scratch;
    for (const ElementRef element : search(*graph, toQString(arguments.text), SIZE_MAX).best) {
        if (commands.wantsJson()) {
            out.append(out.size() > 1 ? "," : "").append(R"({"kind":")").append(kindName(element.kind));
            out += R"(","id":)";
            json::appendString(out, graph->id(element));
            out += R"(,"name":)";
            json::appendString(out, element.kind == Kind::Node ? std::string(nodeName(*graph, element.index, scratch))
                                                               : displayName(*graph, element).toStdString());
            out += '}';
        } else {
            out.append(kindName(element.kind)).append("\t");
            out +=
                (onOneLine(toQString(graph->id(element))) + u'\t' + displayName(*graph, element)).toStdString() + '\n';
        }
    }
    return CommandLine::print(commands.wantsJson() ? out + "]\n" : out);
}

void describeLayout(Command& command, std::string& store)
{
    command.required("STORE", store, "The store");
}

void appendCoordinate(std::string& out, std::string_view before, float coordinate)
{
    std::array<char, 64> digits{};
    const char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), coordinate, std::chars_format::fixed).ptr;
    out.append(before).append(digits.data(), size_t(end - digits.data()));
}

Status runLayout(CommandLine& commands, const std::string& path)
{
    SKEIN_LET(store, commands.open(path));
    const SnapshotPtr graph = store->snapshot();
    SKEIN_LET(placement, layOut(*graph, {}, {.withCommunities = false}, commands.progress()));
    const bool asJson = commands.wantsJson();
    std::string out = asJson ? "[" : "id,x,y\n";
    graph->forEachLive(Kind::Node, [&](const Version& node) {
        const std::string id = graph->id({Kind::Node, node.element});
        if (asJson) {
            out += out.size() > 1 ? R"(,{"id":)" : R"({"id":)";
            json::appendString(out, id);
        } else {
            appendCsvCell(out, id);
        }
        appendCoordinate(out, asJson ? R"(,"x":)" : ",", placement[node.element].home.x);
        appendCoordinate(out, asJson ? R"(,"y":)" : ",", placement[node.element].home.y);
        out += asJson ? '}' : '\n';
    });
    return CommandLine::print(asJson ? out + "]\n" : out);
}

} // namespace

void addExploreCommands(CommandLine& commands)
{
    commands.add("search", "List the nodes and edges that hold some text, best first", describeSearch, runSearch);
    commands.add("layout", "Print the default layout as CSV", describeLayout, runLayout);
}

} // namespace skein::cli
