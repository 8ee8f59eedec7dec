#include "app/cli/command_line.h"
#include "model/display/display_text.h"
#include "model/export/conversion.h"
#include "model/monitor/doctor.h"
#include "model/monitor/sync_report.h"
#include "storage/device/app_data.h"
#include "storage/rivals.h"
#include "storage/wording.h"
#include "sync/sync_roots.h"

#include <QDir>
#include <future>

namespace skein::cli {

namespace {

struct DoctorArguments {
    std::string store;
    bool repairs = false;
    bool putsBack = false;
    std::string salvage;
    std::string author;
};

void describeDoctor(Command& command, DoctorArguments& arguments)
{
    command.required("STORE", arguments.store, "The store")
        .flag("--repair", arguments.repairs, "Mend what can be mended, keeping a backup")
        .flag("--put-back", arguments.putsBack,
              "Write back what other writers' files have lost, from this device's copy")
        .optional("--salvage", arguments.salvage, "Write what is readable to this new store")
        .optional("--by", arguments.author, "The author's name");
}

Status runDoctor(CommandLine& commands, const DoctorArguments& arguments)
{
    SKEIN_LET(store, commands.openQuietly(arguments.store, {.salvages = true}));
    if (store->hasUnpublished() && arguments.repairs && store->whyReadOnly().isEmpty())
        SKEIN_TRY(commands.publish(*store));
    if (arguments.putsBack)
        SKEIN_TRY(store->putBackMissing());
    SKEIN_LET(findings, store->check(commands.progress()));
    const QStringList repairs = arguments.repairs ? repairsFor(findings) : QStringList();
    if (!repairs.isEmpty()) {
        SKEIN_TRY(repairAsAStep(*store, findings, Name(arguments.author)));
        SKEIN_TRY(commands.publish(*store));
        SKEIN_LET(left, store->check({}));
        findings = std::move(left);
        std::erase_if(findings, [](const Notice& finding) { return finding.code == NoticeCode::Restored; });
    }
    commands.setExitStatus(findings.empty() ? 0 : exitFindings);
    if (!arguments.salvage.empty()) {
        SKEIN_LET(salvage, Conversion::planSalvage(*store, store->info().format));
        SKEIN_LET(saved, salvage.write(toQString(arguments.salvage), {}, Name(arguments.author), commands.progress()));
        CommandLine::tell(QObject::tr("Salvaged %1 and %2 into %3.")
                              .arg(countedNodes(saved->snapshot()->count(Kind::Node)),
                                   countedEdges(saved->snapshot()->count(Kind::Edge)), saved->info().path));
    }

    Json result = {{"findings", Json::array()}, {"repaired", Json::array()}};
    QStringList lines;
    for (const QString& done : repairs) {
        result["repaired"].push_back(done.toStdString());
        lines << QObject::tr("Done: %1").arg(done);
    }
    for (const Notice& finding : findings) {
        const NoticeKind& kind = finding.kind();
        result["findings"].push_back({{"code", kind.name},
                                      {"severity", severityName(kind.severity).toStdString()},
                                      {"path", finding.path.toStdString()},
                                      {"line", finding.line},
                                      {"message", finding.message.toStdString()},
                                      {"meaning", kind.meaning},
                                      {"advice", kind.advice},
                                      {"repairable", !finding.repair.isEmpty()},
                                      {"repair", finding.repair.toStdString()}});
        lines << QStringLiteral("%1: %2 %3")
                     .arg(severityName(kind.severity), finding.text(),
                          finding.repair.isEmpty() ? QObject::tr(kind.advice)
                                                   : QObject::tr("With --repair: %1").arg(finding.repair));
    }
    if (commands.wantsJson())
        return CommandLine::printJson(result);
    for (const QString& line : findings.empty() ? lines << QObject::tr("Nothing is wrong.") : lines)
        SKEIN_TRY(CommandLine::printLine(line));
    return {};
}

struct Sighting {
    std::vector<Notice> notices = {};
    std::vector<WriterActivity> writers = {};
    QStringList clients = {};
    bool isReachable = true;
};

Sighting unreachable(const QString& cause)
{
    return {.notices = {{NoticeCode::Unreadable, cause, QStringLiteral(".")}}, .isReachable = false};
}

Result<Sighting> look(CommandLine& commands, const std::string& path)
{
    const auto store = commands.openQuietly(path, {.sparesMount = true, .salvages = true});
    if (store)
        return Sighting{(*store)->notices(), writersOf(*(*store)->snapshot(), (*store)->ownWriters()),
                        sync::clientsOf((*store)->info().path)};
    const ErrorCode code = store.error().code;
    const bool isGone = (code == ErrorCode::NotFound || code == ErrorCode::NotAStore) &&
                        wasStoreAt(Device::current(), QDir::cleanPath(QDir(toQString(path)).absolutePath()));
    if (code == ErrorCode::Io || isGone)
        return unreachable(store.error().message);
    return store.error();
}

/// A hung mount never answers, so the looking is left behind once it stops making progress.
Result<Sighting> lookWithDeadline(CommandLine& commands, const std::string& path)
{
    std::packaged_task<Result<Sighting>()> task([&commands, path] { return look(commands, path); });
    auto sighting = task.get_future();
    std::thread(std::move(task)).detach();
    for (double done = 0; sighting.wait_for(std::chrono::seconds(5)) == std::future_status::timeout;) {
        if (std::exchange(done, commands.fraction()) == commands.fraction() && done < 1)
            return unreachable(QObject::tr("The folder does not answer."));
    }
    return sighting.get();
}

Status runSyncStatus(CommandLine& commands, const std::string& path)
{
    SKEIN_LET(seen, lookWithDeadline(commands, path));
    const QString state = displaySyncState(syncStateOf(seen.notices, seen.isReachable));
    Json result = {{"complete", isComplete(seen.notices)},
                   {"state", state.toLower().replace(u' ', u'-').toStdString()},
                   {"clients", Json::array()},
                   {"writers", Json::array()},
                   {"files", Json::array()}};
    QStringList lines{seen.clients.isEmpty() ? state : QStringLiteral("%1 (%2)").arg(state, seen.clients.join(u", "))};
    for (const QString& client : seen.clients)
        result["clients"].push_back(client.toStdString());
    for (const WriterActivity& writer : seen.writers) {
        result["writers"].push_back({{"writer", writer.writer.text()},
                                     {"by", writer.author.text()},
                                     {"last_write", formatTimestamp(writer.lastWrite)},
                                     {"this_device", writer.isThisDevice}});
        lines << QObject::tr("%1 last wrote on %2").arg(writer.title(), displayTime(writer.lastWrite));
    }
    for (const Notice& notice : seen.notices) {
        if (const NoticeKind& kind = notice.kind(); kind.syncState) {
            result["files"].push_back({{"path", notice.path.isEmpty() ? "." : notice.path.toStdString()},
                                       {"state", kind.syncState},
                                       {"message", notice.message.toStdString()},
                                       {"advice", kind.advice}});
            lines << QStringLiteral("%1: %2 %3").arg(kind.syncState, notice.text(), QObject::tr(kind.advice));
        }
    }
    commands.setExitStatus(result["files"].empty() ? 0 : exitFindings);
    if (commands.wantsJson())
        return CommandLine::printJson(result);
    for (const QString& line : lines)
        SKEIN_TRY(CommandLine::printLine(line));
    return {};
}

Status runMerge(CommandLine& commands, const std::string& path)
{
    SKEIN_LET(store, commands.openQuietly(path, {.salvages = true}));
    if (!store->rivals())
        return Error{ErrorCode::Unsupported,
                     QObject::tr("A folder needs no merging: its conflict copies are always part of its graph."),
                     store->info().path};
    const QStringList rivals = store->rivals()->rivalNames();
    if (!rivals.isEmpty())
        SKEIN_TRY(store->rivals()->mergeRivals(commands.progress()));
    Json merged = Json::array();
    for (const QString& rival : rivals)
        merged.push_back(rival.toStdString());
    return commands.wantsJson()
               ? CommandLine::printJson({{"merged", merged}})
               : CommandLine::printLine(rivals.isEmpty() ? QObject::tr("There is nothing to merge.")
                                                         : QObject::tr("Merged %1.").arg(rivals.join(u", ")));
}

} // namespace

void addHealthCommands(CommandLine& commands)
{
    commands.add("doctor", "Check a store, and say what to do about each finding", describeDoctor, runDoctor);
    commands.add("sync-status", "Say whether everything has arrived, and which files need attention", describeStore,
                 runSyncStatus);
    commands.add("merge", "Merge the conflict copies of a store that was changed in two places", describeStore,
                 runMerge);
}

} // namespace skein::cli
