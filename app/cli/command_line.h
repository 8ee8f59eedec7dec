#pragma once

#include "storage/json/document.h"
#include "storage/store.h"

#include <functional>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace skein::cli {

constexpr int exitError = 1;
constexpr int exitUsage = 2;
constexpr int exitFindings = 3;

/// One subcommand's arguments. CLI11 stays behind this, because it is slow to compile.
class Command {
public:
    explicit Command(CLI::App& app) : m_app(&app) {}

    /// A name without dashes is positional. The targets must outlive parsing.
    Command& required(const char* name, std::string& target, const char* help, std::vector<std::string> choices = {});
    Command& required(const char* name, std::vector<std::string>& target, const char* help);
    Command& optional(const char* name, std::string& target, const char* help, std::vector<std::string> choices = {});
    Command& optional(const char* name, std::vector<std::string>& target, const char* help);
    Command& optional(const char* name, std::optional<uint64_t>& target, const char* help);
    /// An option that may be given several times, with one value each.
    Command& repeated(const char* name, std::vector<std::string>& target, const char* help);
    Command& flag(const char* name, bool& target, const char* help);
    /// The usual first argument.
    Command& store(std::string& target) { return required("STORE", target, "The store, or any file inside it"); }

private:
    CLI::App* m_app;
};

/// The commands, and the options that they all share.
class CommandLine {
public:
    CommandLine();
    ~CommandLine();

    /// A command of commands, which are then added under names such as "crystal stream".
    void addGroup(const char* name, const char* summary);
    /// `run` is called with the parsed `Arguments`, which `describe` binds to names.
    template <class Arguments>
    void add(const char* name, const char* summary, void (*describe)(Command&, Arguments&),
             Status (*run)(CommandLine&, const Arguments&))
    {
        const auto arguments = std::make_shared<Arguments>();
        Command command = addCommand(name, summary, [this, run, arguments] { return run(*this, *arguments); });
        describe(command, *arguments);
    }
    int run(int argc, char** argv);

    /// Opens a store, finishes an interrupted write, and warns of anything skipped or missing.
    Result<Store*> open(const std::string& path);
    /// The same without a word and without a write.
    Result<Store*> openQuietly(const std::string& path, OpenOptions options = {});
    Result<Store*> create(const std::string& path, const CreateOptions& options);
    /// Commits and publishes. If only publishing fails, the error says that the edit is kept.
    Result<Commit> write(Store& store, const QString& step, const Edit& edit, const std::string& author);
    Status publish(Store& store);
    void setExitStatus(int status) { m_exitStatus = status; }

    bool wantsJson() const { return m_json; }
    /// Shows on a terminal, once a job has taken a while.
    ProgressSpan progress() { return m_progress; }
    double fraction() const { return m_progress.fraction(); }

    static Status print(std::string_view text);
    static Status printJson(const Json& value) { return print(compactText(value) + '\n'); }
    /// Control characters in users' text never reach the terminal.
    static Status printLine(const QString& text);
    static void tell(const QString& message);

private:
    Command addCommand(const char* name, const char* summary, std::function<Status()> run);

    std::unique_ptr<CLI::App> m_app;
    std::function<Status()> m_chosen;
    std::vector<std::unique_ptr<Store>> m_stores;
    Progress m_progress;
    int m_exitStatus = 0;
    bool m_json = false;
    bool m_moved = false;
    bool m_copied = false;
};

std::vector<std::string> formatNames();
/// For commands that take nothing but a store.
void describeStore(Command& command, std::string& store);
/// The present graph if `revision` is empty.
Result<SnapshotPtr> graphAt(const Store& store, const std::string& revision);

void addStoreCommands(CommandLine& commands);
void addExchangeCommands(CommandLine& commands);
void addImportCommand(CommandLine& commands);
void addExploreCommands(CommandLine& commands);
void addHistoryCommands(CommandLine& commands);
void addExportCommands(CommandLine& commands);
void addHealthCommands(CommandLine& commands);
void addCheckStoryCommand(CommandLine& commands);
void addCrystalCommands(CommandLine& commands);

} // namespace skein::cli
