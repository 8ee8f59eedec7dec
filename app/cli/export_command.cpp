#include "app/cli/command_line.h"
#include "app/cli/story_exchange.h"
#include "model/export/exporting.h"
#include "model/find/element_filter.h"
#include "model/layout/layout_keeper.h"
#include "storage/wording.h"
#include <QFileInfo>

namespace skein::cli {

namespace {

/// The arguments that choose what leaves the store.
struct ExcerptArguments {
    std::string store;
    std::string target;
    std::string format;
    std::string revision;
    std::vector<std::string> nodes;
    bool withNeighbours = false;
    std::vector<std::string> included;
    bool withSources = false;
    bool previews = false;
    bool allowsConflicts = false;
};

void describeExcerpt(Command& command, ExcerptArguments& arguments)
{
    command.optional("--at", arguments.revision, "A revision, a version's name or a time")
        .repeated("--node", arguments.nodes, "Only this node, by id or name, and the edges among those given")
        .flag("--neighbours", arguments.withNeighbours, "Also the neighbours of those nodes")
        .repeated("--include", arguments.included, "A private field to include this time");
}

Result<Excerpt> excerptOf(CommandLine& commands, const Store& store, const ExcerptArguments& arguments,
                          bool withPositions)
{
    SKEIN_LET(graph, graphAt(store, arguments.revision));
    const SnapshotPtr present = store.snapshot();
    std::vector<Name> included;
    for (const std::string& field : arguments.included) {
        if (!isPrivateField(*present, included.emplace_back(field)))
            return Error{ErrorCode::BadInput, QObject::tr("The field %1 is not marked private.").arg(inQuotes(field))};
    }
    Excerpt excerpt{graph, Redaction(*present, included, arguments.withSources)};
    std::vector<Index> nodes;
    for (const std::string& name : arguments.nodes) {
        SKEIN_LET(node, nodeCalled(*graph, toQString(name)));
        nodes.push_back(node);
    }
    if (arguments.withNeighbours && nodes.empty())
        return Error{ErrorCode::BadInput, QObject::tr("--neighbours needs at least one --node.")};
    if (!nodes.empty())
        excerpt.part = arguments.withNeighbours ? Selection(nodes, {}).withNeighbours(*graph) : Selection(nodes, {});
    if (withPositions && !LayoutKeeper::isTooLargeUnasked(*present)) {
        QString problem;
        SKEIN_LET(placement, placementFor(store, *present, problem, commands.progress().part(0, 0.1)));
        excerpt.placement = std::make_shared<const Placement>(std::move(placement));
        if (!problem.isEmpty())
            CommandLine::tell(QObject::tr("Warning: %1").arg(problem));
    }
    return excerpt;
}

Json fieldNames(const std::vector<Name>& fields)
{
    Json names = Json::array();
    for (const Name field : fields)
        names.push_back(field.text());
    return names;
}

QString listedFields(const std::vector<Name>& fields)
{
    QStringList names;
    for (const Name field : fields)
        names << inQuotes(field.text());
    return names.isEmpty() ? QObject::tr("none") : names.join(u", ");
}

void describeExport(Command& command, ExcerptArguments& arguments)
{
    std::vector<std::string> formats;
    for (const ExportFormat& format : ExportFormat::all())
        formats.emplace_back(format.id);
    for (const StoryFormat& format : StoryFormat::all())
        formats.emplace_back(format.id);
    command.required("STORE", arguments.store, "The store")
        .required("FILE", arguments.target, "The file to write; its extension chooses the format")
        .optional("--format", arguments.format, "The format, whatever the extension", formats)
        .flag("--sources", arguments.withSources, "Include the file, row and time that each element was imported from")
        .flag("--allow-conflicts", arguments.allowsConflicts, "Write a story although conflicts remain in it");
    describeExcerpt(command, arguments);
}

Status runExport(CommandLine& commands, const ExcerptArguments& arguments)
{
    const QString path = toQString(arguments.target);
    const bool isFolder = arguments.format.empty() && (path.endsWith(u'/') || QFileInfo(path).isDir());
    if (const StoryFormat* story = StoryFormat::of(path, isFolder ? "yarn-project" : arguments.format)) {
        if (!arguments.nodes.empty())
            return Error{ErrorCode::BadInput,
                         QObject::tr("A story’s export holds every passage, so leave out --node.")};
        SKEIN_LET(store, commands.open(arguments.store));
        SKEIN_LET(excerpt, excerptOf(commands, *store, arguments, false));
        return exportStory(commands, *store, excerpt.graph, excerpt.redaction, *story, path, arguments.allowsConflicts);
    }
    SKEIN_LET(format, ExportFormat::of(path, arguments.format));
    SKEIN_LET(store, commands.open(arguments.store));
    SKEIN_LET(excerpt, excerptOf(commands, *store, arguments, format->positions != ExportFormat::Positions::None));
    SKEIN_LET(report, exportGraph(excerpt, *format, store->info(), path, commands.progress()));
    const std::vector<Name>& withheld = excerpt.redaction.privateFields();
    Json warnings = Json::array();
    for (const QString& warning : report.warnings) {
        warnings.push_back(warning.toStdString());
        CommandLine::tell(QObject::tr("Warning: %1").arg(warning));
    }
    if (commands.wantsJson())
        return CommandLine::printJson({{"format", format->id},
                                       {"nodes", report.nodes},
                                       {"edges", report.edges},
                                       {"withheld", fieldNames(withheld)},
                                       {"warnings", warnings}});
    if (!withheld.empty())
        CommandLine::tell(QObject::tr("Private fields left out: %1.").arg(listedFields(withheld)));
    return CommandLine::printLine(
        QObject::tr("Exported %1 and %2.").arg(countedNodes(report.nodes), countedEdges(report.edges)));
}

void describeShare(Command& command, ExcerptArguments& arguments)
{
    command.required("STORE", arguments.store, "The store")
        .required("NEW", arguments.target, "Where the copy goes")
        .optional("--format", arguments.format, "The copy's format, as for new; folder by default", formatNames())
        .flag("--preview", arguments.previews, "Say what the copy would hold, and write nothing");
    describeExcerpt(command, arguments);
}

Status runShare(CommandLine& commands, const ExcerptArguments& arguments)
{
    SKEIN_LET(store, commands.open(arguments.store));
    SKEIN_LET(excerpt, excerptOf(commands, *store, arguments, !arguments.previews));
    excerpt.isClean = true;
    SKEIN_LET(graph, outgoingGraph(excerpt, commands.progress().part(0.1, 0.3)));
    if (!arguments.previews)
        SKEIN_TRY(saveCleanCopy(*graph, toQString(arguments.target), {.format = toQString(arguments.format)},
                                commands.progress().part(0.3, 1)));
    std::vector<Name> fields;
    for (const FieldUse& use : fieldsIn(*graph))
        fields.push_back(use.field);
    const std::vector<Name>& withheld = excerpt.redaction.privateFields();
    const size_t nodes = graph->count(Kind::Node);
    const size_t edges = graph->count(Kind::Edge);
    if (commands.wantsJson())
        return CommandLine::printJson(
            {{"nodes", nodes}, {"edges", edges}, {"fields", fieldNames(fields)}, {"withheld", fieldNames(withheld)}});
    return CommandLine::printLine(
        (arguments.previews ? QObject::tr("The copy would hold %1 and %2. Fields: %3. Private fields left out: %4.")
                            : QObject::tr("The copy holds %1 and %2. Fields: %3. Private fields left out: %4."))
            .arg(countedNodes(nodes), countedEdges(edges), listedFields(fields), listedFields(withheld)));
}

struct PrivateArguments {
    std::string store;
    std::vector<std::string> added;
    std::vector<std::string> removed;
    std::string author;
};

void describePrivate(Command& command, PrivateArguments& arguments)
{
    command.required("STORE", arguments.store, "The store")
        .repeated("--add", arguments.added, "A field to keep out of exports, pictures and reports")
        .repeated("--remove", arguments.removed, "A field to make ordinary again")
        .optional("--by", arguments.author, "The author's name");
}

Status runPrivate(CommandLine& commands, const PrivateArguments& arguments)
{
    SKEIN_LET(store, commands.open(arguments.store));
    const auto edit = [&](const Snapshot& graph) -> Result<ChangeSet> {
        const std::vector<FieldUse> known = fieldsIn(graph);
        ChangeSet changes;
        for (const std::string& field : arguments.added) {
            markPrivate(changes, Name(field), true);
            if (std::none_of(known.begin(), known.end(),
                             [&](const FieldUse& use) { return use.field.text() == field; }))
                CommandLine::tell(
                    QObject::tr("Warning: nothing has a field %1 yet. Check its spelling and letter case.")
                        .arg(inQuotes(field)));
        }
        for (const std::string& field : arguments.removed)
            markPrivate(changes, Name(field), false);
        return changes;
    };
    if (!arguments.added.empty() || !arguments.removed.empty())
        SKEIN_TRY(commands.write(*store, QObject::tr("Change the private fields"), edit, arguments.author));
    const std::vector<Name> fields = privateFieldsOf(*store->snapshot());
    if (commands.wantsJson())
        return CommandLine::printJson(fieldNames(fields));
    for (const Name field : fields)
        SKEIN_TRY(CommandLine::printLine(toQString(field.text())));
    return {};
}

} // namespace

void addExportCommands(CommandLine& commands)
{
    commands.add("export", "Write the graph, or part of it, as a table, a graph file or a story", describeExport,
                 runExport);
    commands.add("share", "Write a copy without history, authors, sources or private fields", describeShare, runShare);
    commands.add("private", "List or change the fields that exports leave out", describePrivate, runPrivate);
}

} // namespace skein::cli
