#include "app/cli/command_line.h"

#include "app/cli/progress_line.h"
#include "model/display/display_text.h"
#include "model/editing/undo_log.h"
#include "model/history/conflicts.h"
#include "model/story/link_mender.h"
#include "model/story/linking.h"
#include "storage/device/app_data_upkeep.h"
#include "storage/wording.h"

#include <CLI/CLI.hpp>

namespace skein::cli {

Command& Command::required(const char* name, std::string& target, const char* help, std::vector<std::string> choices)
{
    optional(name, target, help, std::move(choices));
    m_app->get_option(name)->required();
    return *this;
}

Command& Command::required(const char* name, std::vector<std::string>& target, const char* help)
{
    m_app->add_option(name, target, help)->required();
    return *this;
}

Command& Command::optional(const char* name, std::string& target, const char* help, std::vector<std::string> choices)
{
    CLI::Option* option = m_app->add_option(name, target, help);
    if (!choices.empty())
        option->check(CLI::IsMember(std::move(choices)));
    return *this;
}

Command& Command::optional(const char* name, std::vector<std::string>& target, const char* help)
{
    m_app->add_option(name, target, help);
    return *this;
}

Command& Command::optional(const char* name, std::optional<uint64_t>& target, const char* help)
{
    m_app->add_option_function<uint64_t>(
             name, [&target](uint64_t number) { target = number; }, help)
        ->check(CLI::NonNegativeNumber);
    return *this;
}

void describeStore(Command& command, std::string& store)
{
    command.store(store);
}

Command& Command::repeated(const char* name, std::vector<std::string>& target, const char* help)
{
    m_app->add_option(name, target, help)->allow_extra_args(false);
    return *this;
}

Command& Command::flag(const char* name, bool& target, const char* help)
{
    m_app->add_flag(name, target, help);
    return *this;
}

CommandLine::CommandLine() : m_app(std::make_unique<CLI::App>("Skein's graphs, from the command line.", "skein-cli"))
{
    m_app->require_subcommand(1);
    m_app->fallthrough();
    m_app->footer("skein-cli fgraph --help lists the commands for fgraph files.");
    m_app->set_version_flag("--version", "skein-cli " SKEIN_VERSION);
    m_app->add_flag("--json", m_json, "Print the result as one JSON value");
    auto* moved =
        m_app->add_flag("--moved", m_moved, "When asked: the store was moved here, so keep its waiting edits");
    m_app->add_flag("--copied", m_copied, "When asked: the store is a separate copy")->excludes(moved);
}

CommandLine::~CommandLine() = default;

void CommandLine::addGroup(const char* name, const char* summary)
{
    m_app->add_subcommand(name, summary)->require_subcommand(1);
}

Command CommandLine::addCommand(const char* name, const char* summary, std::function<Status()> run)
{
    const std::string words = name;
    const size_t space = words.find(' ');
    CLI::App* group = space == std::string::npos ? m_app.get() : m_app->get_subcommand(words.substr(0, space));
    CLI::App* command = group->add_subcommand(words.substr(space + 1), summary);
    command->callback([this, run = std::move(run)] { m_chosen = run; });
    return Command(*command);
}

int CommandLine::run(int argc, char** argv)
{
    try {
        m_app->parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return m_app->exit(error) == 0 ? 0 : exitUsage;
    }
    const ProgressLine line(m_progress);
    Status outcome = m_chosen();
    if (outcome && std::fflush(stdout) != 0)
        outcome = fileError(QObject::tr("standard output"), {errno, std::generic_category()});
    if (!outcome)
        tell(QObject::tr("Error: %1").arg(outcome.error().text()));
    // The program ends without destructors, and such a store may have a temporary copy to remove.
    std::erase_if(m_stores, [](const auto& store) { return store->info().appDataPath.isEmpty(); });
    return outcome ? m_exitStatus : exitError;
}

Result<Store*> CommandLine::openQuietly(const std::string& path, OpenOptions options)
{
    options.relocation = m_moved ? Relocation::Moved : m_copied ? Relocation::Copied : Relocation::Unknown;
    auto opened = Store::open(toQString(path), options, progress());
    if (!opened) {
        Error error = opened.error();
        if (error.code == ErrorCode::MovedOrCopied)
            error.message += QObject::tr(" Run the command again with --moved or --copied.");
        if (error.code == ErrorCode::Damaged)
            error.message += QObject::tr(" “skein-cli doctor” lists the damage, and salvages the rest.");
        return error;
    }
    // Keeping a large graph's versions is left to the window, to writes and to the history commands.
    constexpr size_t mostKeptInPassing = 50'000;
    (*opened)->keepSeen(mostKeptInPassing);
    trimAppData(options.device);
    return m_stores.emplace_back(std::move(*opened)).get();
}

Result<Store*> CommandLine::open(const std::string& path)
{
    SKEIN_LET(opened, openQuietly(path));
    Store& store = *opened;
    if (store.hasUnpublished()) {
        Status finished = store.publish(progress());
        if (finished)
            finished = store.refresh(progress());
        if (!finished)
            tell(QObject::tr("Warning: some edits are still only on this device. %1").arg(finished.error().text()));
    }
    constexpr size_t mostShown = 25;
    const std::vector<Notice> notices = store.notices();
    for (size_t at = 0; at < std::min(notices.size(), mostShown); ++at)
        tell(QObject::tr("Warning: %1").arg(notices[at].text()));
    if (notices.size() > mostShown)
        tell(QObject::tr("Warning: %1 more are listed by “info --json”.").arg(notices.size() - mostShown));
    if (!isComplete(notices))
        tell(QObject::tr("Warning: the graph may be incomplete."));
    return &store;
}

Result<Store*> CommandLine::create(const std::string& path, const CreateOptions& options)
{
    SKEIN_LET(store, Store::create(toQString(path), options));
    return m_stores.emplace_back(std::move(store)).get();
}

Result<Commit> CommandLine::write(Store& store, const QString& step, const Edit& edit, const std::string& author)
{
    // Undo needs the versions that the edit replaces, whatever becomes of their files.
    store.keepSeen(SIZE_MAX);
    SKEIN_LET(commit, commitEdit(store, edit, Name(toQString(author).toStdString()), progress().part(0, 0.5)));
    if (const Status recorded = commit.written.isEmpty() ? Status() : UndoLog(store).record({step, commit.stamp});
        !recorded)
        tell(QObject::tr("Warning: the window will not be able to undo this. %1").arg(recorded.error().text()));
    const auto rewritten = rewriteLostEdits(store);
    if (!rewritten)
        tell(QObject::tr("Warning: %1").arg(rewritten.error().text()));
    for (const ElementRef element : rewritten ? *rewritten : std::vector<ElementRef>())
        tell(QObject::tr("Your edit of %1 had been overwritten, and was written again.")
                 .arg(inQuotes(displayName(*store.snapshot(), element))));
    if (const Status mended = mendLinks(store, Name(toQString(author).toStdString())); !mended)
        tell(QObject::tr("Warning: %1").arg(mended.error().text()));
    SKEIN_TRY(publish(store));
    return std::move(commit);
}

Status CommandLine::publish(Store& store)
{
    Status published = store.publish(progress().part(0.5, 1));
    if (published)
        published = store.restoreOwnWork();
    if (published)
        return {};
    Error error = published.error();
    error.message +=
        QObject::tr(" The change is saved on this device, and will be written to the store when Skein next opens it.");
    return error;
}

Status CommandLine::print(std::string_view text)
{
    ProgressLine::finish();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
        return fileError(QObject::tr("standard output"), {errno, std::generic_category()});
    return {};
}

Status CommandLine::printLine(const QString& text)
{
    return print(onOneLine(text, text.size()).toStdString() + '\n');
}

void CommandLine::tell(const QString& message)
{
    ProgressLine::erase();
    std::fprintf(stderr, "%s\n", qUtf8Printable(onOneLine(message, message.size())));
}

} // namespace skein::cli
