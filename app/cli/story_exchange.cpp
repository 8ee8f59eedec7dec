#include "app/cli/story_exchange.h"

#include "model/history/diff.h"
#include "model/story/files/story_import.h"
#include "model/story/linking.h"
#include "storage/exchange/story/story_files.h"
#include "storage/graph/graph_builder.h"
#include "storage/wording.h"

#include <QDir>

namespace skein::cli {

namespace {

Result<const StorySource*> chooseStory(const std::vector<StorySource>& stories, const QString& wanted,
                                       const Snapshot* stored)
{

    const QString storedIfid = stored ? ifidOf(StoryFacts::of(*stored).value_or(StoryFacts())) : QString();
    std::vector<const StorySource*> fitting;
    QStringList titles;
    for (const StorySource& story : stories) {
        titles << QStringLiteral("%1 %2").arg(QString::number(titles.size() + 1), inQuotes(story.facts.title));
        if (wanted.isEmpty() ? stories.size() == 1 || (!storedIfid.isEmpty() && ifidOf(story.facts) == storedIfid)
                             : wanted == toQString(story.facts.title) || wanted == QString::number(titles.size()))
            fitting.push_back(&story);
    }
    if (fitting.size() == 1)
        return fitting[0];
    return Error{
        ErrorCode::BadInput,
        QObject::tr("A store holds one story. Choose with --story, by number or title: %1.").arg(titles.join(u", ")),
        stories[0].name};
}

Json storyImportJson(const StoryImportReport& report, const Snapshot& before, const ChangeSet& changes)
{
    Tally edges;
    for (const Change& change : changes.changes()) {
        if (change.kind == Kind::Edge)
            ++edges(change.deleted                                      ? Mark::Removed
                    : before.isLive(before.find(Kind::Edge, change.id)) ? Mark::Changed
                                                                        : Mark::Added,
                    Kind::Edge);
    }
    Json json = {{"rows", report.passages},
                 {"nodes_added", report.added},
                 {"nodes_changed", report.changed + report.moved},
                 {"nodes_removed", report.removed},
                 {"edges_added", edges(Mark::Added, Kind::Edge)},
                 {"edges_changed", edges(Mark::Changed, Kind::Edge)},
                 {"edges_removed", edges(Mark::Removed, Kind::Edge)},
                 {"renamed", report.renamed},
                 {"moved", report.moved},
                 {"kept", report.kept}};
    for (const char* list : {"rejected", "clashes", "warnings"})
        json[list] = Json::array();
    for (const StoryClash& clash : report.clashes)
        json["clashes"].push_back({{"id", clash.passage.toString()},
                                   {"passage", clash.name.toStdString()},
                                   {"reason", clash.what.toStdString()}});
    for (const QString& warning : report.warnings)
        json["warnings"].push_back(warning.toStdString());
    return json;
}

Status tellOfStoryImport(const StoryImportReport& report, bool isDryRun, bool keepsBoth)
{
    for (const QString& warning : report.warnings)
        CommandLine::tell(QObject::tr("Warning: %1").arg(warning));
    for (const auto& [time, title] : report.bases) {
        if (time == report.base)
            CommandLine::tell(QObject::tr("Compared with %1.").arg(title));
    }
    for (const StoryClash& clash : report.clashes) {
        const QString outcome = !keepsBoth         ? QString()
                                : clash.isDeletion ? QObject::tr(" It is kept.")
                                                   : QObject::tr(" Its text shows both, between ▼▼▼ and ▲▲▲.");
        CommandLine::tell(QObject::tr("Clash in %1: %2.").arg(inQuotes(clash.name), clash.what) + outcome);
    }
    return CommandLine::printLine(
        (isDryRun ? QObject::tr("Nothing was written. Without --dry-run: %1.") : QObject::tr("%1."))
            .arg(report.summary()));
}

} // namespace

void StoryImportArguments::describe(Command& command)
{
    command.optional("--story", story, "The one story of a Twine archive to import, by number or title")
        .optional("--on-clash", onClash, "Whose change counts where both changed a passage; both by default",
                  {"both", "store", "file"})
        .flag("--replace", replaces, "Make the passages as the files have them, instead of merging");
}

Result<Store*> ImportTarget::open(CommandLine& commands) const
{
    if (isMissing())
        return isDryRun ? nullptr : commands.create(store, {});
    return isDryRun ? commands.openQuietly(store) : commands.open(store);
}

bool ImportTarget::isMissing() const
{
    const QString path = toQString(store);
    return !QFileInfo::exists(path) ||
           (QFileInfo(path).isDir() && QDir(path).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
}

bool namesStory(const QStringList& paths)
{
    return std::any_of(paths.begin(), paths.end(),
                       [](const QString& path) { return isStoryFile(path) || QFileInfo(path).isDir(); });
}

Status importStory(CommandLine& commands, const QStringList& paths, const StoryImportArguments& arguments,
                   const ImportTarget& target)
{
    SKEIN_LET(stories, readStoryFiles(paths, commands.progress()));
    // No store is made before it is known which story goes into it.
    if (target.isMissing())
        SKEIN_TRY(chooseStory(stories, toQString(arguments.story), nullptr));
    SKEIN_LET(store, target.open(commands));
    const SnapshotPtr before = store ? store->snapshot() : GraphBuilder().snapshot();
    SKEIN_LET(story, chooseStory(stories, toQString(arguments.story), before.get()));

    const StoryChoices choices{.replaces = arguments.replaces,
                               .isSameStory = target.updates,
                               .onClash = arguments.onClash == "store"  ? ClashChoice::Store
                                          : arguments.onClash == "file" ? ClashChoice::File
                                                                        : ClashChoice::Both};
    StoryImportReport report;
    const QString appData = store ? store->info().appDataPath : QString();
    const Edit edit = [&, story = story](const Snapshot& graph) -> Result<ChangeSet> {
        auto plan = StoryImport::of(graph, *story, appData, choices);
        if (!plan) {
            Error error = plan.error();
            error.message += error.code == ErrorCode::AlreadyExists
                                 ? QObject::tr(" Import it into a new store, or say --update if it is the same story.")
                                 : QObject::tr(" Import it into a new store.");
            return error;
        }
        report = std::move(plan->report);
        return std::move(plan->changes);
    };
    Commit commit{before, before, {}, {}};
    if (target.isDryRun) {
        SKEIN_LET(changes, withLinkEdges(edit)(*before));
        SKEIN_TRY(changes.resolveAgainst(*before));
        commit.written = std::move(changes);
    } else {
        SKEIN_LET(written, commands.write(*store, QObject::tr("Import"), edit, target.author));
        commit = std::move(written);
    }
    if (commands.wantsJson())
        return CommandLine::printJson(storyImportJson(report, *commit.before, commit.written));
    return tellOfStoryImport(report, target.isDryRun, choices.onClash == ClashChoice::Both);
}

Status exportStory(CommandLine& commands, const Store& store, const SnapshotPtr& graph, const Redaction& redaction,
                   const StoryFormat& format, const QString& path, bool allowsConflicts)
{
    const QStringList unsettled = unsettledIn(graph);
    for (const QString& line : unsettled)
        CommandLine::tell(line);
    if (!unsettled.isEmpty() && !allowsConflicts)
        return Error{
            ErrorCode::Contested,
            QObject::tr("Nothing was written, since conflicts remain. Settle them, or say --allow-conflicts.")};
    SKEIN_LET(story, StoryExport::of(*graph, redaction, format, store.info(), path));
    SKEIN_TRY(story.save(commands.progress()));
    Json json = {{"format", format.id}, {"nodes", story.passageCount()}, {"edges", story.linkCount()}};
    for (const char* list : {"files", "withheld", "warnings"})
        json[list] = Json::array();
    for (const QString& file : story.paths())
        json["files"].push_back(file.toStdString());
    for (const Name field : redaction.privateFields())
        json["withheld"].push_back(field.text());
    for (const QString& warning : story.warnings()) {
        json["warnings"].push_back(warning.toStdString());
        CommandLine::tell(QObject::tr("Warning: %1").arg(warning));
    }
    return commands.wantsJson()
               ? CommandLine::printJson(json)
               : CommandLine::printLine(QObject::tr("Exported %1.").arg(countedPassages(story.passageCount())));
}

Json storyDiffJson(const StoryDiff& diff)
{
    using enum StoryDiff::Topic;
    Json json;
    const auto nameOf = [&](Index node) { return diff.before->passageAt(node)->name; };
    for (const auto& [topic, key] : {std::pair(CutOff, "cut_off"),
                                     {Broken, "broken"},
                                     {Changed, "changed"},
                                     {Added, "added"},
                                     {Removed, "removed"},
                                     {Reconnected, "reconnected"},
                                     {Moved, "moved"}}) {
        Json& list = json[key] = Json::array();
        for (const StoryDiff::Item& item : diff.items) {
            if (item.topic != topic || !item.element)
                continue;
            Json entry = {{"passage", diff.titleOf(item).toStdString()}, {"detail", item.detail.toStdString()}};
            if (item.cut != noIndex) {
                entry["links"] = Json::array();
                for (const Index source : diff.cuts[item.cut].sources)
                    entry["links"].push_back({{"from", nameOf(source)}, {"to", nameOf(diff.cuts[item.cut].target)}});
            }
            list.push_back(std::move(entry));
        }
    }
    return json;
}

} // namespace skein::cli
