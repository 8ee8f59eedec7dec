#include "storage/folder/publisher.h"

#include "storage/folder/folds.h"

#include "storage/parallel.h"
#include "storage/wording.h"

#include <charconv>
#include <set>

namespace skein {
namespace {

constexpr size_t largestBundle = size_t(16) << 20;
// Shards are sorted out in memory, so they go a share at a time.
constexpr size_t largestShardedPlan = size_t(96) << 20;
constexpr int lastSequence = 999'999;

template <class Visit>
void forEachLineByShard(std::string_view lines, const Visit& visit)
{
    constexpr size_t idStart = std::string_view(R"({"id":")").size();
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, lines.find('\n') + 1);
        uint8_t shard = 0;
        std::from_chars(line.data() + idStart, line.data() + idStart + 2, shard, 16);
        visit(shard, line);
        lines.remove_prefix(line.size());
    }
}

Error takenName(const QString& path)
{
    return {ErrorCode::AlreadyExists, QObject::tr("The file is not as this device left it."), path};
}

// More than the cores, since each mostly waits for the disk.
constexpr size_t concurrentWrites = 4;

Status writeConcurrently(size_t count, const std::function<Status(size_t index, size_t worker)>& write)
{
    std::vector<Status> outcomes(count);
    parallelTasks(
        count, [&](size_t index, size_t worker) { outcomes[index] = write(index, worker); }, concurrentWrites);
    const auto failed = std::find_if(outcomes.begin(), outcomes.end(), [](const Status& status) { return !status; });
    return failed == outcomes.end() ? Status() : *failed;
}

} // namespace

Publisher::Publisher(const Device& device, const StoreInfo& store, QString storeId, Journal& journal)
    : m_device(device), m_files(*device.files), m_root(store.path), m_appData(store.appDataPath),
      m_storeId(std::move(storeId)), m_journal(journal)
{
}

Status Publisher::prepare()
{
    SKEIN_LET(lock, m_files.lock(m_appData + "/publish.lock", true));
    m_lock = std::move(lock);
    SKEIN_LET(manifest, Manifest::read(m_files, m_root));
    if (manifest.id != m_storeId)
        return Error{ErrorCode::NotAStore, QObject::tr("The folder now holds a different graph."), m_root};
    m_manifest = manifest;
    SKEIN_LET(scan, FolderScan::of(m_files, m_root));
    m_scan = std::move(scan);
    SKEIN_LET(session, m_journal.open());
    const Journal::State& state = session.state();
    if (!state.parts.empty() &&
        (state.writer.isEmpty() || state.machineId != m_device.machineId || hasForeignFilesUnderOurId(state, m_scan)))
        return session.takeNewWriterId(m_device);
    return {};
}

Status Publisher::publishPending(ProgressSpan progress)
{
    SKEIN_TRY(prepare());
    bool hasNewId = false;
    for (;;) {
        SKEIN_LET(plan, nextPlan());
        if (!plan)
            return fold();
        if (Status done = carryOut(*plan, progress); !done) {
            if (done.error().code != ErrorCode::AlreadyExists || std::exchange(hasNewId, true))
                return done;
            SKEIN_TRY(abandonWriterId());
        }
    }
}

Status Publisher::abandonWriterId()
{
    SKEIN_LET(session, m_journal.open());
    return session.takeNewWriterId(m_device);
}

Result<std::optional<PublishPlan>> Publisher::nextPlan()
{
    SKEIN_LET(session, m_journal.open());
    if (session.state().unfinished)
        return session.state().unfinished;
    if (const Journal::State& state = session.state(); !state.outdated.empty()) {
        std::vector<Piece> pieces;
        for (const QString& path : state.outdated) {
            if (const auto file = state.files.find(path);
                file != state.files.end() && (pieces.empty() || state.mergesOutdated))
                pieces.insert(pieces.end(), file->second.begin(), file->second.end());
        }
        SKEIN_LET(plan, planAgain(session, pieces));
        plan.deletesAtOnce = true;
        SKEIN_TRY(session.beginPublishing(plan));
        return std::optional(std::move(plan));
    }
    const auto pending = session.state().pendingParts();
    if (pending.empty())
        return std::optional<PublishPlan>();
    size_t count = 0;
    for (size_t bytes = 0; count < pending.size() && (m_manifest.version >= 4 || bytes < largestShardedPlan); ++count)
        bytes += pending[count].lineBytes;
    SKEIN_LET(plan, planFor(session.state(), pending.first(count), [](const RecordPlace&, int) { return true; }));
    plan.publishedUpTo = pending[count - 1].number + 1;
    SKEIN_TRY(session.beginPublishing(plan));
    return std::optional(std::move(plan));
}

Result<PublishPlan> Publisher::planFor(const Journal::State& journal, std::span<const JournalPart> parts,
                                       const std::function<bool(const RecordPlace&, int)>& wanted) const
{
    PublishPlan plan;
    std::map<std::pair<std::string, int>, size_t> growing;
    auto sequences = journal.lastSequence;
    const auto add = [&](const JournalPart& part, int shard, size_t size) {
        if (size == 0 || !wanted(part.place, shard))
            return;
        const bool appends = m_manifest.version <= 2 && part.place.kind <= Kind::Vector;
        const auto [at, isNew] = growing.try_emplace({part.place.directory(), shard}, 0);
        if (isNew || (shard == everyShard && !appends && plan.pieces[at->second].size + size > largestBundle)) {
            at->second = plan.pieces.size();
            Piece piece{part.place, {shard, journal.writer, appends ? 0 : ++sequences[at->first.first]}};
            if (const auto known = journal.files.find(piece.path()); known != journal.files.end())
                piece.fileOffset = known->second.back().fileOffset + qint64(known->second.back().size);
            piece.firstPart = shard == everyShard ? part.number : parts.front().number;
            plan.pieces.push_back(piece);
        }
        plan.pieces[at->second].size += size;
        plan.pieces[at->second].endPart = (shard == everyShard ? part.number : parts.back().number) + 1;
    };
    for (const JournalPart& part : parts) {
        if (m_manifest.version >= 4 || part.place.holdsTombstones || part.place.kind > Kind::Vector) {
            add(part, everyShard, part.lineBytes);
            continue;
        }
        std::string lines;
        SKEIN_TRY(m_journal.readLines(part, lines));
        std::array<size_t, 256> sizes{};
        forEachLineByShard(lines, [&](uint8_t shard, std::string_view line) { sizes[shard] += line.size(); });
        for (size_t shard = 0; shard < sizes.size(); ++shard)
            add(part, int(shard), sizes[shard]);
    }
    return plan;
}

Result<std::vector<Publisher::Source>> Publisher::sourcesOf(const std::vector<Piece>& pieces)
{
    SKEIN_LET(session, m_journal.open());
    std::vector<Source> sources;
    std::map<std::tuple<std::string, qint64, qint64>, size_t> byRange;
    for (const Piece& piece : pieces) {
        const auto [at, isNew] =
            byRange.try_emplace({piece.place.directory(), piece.firstPart, piece.endPart}, sources.size());
        if (isNew) {
            const auto parts = session.state().partsBetween(piece.firstPart, piece.endPart);
            std::copy_if(parts.begin(), parts.end(), std::back_inserter(sources.emplace_back().parts),
                         [&](const JournalPart& part) { return part.place == piece.place; });
        }
        sources[at->second].pieces.push_back(piece);
    }
    return sources;
}

Status Publisher::writeSource(const Source& source, std::string& lines, bool mayCutOwnTail) const
{
    const auto write = [&](const Piece& piece, const std::string& bytes) {
        return piece.name.sequence > 0 ? writeBundle(piece, bytes) : appendPiece(piece, bytes, mayCutOwnTail);
    };
    lines.clear();
    if (const Piece& whole = source.pieces.front(); whole.name.shard == everyShard) {
        // Room for the largest at once, since growing for each slightly larger bundle would double the buffer.
        lines.reserve(whole.size > largestBundle / 16 ? std::max(whole.size, largestBundle) : whole.size);
        for (const JournalPart& part : source.parts)
            SKEIN_TRY(m_journal.readLines(part, lines));
        return write(whole, lines);
    }
    std::array<std::string, 256> shards;
    for (const JournalPart& part : source.parts) {
        SKEIN_TRY(m_journal.readLines(part, lines));
        forEachLineByShard(lines, [&](uint8_t shard, std::string_view line) { shards[shard] += line; });
        lines.clear();
    }
    return writeConcurrently(source.pieces.size(), [&](size_t index, size_t) {
        return write(source.pieces[index], shards[uint8_t(source.pieces[index].name.shard)]);
    });
}

Status Publisher::prepareForWriter(const QString& writer, const PublishPlan& plan)
{
    if (std::all_of(plan.pieces.begin(), plan.pieces.end(),
                    [](const Piece& piece) { return piece.place.kind == Kind::View; }))
        return {};
    if (m_manifest.version == 1)
        SKEIN_TRY(m_manifest.upgradeToVersion2(m_files, m_root));
    if (m_scan.registeredWriters.contains(writer))
        return {};
    SKEIN_TRY(m_files.makeDirectories(m_root, "meta/writers"));
    SKEIN_TRY(m_files.writeWhole(m_root + "/meta/writers/" + writer + ".json",
                                 writerRegistration(writer, m_manifest.version, m_device.now()), false));
    m_scan.registeredWriters.insert(writer);
    return {};
}

Status Publisher::carryOut(const PublishPlan& plan, ProgressSpan progress)
{
    for (const Piece& piece : plan.pieces) {
        if (piece.name.sequence > lastSequence)
            return takenName(piece.path());
    }
    if (!plan.pieces.empty())
        SKEIN_TRY(prepareForWriter(plan.pieces.front().name.writer, plan));
    SKEIN_TRY(writePieces(plan.pieces, true, progress));
    for (const QString& path : plan.deletesAtOnce ? plan.retired : QStringList()) {
        if (m_files.exists(m_root + u'/' + path)) {
            SKEIN_TRY(m_files.remove(m_root + u'/' + path));
            SKEIN_TRY(m_files.syncDirectory(parentOf(m_root + u'/' + path)));
        }
    }
    SKEIN_LET(session, m_journal.open());
    return session.finishPublishing();
}

Status Publisher::writePieces(const std::vector<Piece>& pieces, bool mayCutOwnTail, ProgressSpan progress)
{
    std::set<QString> directories;
    QSet<QString> cloudOnly;
    for (const RecordFile& file : m_scan.files) {
        if (file.isCloudOnly)
            cloudOnly.insert(file.path);
    }
    for (const Piece& piece : pieces) {
        if (cloudOnly.contains(piece.path()))
            return takenName(piece.path());
        directories.insert(toQString(piece.place.directory()));
    }
    for (const QString& directory : directories)
        SKEIN_TRY(m_files.makeDirectories(m_root, directory));

    SKEIN_LET(sources, sourcesOf(pieces));
    std::array<std::string, concurrentWrites> buffers;
    std::atomic<size_t> done = 0;
    SKEIN_TRY(writeConcurrently(sources.size(), [&](size_t index, size_t worker) {
        progress.report(done++, sources.size());
        return writeSource(sources[index], buffers[worker], mayCutOwnTail);
    }));
    for (const QString& directory : directories)
        SKEIN_TRY(m_files.syncDirectory(m_root + u'/' + directory));
    for (const Piece& piece : pieces)
        m_written[piece.path()] = piece.fileOffset + qint64(piece.size);
    return {};
}

Status Publisher::writeBundle(const Piece& piece, const std::string& bytes) const
{
    const QString path = m_root + u'/' + piece.path();
    if (!m_files.exists(path))
        return m_files.writeWhole(path, bytes, false);
    std::string present;
    SKEIN_TRY(m_files.read(path, 0, bytes.size() + 1, present));
    return present == bytes ? Status() : takenName(path);
}

Status Publisher::appendPiece(const Piece& piece, const std::string& bytes, bool mayCutOwnTail) const
{
    const QString path = m_root + u'/' + piece.path();
    const auto size = m_files.size(path);
    if (!size && size.error().code != ErrorCode::NotFound)
        return size.error();
    // A file that was emptied may be a placeholder, so it is never appended to.
    if ((size ? *size : 0) < piece.fileOffset || (size && *size == 0 && !mayCutOwnTail))
        return takenName(path);

    std::string present;
    if (size && *size > piece.fileOffset)
        SKEIN_TRY(m_files.read(path, piece.fileOffset, bytes.size(), present));
    if (!bytes.starts_with(present)) {
        // Power loss leaves zeros in our own interrupted append. Anything else is somebody's work.
        const auto differs = std::mismatch(present.begin(), present.end(), bytes.begin()).first;
        if (!mayCutOwnTail || *differs != '\0' || *size > piece.fileOffset + qint64(bytes.size()))
            return takenName(path);
        SKEIN_TRY(m_files.writeWhole(m_appData + "/cut-" + toQString(toHex(hashBytes(present))), present, true));
        SKEIN_TRY(m_files.truncate(path, piece.fileOffset));
        present.clear();
    }
    return m_files.write(path, std::string_view(bytes).substr(present.size()), FileSystem::WriteMode::Append);
}

} // namespace skein
