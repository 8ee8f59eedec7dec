#include "storage/crystal/crystal_files.h"

#include "storage/crystal/log_writer.h"
#include "storage/crystal/named_graphs.h"
#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/wording.h"

namespace skein::crystal {

namespace {

constexpr QLatin1String schemaName("schema.json");
constexpr QLatin1String settingsName("/checkpoints.json");

} // namespace

Status CrystalFiles::create(FileSystem& files, const QString& root)
{
    SKEIN_TRY(files.makeFreshDirectory(root));
    LogPosition position{FileMarks(2)};
    return LogWriter(files, root, position)
        .checkpoint(
            0, [](SnapshotWriter&) { return Status(); }, [] { return Status(); });
}

StoreInfo CrystalFiles::info() const
{
    const NamedGraphs graphs(device(), root());
    const QString name = graphs.nameOf(root());
    return {"crystal", 1, name.isEmpty() ? fileNameOf(root()) : fileNameOf(graphs.root()) + " – " + name, root(), {}};
}

Result<Schema> CrystalFiles::readSchema() const
{
    return files().exists(pathOf(schemaName)) ? Schema::read(files(), pathOf(schemaName), false) : Schema();
}

std::vector<Notice> CrystalFiles::lookAround()
{
    const auto schema = readSchema();
    const bool follows = files().exists(pathOf(followerName));
    const std::lock_guard lock(m_mutex);
    m_isFollower = follows;
    m_schema = schema ? *schema : Schema();
    return schema ? std::vector<Notice>()
                  : std::vector{Notice{NoticeCode::BrokenRule, schema.error().message, schemaName}};
}

bool CrystalFiles::isFollower() const
{
    const std::lock_guard lock(m_mutex);
    return m_isFollower;
}

QString CrystalFiles::whyReadOnly() const
{
    return isFollower()
               ? QObject::tr("This graph follows another, and shows its changes as they come. Make edits there.")
               : QString();
}

Schema CrystalFiles::schema() const
{
    const std::lock_guard lock(m_mutex);
    return m_schema;
}

Status CrystalFiles::setSchema(const Schema& schema, const Schema& former)
{
    const auto present = readSchema();
    if (present && *present != former)
        return Error{ErrorCode::Contested,
                     QObject::tr("Someone else has changed the schema meanwhile. Look at it again."),
                     pathOf(schemaName)};
    SKEIN_TRY(setAside(files(), pathOf(schemaName), m_appData));
    SKEIN_TRY(files().writeWhole(pathOf(schemaName), schema.toText(), true));
    lookAround();
    return {};
}

CheckpointSettings CrystalFiles::settings() const
{
    const auto text = files().readAll(m_appData + settingsName, limits::documentBytes);
    const Json stored = parseDocument(text ? *text : "");
    const CheckpointSettings settings{numberField(stored, "flush_interval"), numberField(stored, "max_wal_bytes")};
    return settings.flushSeconds > 0 || settings.maxWalBytes > 0 ? settings : CheckpointSettings();
}

Status CrystalFiles::setSettings(const CheckpointSettings& settings)
{
    if (std::min(settings.flushSeconds, settings.maxWalBytes) < 0 ||
        std::max(settings.flushSeconds, settings.maxWalBytes) == 0)
        return Error{ErrorCode::BadInput,
                     QObject::tr("Give a time, a size or both, or the log would grow until the disk is full.")};
    return files().writeWhole(
        m_appData + settingsName,
        documentText(
            {{"version", 1}, {"flush_interval", settings.flushSeconds}, {"max_wal_bytes", settings.maxWalBytes}}),
        true);
}

Result<std::vector<Notice>> CrystalFiles::read(const FileSource& source, const ElementSink& take, ProgressSpan progress)
{
    auto dialect = m_dialect && !source.isLenient() ? std::make_unique<Dialect>() : nullptr;
    SKEIN_LET(position, recover(files(), source, take, dialect.get(), progress));
    if (!source.isLenient()) {
        m_position = position;
        m_dialect = std::move(dialect);
    }
    return position.notices;
}

std::optional<ChangeSet> CrystalFiles::readAdditions(const Snapshot& graph, const FileMarks& before,
                                                     const FileMarks& now)
{
    if (before.empty() || m_position.marks != before || before[SnapshotFile] != now[SnapshotFile])
        return std::nullopt;
    const auto bytes = appendedSince(files(), pathOf(walName), m_position);
    const auto added = size_t(now[WalFile].size - before[WalFile].size);
    auto changes = bytes && bytes->size() >= added
                       ? replayAppended(std::string_view(*bytes).substr(0, added), graph, m_position, m_dialect.get())
                       : std::nullopt;
    m_position.marks = changes ? now : FileMarks();
    return changes;
}

Status CrystalFiles::validate(const ChangeSet& changes) const
{
    for (const Change& change : changes.changes()) {
        if (const QString refusal = change.deleted ? QString() : refusalOf(change); !refusal.isEmpty())
            return Error{ErrorCode::BadInput, refusal};
    }
    return schema().check(changes);
}

Status CrystalFiles::study(const FileMarks& marks, bool isLenient)
{
    if (m_dialect && m_position.marks == marks)
        return {};
    auto dialect = std::make_unique<Dialect>();
    SKEIN_LET(position,
              recover(files(), {ownPaths(), isLenient ? std::nullopt : std::optional(marks)}, {}, dialect.get(), {}));
    m_position = std::move(position);
    m_position.marks = marks;
    m_dialect = std::move(dialect);
    return {};
}

Result<QStringList> CrystalFiles::formatOnlyData(const FileMarks& marks)
{
    SKEIN_TRY(study(marks, false));
    QStringList data;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        const auto& quirks = m_dialect->quirks[kind];
        if (const auto count = size_t(std::count_if(quirks.begin(), quirks.end(),
                                                    [](const auto& one) { return !one.second.unknownFields.empty(); })))
            data << QObject::tr("Fields beside the properties of %1, which only the program that wrote them knows.")
                        .arg(kind == Kind::Node ? countedNodes(count) : countedEdges(count));
    }
    return data;
}

bool CrystalFiles::wantsUpkeep() const
{
    const qint64 seconds = m_firstUnflushed ? settings().flushSeconds : 0;
    return seconds > 0 && (device().now() - m_firstUnflushed.value_or(0)) / microsPerSecond >= seconds;
}

Result<FileMarks> CrystalFiles::write(const FileWriting& writing, ProgressSpan progress)
{
    if (const Status written = writeLogOrSnapshot(writing, progress); !written) {
        m_position.marks.clear();
        return written.error();
    }
    return m_position.marks;
}

Status CrystalFiles::writeLogOrSnapshot(const FileWriting& writing, ProgressSpan progress)
{
    SKEIN_TRY(study(writing.marks, writing.isAfresh));
    LogWriter log(files(), root(), m_position);
    if (!m_position.notices.empty())
        SKEIN_TRY(setAside(files(), log.walPath(), m_appData));

    // A log that would pass its bound is not written at all: the snapshot takes those transactions.
    const auto mostBytes = settings().maxWalBytes > 0 ? size_t(settings().maxWalBytes) : SIZE_MAX;
    constexpr size_t leastRecordBytes = 22;
    std::vector<std::string> transactions;
    uint64_t lsn = m_position.lastUsed;
    size_t walBytes = m_position.walEnd;
    for (const std::vector<VersionRef>& versions : writing.transactions) {
        const bool mayFit = walBytes + versions.size() * leastRecordBytes < mostBytes;
        std::string bytes =
            mayFit ? encodeTransaction(*writing.graph, versions, lsn + 1, m_position.order, *m_dialect) : std::string();
        walBytes = mayFit ? walBytes + bytes.size() : mostBytes;
        lsn += !mayFit || !bytes.empty();
        if (!bytes.empty())
            transactions.push_back(std::move(bytes));
    }
    if (writing.isAfresh || walBytes >= mostBytes || (transactions.empty() && wantsUpkeep())) {
        // Followers tell by the number that the graph may have changed.
        lsn += writing.isAfresh;
        SKEIN_TRY(log.checkpoint(
            lsn, [&](SnapshotWriter& writer) { return addGraph(writer, *writing.graph, *m_dialect, progress); },
            writing.checkUnchanged));
        m_firstUnflushed.reset();
        return {};
    }
    SKEIN_TRY(writing.checkUnchanged());
    SKEIN_TRY(log.cutTail());
    for (std::string& bytes : transactions) {
        SKEIN_TRY(log.append(m_position.lastUsed + 1, std::move(bytes)));
        m_firstUnflushed = m_firstUnflushed.value_or(device().now());
    }
    m_position.notices.clear();
    return log.markLog();
}

} // namespace skein::crystal
