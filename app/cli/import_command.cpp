#include "app/cli/command_line.h"

#include "app/cli/story_exchange.h"
#include "model/import/importing.h"
#include "storage/exchange/tables/mapping_file.h"
#include "storage/exchange/text_file.h"
#include "storage/graph/graph_builder.h"
#include "storage/wording.h"

namespace skein::cli {
namespace {

struct ImportArguments {
    std::vector<std::string> files;
    std::string store;
    std::string from;
    std::string to;
    std::string header;
    std::string sheet;
    std::string encoding;
    std::string dates;
    std::string decimal;
    std::string mapping;
    std::string savedMapping;
    std::string rejected;
    std::string author;
    bool updates = false;
    bool addsOnlyNew = false;
    bool joinsIds = false;
    bool isDryRun = false;
    StoryImportArguments story;
};

void describeImport(Command& command, ImportArguments& arguments)
{
    command
        .required("FILE", arguments.files,
                  "Tables (CSV, TSV, xlsx) and graph files, or one story: Twee, Twine HTML, Yarn, or their folder")
        .required("--into", arguments.store, "The store; a new folder if it is missing")
        .optional("--from", arguments.from, "The column, by name or number, that edges start from")
        .optional("--to", arguments.to, "The column that they lead to")
        .optional("--header", arguments.header, "Whether the first row names the columns", {"yes", "no"})
        .optional("--sheet", arguments.sheet, "The one sheet of a workbook to import")
        .optional("--encoding", arguments.encoding, "For text that is not Unicode, such as windows-1252")
        .optional("--dates", arguments.dates, "How to read 01/02/2024 where the column does not say",
                  {"day-first", "month-first"})
        .optional("--decimal", arguments.decimal, "The decimal mark, where the column does not say", {"point", "comma"})
        .optional("--mapping", arguments.mapping, "A saved mapping to use, instead of the proposed one")
        .optional("--save-mapping", arguments.savedMapping, "Save the mapping that is used to this file")
        .optional("--rejected", arguments.rejected, "Save the rejected rows, if there are any, to this CSV file")
        .flag("--update", arguments.updates, "The files are newer versions of earlier imports")
        .flag("--only-new", arguments.addsOnlyNew, "Leave out rows that equal ones of an earlier import")
        .flag("--same-ids", arguments.joinsIds, "Take a clashing id to be the same node under another name")
        .flag("--dry-run", arguments.isDryRun, "Say what would happen, and leave the store alone")
        .optional("--by", arguments.author, "The author's name");
    arguments.story.describe(command);
}

Error withEncodingAdvice(Error error)
{
    QStringList readings;
    for (const EncodingChoice& choice : encodingChoices(error))
        readings << QObject::tr("%1 gives %2").arg(choice.encoding, inQuotes(choice.example));
    if (!readings.isEmpty())
        error.message += QObject::tr(" Or name its --encoding: %1.").arg(readings.mid(0, 4).join(u", "));
    return error;
}

Status keepOnlySheet(std::vector<Sheet>& sheets, const QString& name)
{
    QStringList names;
    for (const Sheet& sheet : sheets)
        names << sheet.name;
    if (!names.contains(name, Qt::CaseInsensitive)) {
        return Error{ErrorCode::BadInput,
                     QObject::tr("There is no sheet %1. The sheets are: %2.").arg(inQuotes(name), names.join(u", ")),
                     sheets.empty() ? QString() : sheets.front().path};
    }
    std::erase_if(sheets, [&](const Sheet& sheet) {
        return !sheet.name.isEmpty() && sheet.name.compare(name, Qt::CaseInsensitive) != 0;
    });
    return {};
}

Result<std::vector<ImportedGraph>> readFiles(const QStringList& paths, const ImportArguments& arguments,
                                             ProgressSpan progress)
{
    const MappingHints hints{toQString(arguments.from), toQString(arguments.to),
                             arguments.header.empty() ? std::nullopt : std::optional(arguments.header == "yes")};
    if (!arguments.mapping.empty() && !(arguments.from + arguments.to + arguments.header).empty())
        return Error{ErrorCode::BadInput,
                     QObject::tr("A mapping settles the columns, so leave out --from, --to and --header.")};
    SKEIN_LET(saved, arguments.mapping.empty() ? SavedMapping() : SavedMapping::read(toQString(arguments.mapping)));
    if (!arguments.encoding.empty())
        saved.encoding = toQString(arguments.encoding);
    auto sheets = readSheets(paths, Extent::Whole, saved.encoding, progress.part(0, 0.5));
    if (!sheets)
        return withEncodingAdvice(sheets.error());
    if (!arguments.sheet.empty())
        SKEIN_TRY(keepOnlySheet(*sheets, toQString(arguments.sheet)));
    SKEIN_LET(mappings, arguments.mapping.empty() ? proposeMappings(*sheets, hints) : saved.fitTo(*sheets));
    for (TableMapping& mapping : mappings) {
        for (ColumnUse& use : mapping.columns) {
            if (!arguments.dates.empty())
                use.format.dayFirst = arguments.dates == "day-first";
            if (!arguments.decimal.empty())
                use.format.decimalMark = arguments.decimal == "point" ? '.' : ',';
        }
    }
    SKEIN_LET(files, readImportFiles(paths, *sheets, mappings, sheets->empty() ? progress : progress.part(0.5, 1)));
    if (!arguments.savedMapping.empty() && !mappings.empty())
        SKEIN_TRY((SavedMapping{saved.encoding, mappings}.write(toQString(arguments.savedMapping))));
    return std::move(files);
}

Json importJson(const ImportReport& report)
{
    Json json = {{"rows", report.rows}, {"blank_rows", report.blankRows}};
    for (const auto& [mark, word] :
         {std::pair(Mark::Added, "s_added"), {Mark::Changed, "s_changed"}, {Mark::Removed, "s_removed"}}) {
        for (const Kind kind : {Kind::Node, Kind::Edge})
            json[std::string(kindName(kind)) + word] = report.tally(mark, kind);
    }
    json["edges_already_there"] = report.edgesAlreadyThere;
    json["bytes"] = report.bytes;
    for (const char* list : {"rejected", "clashes", "warnings"})
        json[list] = Json::array();
    for (const ImportReport::Rejected& file : report.rejected) {
        for (const RejectedRow& row : file.rows)
            json["rejected"].push_back(
                {{"file", file.file.toStdString()}, {"line", row.line}, {"reason", row.reason.toStdString()}});
    }
    for (const IdClash& clash : report.clashes)
        json["clashes"].push_back({{"id", clash.id.toStdString()},
                                   {"in_store", clash.nameInStore.toStdString()},
                                   {"in_file", clash.nameInFile.toStdString()}});
    for (const QString& warning : report.warnings)
        json["warnings"].push_back(warning.toStdString());
    return json;
}

/// What the window shows before it writes.
void tellBeforehand(const ImportReport& report, const ImportArguments& arguments)
{
    for (const ImportReport::Overlap& overlap :
         report.changesNothing() ? std::vector<ImportReport::Overlap>() : report.overlaps)
        CommandLine::tell(overlap.text() + (arguments.updates || arguments.addsOnlyNew
                                                ? QString()
                                                : QObject::tr(" See --update and --only-new.")));
    if (!report.clashes.empty() && !arguments.joinsIds)
        CommandLine::tell(counted(report.clashes.size(), QObject::tr("Keeping %1 clashing id apart. See --same-ids."),
                                  QObject::tr("Keeping %1 clashing ids apart. See --same-ids.")));
    if (report.isLarge())
        CommandLine::tell(report.sizeText());
}

Status runImport(CommandLine& commands, const ImportArguments& arguments)
{
    QStringList paths;
    for (const std::string& file : arguments.files)
        paths << toQString(file);
    const ImportTarget target{arguments.store, arguments.author, arguments.updates, arguments.isDryRun};
    if (namesStory(paths))
        return importStory(commands, paths, arguments.story, target);
    using enum ImportChoices::Overlap;
    const ImportChoices choices{arguments.updates ? Update : arguments.addsOnlyNew ? AddNew : Add, arguments.joinsIds};
    SKEIN_LET(files, readFiles(paths, arguments, commands.progress()));
    ImportReport report;
    const Edit edit = [&](const Snapshot& graph) -> Result<ChangeSet> {
        // Let go of the files now, since writing takes as much memory again.
        SKEIN_LET(plan, ImportPlan::of(graph, std::exchange(files, {}), choices));
        report = std::move(plan.report);
        tellBeforehand(report, arguments);
        if (!arguments.rejected.empty() && !report.rejected.empty())
            SKEIN_TRY(report.saveRejected(toQString(arguments.rejected)));
        return std::move(plan.changes);
    };
    SKEIN_LET(store, target.open(commands));
    if (arguments.isDryRun) {

        SKEIN_TRY(edit(*(store ? store->snapshot() : GraphBuilder().snapshot())));
    } else {

        SKEIN_TRY(commands.write(*store, QObject::tr("Import"), edit, arguments.author));
    }
    if (commands.wantsJson())
        return CommandLine::printJson(importJson(report));
    for (const QString& line : report.details())
        CommandLine::tell(line);
    return CommandLine::printLine(arguments.isDryRun
                                      ? QObject::tr("Nothing was written. Without --dry-run: %1").arg(report.forecast())
                                      : report.summary());
}

} // namespace

void addImportCommand(CommandLine& commands)
{
    commands.add("import", "Add tables, graph files or a story to a store", describeImport, runImport);
}

} // namespace skein::cli
