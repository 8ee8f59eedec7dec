#include "storage/crystal/crystal_files.h"

#include "storage/crystal/log_writer.h"
#include "storage/crystal/named_graphs.h"
#include "storage/io/frame_log.h"
#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/wording.h"
#include <absl/container/flat_hash_set.h>

namespace skein::crystal {

namespace {

constexpr QLatin1String schemaName("schema.json");
constexpr QLatin1String settingsName("/checkpoints.json");
// Named so that compacting and erasing remove it.
constexpr QLatin1String deletedQuirksName("/set-aside-fields");
constexpr uint32_t deletedQuirksFrame = 1;

bool isLastDeletion(const Snapshot& graph, Kind kind, Index version)
{
    const Version& row = graph.table(kind).versions[version];
    return row.deleted && graph.winner({kind, row.element}) == version;
}

} // namespace

Status CrystalFiles::create(FileSystem& files, const QString& root)
{
    SKEIN_TRY(files.makeFreshDirectory(root));
    LogPosition position{FileMarks(2)};
    return LogWriter(files, root, position)
        .checkpoint(0, [](SnapshotWriter&) { return Status(); }, [] { return Status(); });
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
    if (schema)
        return {};
    return {Notice{NoticeCode::BrokenRule, schema.error().message, schemaName}};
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
    // A small dialect is noted in passing, which spares the first write from reading everything again.
    constexpr size_t smallDialectBytes = 8 << 20;
    auto dialect = std::make_unique<Dialect>();
    dialect->room = source.isLenient() ? 0 : m_hasStudied ? SIZE_MAX : smallDialectBytes;
    SKEIN_LET(position, recover(files(), source, take, dialect.get(), progress));
    if (!source.isLenient()) {
        m_position = position;
        m_dialect = std::exchange(dialect->room, SIZE_MAX) > 0 ? std::move(dialect) : nullptr;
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

Status CrystalFiles::study(const FileMarks& marks, bool isLenient)
{
    m_hasStudied = true;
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
    for (const std::vector<VersionRef>& versions : writing.transactions) {
        for (const auto& [kind, version] : versions) {
            if (auto& quirks = m_dialect->quirks[kind];
                !quirks.empty() && isLastDeletion(*writing.graph, kind, version))
                quirks.erase(writing.graph->changeOf(kind, version).id);
        }
    }
    return m_position.marks;
}

Status CrystalFiles::keepQuirksOfDeleted(const FileWriting& writing)
{
    const Snapshot& graph = *writing.graph;
    std::string leaving;
    absl::flat_hash_set<std::pair<Kind, Index>> returning;
    for (const std::vector<VersionRef>& versions : writing.transactions) {
        for (const auto& [kind, version] : versions) {
            const Version& row = graph.table(kind).versions[version];
            const Uuid& id = graph.uuid({kind, row.element});
            const auto known = m_dialect->quirks[kind].find(id);
            if (known == m_dialect->quirks[kind].end()) {
                if (!row.deleted && row.arrivedAfter != noIndex && graph.table(kind).versions[row.arrivedAfter].deleted)
                    returning.emplace(kind, row.element);
            } else if (isLastDeletion(graph, kind, version)) {
                const Quirks& quirks = known->second;
                for (const uint64_t number : {uint64_t(kind), id.high, id.low, uint64_t(quirks.typeAmongLabels),
                                              uint64_t(quirks.hasLabelsButNoType)})
                    packing::putNumber(leaving, number);
                packing::putBytes(leaving, quirks.unknownFields);
            }
        }
    }
    if (m_appData.isEmpty() || (leaving.empty() && returning.empty()))
        return {};

    FrameLog log(files(), m_appData + deletedQuirksName);
    SKEIN_LET(frames, log.catchUp());
    for (const FrameLog::Frame& frame : frames) {
        for (LabelReader in(frame.label); frame.type == deletedQuirksFrame && !in.atEnd();) {
            const auto kind = Kind(std::min(in.number(), uint64_t(Kind::View)));
            const Uuid id{in.number(), in.number()};
            Quirks quirks{.typeAmongLabels = uint32_t(in.number()), .hasLabelsButNoType = in.number() != 0};
            quirks.unknownFields = in.bytes();
            if (returning.contains({kind, graph.find(kind, id).index}))
                m_dialect->note(kind, id, quirks);
        }
    }
    if (!leaving.empty())
        SKEIN_TRY(log.append(deletedQuirksFrame, std::move(leaving)));
    return {};
}

Status CrystalFiles::writeLogOrSnapshot(const FileWriting& writing, ProgressSpan progress)
{
    SKEIN_TRY(study(writing.marks, writing.isAfresh));
    // A number that wrapped round would read as older than the snapshot, and be skipped.
    if (UINT64_MAX - m_position.lastUsed <= writing.transactions.size())
        return Error{ErrorCode::Unsupported,
                     QObject::tr("The graph has used up its transaction numbers. Convert it into a new store."),
                     root()};
    SKEIN_TRY(keepQuirksOfDeleted(writing));
    LogWriter log(files(), root(), m_position);
    if (!m_position.notices.empty())
        SKEIN_TRY(setAside(files(), log.walPath(), m_appData));

    // A log that would pass its bound is not written at all: the snapshot takes those transactions.
    const auto mostBytes = settings().maxWalBytes > 0 ? size_t(settings().maxWalBytes) : SIZE_MAX;
    std::vector<std::string> transactions;
    uint64_t lsn = m_position.lastUsed;
    size_t walBytes = m_position.walEnd;
    for (const std::vector<VersionRef>& versions : writing.transactions) {
        auto bytes = encodeTransaction(*writing.graph, versions, lsn + 1, m_position.order, *m_dialect,
                                       mostBytes - std::min(walBytes, mostBytes));
        walBytes = bytes ? walBytes + bytes->size() : mostBytes;
        lsn += !bytes || !bytes->empty();
        if (bytes && !bytes->empty())
            transactions.push_back(std::move(*bytes));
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
