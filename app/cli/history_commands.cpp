#include "app/cli/command_line.h"
#include "app/cli/story_exchange.h"
#include "model/display/display_text.h"
#include "model/history/conflicts.h"
#include "model/history/moment.h"
#include "model/history/timeline.h"
#include "model/story/story_watch.h"
#include "storage/exchange/pieces.h"
#include "storage/json/json_writer.h"
#include "storage/wording.h"

namespace skein::cli {

namespace {

/// Prints what `describe(out, at)` appends for each position. It is called on every core.
Status printEach(size_t count, const std::function<void(std::string&, size_t)>& describe)
{
    const auto spell = [&](size_t begin, size_t end, std::string& out) {
        for (size_t at = begin; at < end; ++at)
            describe(out, at);
    };
    return writeInPieces(count, 2048, spell, CommandLine::print);
}

struct HistoryArguments {
    std::string store;
    std::string id;
};

void describeHistory(Command& command, HistoryArguments& arguments)
{
    command.required("STORE", arguments.store, "The store")
        .optional("ID", arguments.id, "Only the changes to this node or edge");
}

Status runHistory(CommandLine& commands, const HistoryArguments& arguments)
{
    SKEIN_LET(store, commands.open(arguments.store));
    store->keepSeen(SIZE_MAX);
    const SnapshotPtr graph = store->snapshot();
    TimelineFilter filter;
    if (!arguments.id.empty()) {
        const Uuid id = Uuid::forId(arguments.id);
        filter.elements = Selection::of({graph->find(Kind::Node, id), graph->find(Kind::Edge, id)});
        if (filter.elements.isEmpty())
            return Error{ErrorCode::NotFound,
                         QObject::tr("No node or edge has ever had the id %1.").arg(inQuotes(arguments.id)),
                         store->info().path};
    }
    const Timeline timeline = Timeline::of(graph, Timeline::Bursts::Apart);
    if (!timeline.gaps().isEmpty())
        CommandLine::tell(QObject::tr("Note: %1").arg(timeline.gaps()));

    const std::vector<Index> shown = timeline.matching(filter);
    const auto describe = [&, asJson = commands.wantsJson()](std::string& out, size_t at) {
        const Revision& revision = timeline.revisions()[shown[at]];
        if (!asJson) {
            for (const QString& cell :
                 {toQString(revision.stamp.toString()), displayAuthor(revision.author), timeline.summary(revision)})
                out.append(onOneLine(cell).toStdString()).append("\t");
            out.back() = '\n';
            return;
        }
        out += at == 0 ? R"({"revision":)" : R"(,{"revision":)";
        json::appendString(out, revision.stamp.toString());
        out += R"(,"time":")" + formatTimestamp(revision.stamp.time) + R"(","by":)";
        json::appendString(out, revision.author.text());
        out += R"(,"records":)" + std::to_string(revision.count) + '}';
    };
    SKEIN_TRY(CommandLine::print(commands.wantsJson() ? "[" : ""));
    SKEIN_TRY(printEach(shown.size(), describe));
    return CommandLine::print(commands.wantsJson() ? "]\n" : "");
}

struct DiffArguments {
    std::string store;
    std::string from;
    std::string to;
};

void describeDiff(Command& command, DiffArguments& arguments)
{
    command.required("STORE", arguments.store, "The store")
        .required("FROM", arguments.from, "A revision, a version's name or a time")
        .required("TO", arguments.to, "Another, or \"now\"");
}

void appendElement(std::string& out, const Snapshot& graph, ElementRef element)
{
    out.append(R"({"kind":")").append(kindName(element.kind)).append(R"(","id":)");
    json::appendId(out, graph, element);
    if (element.kind == Kind::Vector)
        json::appendString(out += R"(,"property":)", graph.version(element).type().text());
    out += '}';
}

Status runDiff(CommandLine& commands, const DiffArguments& arguments)
{
    SKEIN_LET(store, commands.open(arguments.store));
    store->keepSeen(SIZE_MAX);
    SKEIN_LET(before, graphAt(*store, arguments.from));
    SKEIN_LET(after, graphAt(*store, arguments.to));
    const Diff diff = Diff::between(before, after);
    for (const Mark mark : allMarks) {
        const std::string word = std::array{"added", "removed", "changed"}.at(size_t(mark) - 1);
        std::vector<ElementRef> marked;
        std::ranges::copy_if(diff.elements, std::back_inserter(marked),
                             [&](ElementRef element) { return diff.markOf(element) == mark; });
        if (commands.wantsJson())
            SKEIN_TRY(CommandLine::print((mark == allMarks.front() ? "{\"" : "],\"") + word + "\":["));
        SKEIN_TRY(printEach(marked.size(), [&](std::string& out, size_t at) {
            const ElementRef element = marked[at];
            const Snapshot& graph = diff.sideWith(element);
            if (commands.wantsJson())
                appendElement(out += at == 0 ? "" : ",", graph, element);
            else
                out.append(word + '\t').append(kindName(element.kind)) +=
                    (u'\t' + onOneLine(toQString(graph.id(element))) + u'\t' + displayName(graph, element) + u'\n')
                        .toStdString();
        }));
    }
    const auto story = holdsStory(*after) ? StoryDiff::of(std::make_shared<const Diff>(diff)) : nullptr;
    if (commands.wantsJson())
        return CommandLine::print(story ? R"(],"story":)" + compactText(storyDiffJson(*story)) + "}\n" : "]}\n");
    for (const StoryDiff::Item& item : story ? std::span(story->items) : std::span<const StoryDiff::Item>()) {
        if (item.cut != noIndex)
            CommandLine::tell(QObject::tr("%1 was cut off: %2.").arg(inQuotes(story->titleOf(item)), item.detail));
    }
    return {};
}

Status runConflicts(CommandLine& commands, const std::string& path)
{
    SKEIN_LET(store, commands.open(path));
    const Conflicts conflicts = Conflicts::of(store->snapshot());
    const Snapshot& graph = *conflicts.graph;
    const auto side = [](const Record& record) {
        return Json{{"revision", record.stamp().toString()}, {"by", record.origin.author.text()}};
    };
    Json list = Json::array();
    for (const Conflict& conflict : conflicts.all) {
        const Record lost = conflict.lostRecord(graph);
        const Record kept = conflict.keptRecord(graph);
        list.push_back({{"kind", kindName(conflict.element.kind)},
                        {"id", graph.id(conflict.element)},
                        {"lost", side(lost)},
                        {"kept", side(kept)}});
        if (!commands.wantsJson()) {
            SKEIN_TRY(
                CommandLine::printLine(QObject::tr("%1: the change by %2 lost to one by %3")
                                           .arg(displayName(graph, conflict.element), displayAuthor(lost.origin.author),
                                                displayAuthor(kept.origin.author))));
        }
    }
    return commands.wantsJson() ? CommandLine::printJson(list) : Status();
}

} // namespace

Result<SnapshotPtr> graphAt(const Store& store, const std::string& revision)
{
    const SnapshotPtr present = store.snapshot();
    SKEIN_LET(moment, revision.empty() ? Moment() : Moment::parse(*present, toQString(revision)));
    SnapshotPtr graph = moment.in(present);
    if (!moment.isWholeIn(*graph))
        CommandLine::tell(QObject::tr("Warning: this device lacks part of the version %1.").arg(moment.title));
    return graph;
}

void addHistoryCommands(CommandLine& commands)
{
    commands.add("history", "List the revisions, oldest first", describeHistory, runHistory);
    commands.add("diff", "List what differs between two revisions", describeDiff, runDiff);
    commands.add("conflicts", "List the edits that lost to concurrent ones", describeStore, runConflicts);
}

} // namespace skein::cli
