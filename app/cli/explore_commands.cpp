#include "app/cli/command_line.h"

#include "model/analysis/measures.h"
#include "model/display/display_text.h"
#include "model/duplicates/suggestions.h"
#include "model/find/element_filter.h"
#include "model/find/search.h"
#include "model/find/traversal.h"
#include "model/layout/placement.h"
#include "storage/exchange/tables/csv_reader.h"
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

void appendCoordinate(std::string& out, std::string_view before, float coordinate)
{
    std::array<char, 64> digits{};
    const char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), coordinate, std::chars_format::fixed).ptr;
    out.append(before).append(digits.data(), size_t(end - digits.data()));
}

struct AnalyseArguments {
    std::string store;
    std::string measure;
};

void describeAnalyse(Command& command, AnalyseArguments& arguments)
{
    std::vector<std::string> names;
    for (const MeasureKind& kind : measureKinds())
        names.emplace_back(kind.name);
    command.store(arguments.store).required("MEASURE", arguments.measure, "What to work out", names);
}

Status runAnalyse(CommandLine& commands, const AnalyseArguments& arguments)
{
    const MeasureKind& kind = *std::find_if(measureKinds().begin(), measureKinds().end(),
                                            [&](const MeasureKind& one) { return one.name == arguments.measure; });
    SKEIN_LET(store, commands.open(arguments.store));
    const SnapshotPtr graph = store->snapshot();
    SKEIN_LET(measured, measure(*graph, kind.measure, commands.progress()));
    if (measured->sampledSources > 0)
        CommandLine::tell(QObject::tr("Estimated from the paths of %1.").arg(countedNodes(measured->sampledSources)));
    const bool isJson = commands.wantsJson();
    std::string text = isJson ? "{" : "id," + arguments.measure + '\n';
    graph->forEachLive(Kind::Node, [&, &measured = measured](const Version& node) {
        const std::string id = graph->id({Kind::Node, node.element});
        isJson ? json::appendString(text += text.size() > 1 ? "," : "", id) : appendCsvCell(text, id);
        json::appendValue(text += isJson ? ':' : ',', measured->valueOf(node.element, kind));
        text += isJson ? "" : "\n";
    });
    return CommandLine::print(text += isJson ? "}\n" : "");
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

Status runDuplicates(CommandLine& commands, const std::string& path)
{
    SKEIN_LET(store, commands.open(path));
    SKEIN_LET(found, Suggestions::of(store->snapshot(), commands.progress()));
    if (!commands.wantsJson())
        return found.writeTable(CommandLine::print);
    std::string out = "[";
    for (const Suggestion& pair : found.pairs) {
        const ElementRef first{Kind::Node, pair.first};
        const ElementRef second{Kind::Node, pair.second};
        json::appendString(out += out.size() > 1 ? R"(,{"first":)" : R"({"first":)", found.graph->id(first));
        json::appendString(out += R"(,"second":)", found.graph->id(second));
        json::appendString(out += R"(,"reasons":)", found.reasonsFor(pair).toStdString());
        out += '}';
    }
    return CommandLine::print(out + "]\n");
}

struct PathArguments {
    std::string store;
    std::string from;
    std::string to;
};

void describePath(Command& command, PathArguments& arguments)
{
    command.required("STORE", arguments.store, "The store")
        .required("FROM", arguments.from, "A node's id or name")
        .required("TO", arguments.to, "Another");
}

Status runPath(CommandLine& commands, const PathArguments& arguments)
{
    constexpr size_t mostPaths = 100'000;
    SKEIN_LET(store, commands.open(arguments.store));
    const SnapshotPtr graph = store->snapshot();
    SKEIN_LET(from, nodeCalled(*graph, toQString(arguments.from)));
    SKEIN_LET(to, nodeCalled(*graph, toQString(arguments.to)));
    SKEIN_LET(paths, shortestPaths(*graph, from, to, {}, mostPaths));
    if (paths.isCapped)
        CommandLine::tell(QObject::tr("There are more shortest paths than these %1.").arg(groupedNumber(mostPaths)));
    std::string out;
    for (const std::vector<Index>& path : paths.found) {
        if (!commands.wantsJson()) {
            out += displayPath(*graph, path).toStdString() + '\n';
            continue;
        }
        out += out.empty() ? "[" : ",[";
        for (const Index node : path)
            json::appendString(out += node == from ? "" : ",", graph->id({Kind::Node, node}));
        out += ']';
    }
    if (commands.wantsJson())
        return CommandLine::print(std::string(R"({"capped":)") + (paths.isCapped ? "true" : "false") + R"(,"paths":[)" +
                                  out + "]}\n");
    return out.empty() ? CommandLine::printLine(QObject::tr("No path joins them.")) : CommandLine::print(out);
}

} // namespace

void addExploreCommands(CommandLine& commands)
{
    commands.add("path", "List every shortest path between two nodes, whatever the edges' direction", describePath,
                 runPath);
    commands.add("search", "List the nodes and edges that hold some text, best first", describeSearch, runSearch);
    commands.add("analyse", "Print a measure of every node as CSV", describeAnalyse, runAnalyse);
    commands.add("duplicates", "List pairs of nodes that may be the same, likeliest first", describeStore,
                 runDuplicates);
    commands.add("layout", "Print the default layout as CSV", describeStore, runLayout);
}

} // namespace skein::cli
