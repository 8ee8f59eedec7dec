#include "app/cli/command_line.h"
#include "storage/crystal/named_graphs.h"
#include "storage/crystal/replication.h"
#include "storage/exchange/input_file.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <QDir>
#include <QElapsedTimer>
#include <QProcess>
#include <iostream>

namespace skein::cli {

namespace {

Error notCrystal(const QString& path)
{
    return {ErrorCode::NotAStore, QObject::tr("This is not a Crystal directory."), path};
}

QString absolutePathOf(const std::string& path)
{
    return QDir::cleanPath(QFileInfo(toQString(path)).absoluteFilePath());
}

Result<CrystalDirectory*> openCrystal(CommandLine& commands, const std::string& path)
{
    SKEIN_LET(store, commands.openQuietly(path));
    return store->crystal() ? Result<CrystalDirectory*>(store->crystal()) : notCrystal(store->info().path);
}

struct StreamArguments {
    std::string store;
    std::optional<uint64_t> after;
    bool once = false;
};

void describeStream(Command& command, StreamArguments& arguments)
{
    command.required("STORE", arguments.store, "The primary's directory")
        .optional("--after", arguments.after, "The follower's LSN; a snapshot is sent only if the log no longer has it")
        .flag("--once", arguments.once, "Stop when everything committed so far is sent");
}

Status runStream(CommandLine&, const StreamArguments& arguments)
{
    constexpr int heartbeatMs = 2000;
    const QString root = absolutePathOf(arguments.store);
    if (!crystal::isCrystalDirectory(FileSystem::real(), root))
        return notCrystal(root);
    const auto send = [](std::string_view lines) -> Status {
        SKEIN_TRY(CommandLine::print(lines));
        return std::fflush(stdout) == 0 ? Status()
                                        : fileError(QObject::tr("standard output"), {errno, std::generic_category()});
    };
    crystal::Streamer streamer(FileSystem::real(), root, arguments.after);
    QElapsedTimer sinceStatus;
    for (sinceStatus.start();; std::this_thread::sleep_for(std::chrono::milliseconds(25))) {
        SKEIN_TRY(streamer.catchUp(send));
        if (arguments.once)
            return {};
        // Only by writing does a pipe tell that nobody reads it any more.
        if (sinceStatus.hasExpired(heartbeatMs) && sinceStatus.restart() > 0)
            SKEIN_TRY(streamer.sendStatus(send));
    }
}

struct FollowArguments {
    std::string store;
    std::vector<std::string> command;
    std::optional<uint64_t> maxWalBytes;
    bool tellsPosition = false;
};

void describeFollow(Command& command, FollowArguments& arguments)
{
    command.required("STORE", arguments.store, "The follower's directory; made if it is missing")
        .optional("COMMAND", arguments.command,
                  "After --, a command that runs “crystal stream”, to be started again whenever it ends")
        .optional("--max-wal-bytes", arguments.maxWalBytes, "Checkpoint when the log is this large; 64 MiB by default")
        .flag("--lsn", arguments.tellsPosition, "Only print the follower's LSN, for “crystal stream --after”");
}

/// Cuts a stream into lines for a follower.
class StreamLines {
public:
    StreamLines(crystal::Follower& follower, QString source) : m_follower(follower), m_source(std::move(source)) {}

    Status take(std::string_view bytes)
    {
        while (!bytes.empty()) {
            const std::string_view part = bytes.substr(0, bytes.find('\n'));
            if (m_line.size() + part.size() > limits::streamLineBytes)
                return lineTooLong(m_source, m_count + 1, limits::streamLineBytes);
            m_line += part;
            if (part.size() == bytes.size())
                break;
            bytes.remove_prefix(part.size() + 1);
            SKEIN_TRY(endLine());
        }
        return {};
    }
    bool isInsideLine() const { return !m_line.empty(); }
    qint64 count() const { return m_count; }

private:
    Status endLine()
    {
        ++m_count;
        const std::string line = std::exchange(m_line, {});
        const Status taken = line.find_first_not_of(" \r") == std::string::npos ? Status() : m_follower.take(line);
        return taken || !taken.error().path.isEmpty()
                   ? taken
                   : Error{taken.error().code, taken.error().message, m_source, m_count};
    }

    crystal::Follower& m_follower;
    const QString m_source;
    std::string m_line;
    qint64 m_count = 0;
};

Status followCommand(crystal::Follower& follower, const QString& root, const std::vector<std::string>& command)
{
    for (int pause = 1;; pause = std::min(2 * pause, 30)) {
        QStringList words;
        for (const std::string& word : command)
            words << toQString(word);
        SKEIN_LET(position, crystal::Follower::positionOf(FileSystem::real(), root));
        if (position)
            words << "--after" << QString::number(*position);
        QProcess stream;
        stream.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        stream.start(words.first(), words.mid(1), QIODevice::ReadOnly);
        if (!stream.waitForStarted())
            return Error{ErrorCode::NotFound, stream.errorString() + u'.', words.first()};
        StreamLines lines(follower, words.first());
        while (stream.bytesAvailable() > 0 || stream.waitForReadyRead(-1))
            SKEIN_TRY(lines.take(stream.readAll().toStdString()));
        pause = lines.count() > 0 ? 1 : pause;
        CommandLine::tell(QObject::tr("The stream ended. Trying again in %1 s.").arg(pause));
        std::this_thread::sleep_for(std::chrono::seconds(pause));
    }
}

Status runFollow(CommandLine&, const FollowArguments& arguments)
{
    const QString root = absolutePathOf(arguments.store);
    if (arguments.tellsPosition) {
        // No log reaches this far, so a follower without a position is sent a snapshot.
        SKEIN_LET(position, crystal::Follower::positionOf(FileSystem::real(), root));
        return CommandLine::printLine(QString::number(position.value_or(std::numeric_limits<int64_t>::max())));
    }
    SKEIN_LET(follower,
              crystal::Follower::open(FileSystem::real(), root,
                                      qint64(arguments.maxWalBytes.value_or(CheckpointSettings().maxWalBytes))));
    if (!arguments.command.empty())
        return followCommand(*follower, root, arguments.command);
    std::ios::sync_with_stdio(false);
    const QString source = QObject::tr("standard input");
    StreamLines lines(*follower, source);
    // A line at a time, since a plain read would wait until the chunk is full.
    for (std::vector<char> chunk(64 << 10); !std::cin.eof() && !std::cin.bad();) {
        std::cin.clear();
        std::cin.getline(chunk.data(), std::streamsize(chunk.size()));
        const auto size = size_t(std::cin.gcount());
        if (std::cin.good())
            chunk[size - 1] = '\n';
        SKEIN_TRY(lines.take({chunk.data(), size}));
    }
    if (follower->isInsideSnapshot() || lines.isInsideLine())
        return Error{ErrorCode::BadInput, QObject::tr("The stream broke off. The follower has all that came whole."),
                     source};
    return {};
}

struct SettingsArguments {
    std::string store;
    std::optional<uint64_t> flushSeconds;
    std::optional<uint64_t> maxWalBytes;
};

void describeSettings(Command& command, SettingsArguments& arguments)
{
    command.store(arguments.store)
        .optional("--flush-interval", arguments.flushSeconds, "Seconds from a write to the checkpoint; 0 for never")
        .optional("--max-wal-bytes", arguments.maxWalBytes, "The size that the log stays below; 0 for no bound");
}

Status runSettings(CommandLine& commands, const SettingsArguments& arguments)
{
    SKEIN_LET(directory, openCrystal(commands, arguments.store));
    const CheckpointSettings former = directory->settings();
    const CheckpointSettings settings{qint64(arguments.flushSeconds.value_or(former.flushSeconds)),
                                      qint64(arguments.maxWalBytes.value_or(former.maxWalBytes))};
    if (arguments.flushSeconds || arguments.maxWalBytes)
        SKEIN_TRY(directory->setSettings(settings));
    return CommandLine::printJson({{"flush_interval", settings.flushSeconds}, {"max_wal_bytes", settings.maxWalBytes}});
}

struct SchemaArguments {
    std::string store;
    std::string configuration;
};

void describeSchema(Command& command, SchemaArguments& arguments)
{
    command.store(arguments.store)
        .optional("--import", arguments.configuration, "Replace it with the schema in Crystal's configuration file");
}

Status runSchema(CommandLine& commands, const SchemaArguments& arguments)
{
    SKEIN_LET(directory, openCrystal(commands, arguments.store));
    if (!arguments.configuration.empty()) {
        SKEIN_LET(schema, crystal::Schema::read(FileSystem::real(), toQString(arguments.configuration), true));
        SKEIN_TRY(directory->setSchema(schema, directory->schema()));
    }
    return CommandLine::print(directory->schema().toText());
}

struct GraphsArguments {
    std::string store;
    std::string created;
    std::string renamed;
    std::string newName;
    std::string deleted;
};

void describeGraphs(Command& command, GraphsArguments& arguments)
{
    command.required("STORE", arguments.store, "The data directory")
        .optional("--create", arguments.created, "Add an empty graph of this name")
        .optional("--rename", arguments.renamed, "A graph to rename")
        .optional("--to", arguments.newName, "Its new name")
        .optional("--delete", arguments.deleted, "Move this graph to deleted-graphs");
}

Status runGraphs(CommandLine& commands, const GraphsArguments& arguments)
{
    const crystal::NamedGraphs graphs(Device::current(), absolutePathOf(arguments.store));
    if (!crystal::isCrystalDirectory(FileSystem::real(), graphs.root()))
        return notCrystal(graphs.root());
    if (!arguments.created.empty())
        SKEIN_TRY(graphs.create(toQString(arguments.created)));
    if (!arguments.renamed.empty())
        SKEIN_TRY(graphs.rename(toQString(arguments.renamed), toQString(arguments.newName)));
    if (!arguments.deleted.empty()) {
        SKEIN_LET(bin, graphs.remove(toQString(arguments.deleted)));
        CommandLine::tell(QObject::tr("Its files are now in %1.").arg(bin));
    }
    SKEIN_LET(names, graphs.names());
    Json result = Json::array();
    for (const QString& name : QStringList{QString()} + names) {
        const QString title = name.isEmpty() ? "default" : name;
        result.push_back({{"name", title.toStdString()}, {"path", graphs.pathOf(name).toStdString()}});
        if (!commands.wantsJson())
            SKEIN_TRY(CommandLine::printLine(title + ": " + graphs.pathOf(name)));
    }
    return commands.wantsJson() ? CommandLine::printJson(result) : Status();
}

} // namespace

void addCrystalCommands(CommandLine& commands)
{
    commands.addGroup("crystal", "Replication, schemas, settings and named graphs of a Crystal directory");
    commands.add("crystal stream", "Print a status, a snapshot and then each committed transaction", describeStream,
                 runStream);
    commands.add("crystal follow", "Apply such a stream to a read-only copy", describeFollow, runFollow);
    commands.add("crystal schema", "Print or import the schema", describeSchema, runSchema);
    commands.add("crystal settings", "Print or set when this device checkpoints", describeSettings, runSettings);
    commands.add("crystal graphs", "List, create, rename or delete named graphs", describeGraphs, runGraphs);
}

} // namespace skein::cli
