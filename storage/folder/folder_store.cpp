#include "storage/folder/folder_store.h"

#include "storage/device/app_data.h"
#include "storage/folder/gap_notices.h"
#include "storage/folder/transaction_encoder.h"
#include "storage/wording.h"
#include "sync/file_names.h"
#include "sync/sync_roots.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace skein {
namespace {

void appendAll(std::vector<Notice>& notices, const std::vector<Notice>& more)
{
    notices.insert(notices.end(), more.begin(), more.end());
}

/// The store that `path` is, or is one of the files or directories of.
Result<std::pair<QString, Manifest>> findFolder(FileSystem& files, const QString& path)
{
    constexpr int deepestFile = 4; // meta/skein/views/<file>
    const bool isDirectory = bool(files.list(path));
    QString root = path;
    for (int level = 0; level <= deepestFile; ++level) {
        auto manifest = Manifest::read(files, root);
        const QString inside = path.mid(root.size() + 1);
        const bool mayHoldPath = level == 0 || (level == 1 && !isDirectory) || inside.startsWith(u"nodes") ||
                                 inside.startsWith(u"edges") || inside.startsWith(u"vectors") ||
                                 inside.startsWith(u"meta");
        if (manifest && mayHoldPath)
            return std::pair(root, *manifest);
        if (!manifest && mayHoldPath && manifest.error().code != ErrorCode::NotFound)
            return manifest.error();
        root = parentOf(root);
    }
    return Error{ErrorCode::NotAStore,
                 isDirectory ? QObject::tr("There is no graph here: the folder has no graph.json. If it is on a drive "
                                           "or in the cloud, check that it is connected and has finished syncing.")
                             : QObject::tr("This file is not a graph, and is not inside a graph's folder."),
                 path};
}

} // namespace

Result<std::unique_ptr<Store>> FolderStore::open(const QString& path, const OpenOptions& options, ProgressSpan progress)
{
    SKEIN_LET(found, findFolder(*options.device.files, path));
    auto store = std::make_unique<FolderStore>(options.device, found.first, found.second);
    if (const Status attached = store->attachAppData(options); !attached) {
        if (attached.error().code == ErrorCode::MovedOrCopied)
            return attached.error();
        store->m_journal.reset();
        store->m_journalFailure = attached.error();
        store->addLastingNotice(unusableAppDataNotice(attached.error()));
    }
    if (options.sparesMount && !sync::remoteMountOf(found.first).isEmpty() && store->ownWriters().empty() &&
        !(store->m_vault && store->m_vault->hasSeenAnything()))
        store->m_loader.setFetching(FolderLoader::Fetching::None);
    for (const Notice& notice : siblingNotices(*options.device.files, found.first, found.second.id))
        store->addLastingNotice(notice);
    SKEIN_TRY(store->refresh(progress));
    return std::unique_ptr<Store>(std::move(store));
}

Status FolderStore::create(const QString& root, const CreateOptions& options)
{
    return Manifest::create(*options.device.files, root, options.name.isEmpty() ? fileNameOf(root) : options.name,
                            options.formatVersion == 0 ? Manifest::newestVersion : options.formatVersion,
                            options.device.now());
}

FolderStore::FolderStore(Device device, const QString& root, const Manifest& manifest)
    : m_device(std::move(device)), m_root(root), m_storeId(manifest.id), m_loader(*m_device.files, root, m_graph),
      m_info{QStringLiteral("folder"), manifest.version, manifest.name, root, {}}
{
}

Status FolderStore::attachAppData(const OpenOptions& options)
{
    FileSystem& files = *m_device.files;
    StoreIdentity identity{m_storeId, m_root, {}, {}, {}};
    identity.isAlsoAt = [&](const QString& location) {
        const auto other = Manifest::read(files, location);
        return other && other->id == m_storeId;
    };
    identity.hasPendingEdits = [&](const QString& directory) {
        Journal journal(files, directory);
        const auto session = journal.open();
        return session && !session->state().pendingParts().empty();
    };
    identity.holdsPublishedWork = [&](const QString& directory) {
        const auto scan = FolderScan::of(files, m_root);
        Journal journal(files, directory);
        const auto session = journal.open();
        return scan && session && findLostFiles(session->state().files, *scan).empty();
    };
    SKEIN_LET(directory, claimAppData(options, identity, m_lastingNotices));
    m_info.appDataPath = directory;
    m_journal = std::make_unique<Journal>(files, directory);
    SKEIN_LET(session, m_journal->open());
    m_graph.erasures = session.state().erasures;
    m_ownWriters = session.state().writers;
    SKEIN_LET(wasDamaged, session.setDamageAside());
    m_vault = std::make_unique<Vault>(files, directory, m_graph);
    if (wasDamaged) {
        addLastingNotice({NoticeCode::AppData,
                          QObject::tr("This device's record of its own edits was damaged. What could be read is in "
                                      "use, and the damaged file was set aside in %1.")
                              .arg(directory)});
    }
    return {};
}

StoreInfo FolderStore::info() const
{
    const std::lock_guard lock(m_stateMutex);
    return m_info;
}

std::vector<Notice> FolderStore::notices() const
{
    const std::lock_guard lock(m_stateMutex);
    std::vector<Notice> notices = m_notices;
    appendAll(notices, m_lastingNotices);
    if (m_vaultProblem)
        notices.push_back(*m_vaultProblem);
    return notices;
}

std::vector<Name> FolderStore::ownWriters() const
{
    const std::lock_guard lock(m_stateMutex);
    return m_ownWriters;
}

Frontier FolderStore::frontier(const Snapshot& graph) const
{
    std::unique_lock lock(m_stateMutex);
    const auto batches = m_batches;
    lock.unlock();
    return Frontier::of(graph, batches);
}

void FolderStore::addLastingNotice(const Notice& notice)
{
    const std::lock_guard lock(m_stateMutex);
    if (!std::ranges::contains(m_lastingNotices, notice))
        m_lastingNotices.push_back(notice);
}

Result<Journal::Session> FolderStore::openJournal()
{
    if (m_journalFailure)
        return *m_journalFailure;
    SKEIN_LET(session, m_journal->open());
    const Journal::State& state = session.state();
    if (state.erasures.cutOffs != m_graph.erasures.cutOffs)
        return Error{ErrorCode::Rewritten, QObject::tr("Something was erased from this graph. Open it again."), m_root};
    // At first the folder has all that was published. Later, the journal is the quicker to hear.
    mergeParts(m_partsMerged ? std::span(state.parts).subspan(*m_partsMerged) : state.pendingParts());
    m_partsMerged = state.parts.size();
    m_hasUnpublished = state.hasWorkLeft();
    const std::lock_guard lock(m_stateMutex);
    m_ownWriters = state.writers;
    return std::move(session);
}

void FolderStore::mergeParts(std::span<const JournalPart> parts)
{
    if (parts.empty())
        return;
    RecordBatch batch;
    for (const JournalPart& part : parts) {
        std::string lines;
        if (const Status read = m_journal->readLines(part, lines); !read) {
            addLastingNotice(
                {NoticeCode::Missing,
                 QObject::tr("Some of this device's edits could not be read. %1").arg(read.error().text())});
            continue;
        }
        batch.parseUnpadded(std::move(lines), part.place);
        m_graph.merge(batch);
    }
}

Result<Commit> FolderStore::commit(const Edit& edit, Name author, ProgressSpan progress)
{
    SKEIN_LET(session, openJournal());
    const SnapshotPtr before = m_graph.publish();
    SKEIN_LET(changes, edit(*before));
    SKEIN_TRY(changes.resolveAgainst(*before));
    if (changes.isEmpty())
        return Commit{before, before, {}, {}};

    std::unique_lock stateLock(m_stateMutex);
    const bool isSpoilt = session.state().writer == m_spoiltWriter;
    stateLock.unlock();
    if (isSpoilt || session.state().writer.isEmpty() || session.state().machineId != m_device.machineId)
        SKEIN_TRY(session.takeNewWriterId(m_device));
    const Name writer(session.state().writer.toStdString());
    stateLock.lock();
    m_ownWriters = session.state().writers;
    stateLock.unlock();
    const size_t count = changes.changes().size();
    const Stamp stamp =
        m_graph.withBuilder([&](GraphBuilder& builder) { return builder.nextStamp(m_device.now(), writer); });
    if (parseTimestamp(formatTimestamp(stamp.time)) != stamp.time)
        return Error{ErrorCode::Unsupported,
                     QObject::tr("A record is dated at the very end of the year 9999, so no edit can come after it. "
                                 "Convert the graph into a new store."),
                     m_root};
    const FolderTransaction transaction{changes, *before, stamp, Origin{writer, author, 1, randomNumber() | 1, count}};
    SKEIN_LET(parts, transaction.encode(progress.part(0, 0.7)));
    SKEIN_TRY(m_graph.mergeIfSaved(
        count, [&](size_t at) -> const Change& { return transaction.changes.changes()[at]; },
        [&](size_t at) { return transaction.record(at); }, [&] { return session.addTransaction(std::move(parts)); }));
    m_partsMerged = session.state().parts.size();
    m_hasUnpublished = true;
#ifdef __GLIBC__
    // Else the heap keeps what the encoded parts took, while publishing takes more.
    if (count > 100'000)
        malloc_trim(0);
#endif
    return Commit{before, m_graph.publish(), std::move(changes), transaction.stamp};
}

Status FolderStore::runPublisher(const std::function<Status(Publisher&)>& step)
{
    const std::lock_guard lock(m_folderMutex);
    Publisher publisher(m_device, info(), m_storeId, *m_journal);
    const Status outcome = step(publisher);
    SKEIN_TRY(openJournal());
    for (const auto& [path, size] : publisher.written())
        m_loader.expectOwnFile(path, size);
    return outcome;
}

Status FolderStore::publish(ProgressSpan progress)
{
    if (!m_hasUnpublished)
        return {};
    return runPublisher([&](Publisher& publisher) { return publisher.publishPending(progress); });
}

Status FolderStore::restoreOwnWork()
{
    if (!m_hasLostFiles)
        return {};
    SKEIN_TRY(runPublisher([this](Publisher& publisher) -> Status {
        SKEIN_LET(count, publisher.restoreLostFiles(m_damaged));
        if (count > 0) {
            addLastingNotice(
                {NoticeCode::Restored, counted(count,
                                               QObject::tr("%1 file of this device's was lost, emptied or rolled back "
                                                           "in the folder, and has been put back."),
                                               QObject::tr("%1 files of this device's were lost, emptied or rolled "
                                                           "back in the folder, and have been put back."))});
        }
        return {};
    }));
    return refresh({});
}

Status FolderStore::refresh(ProgressSpan progress)
{
    const std::lock_guard folderLock(m_folderMutex);
    SKEIN_LET(manifest, Manifest::read(*m_device.files, m_root));
    if (manifest.id != m_storeId)
        return Error{ErrorCode::NotAStore, QObject::tr("The folder now holds a different graph."), m_root};

    // Only what was published before the folder is listed can be missed in the listing.
    std::map<QString, std::vector<Piece>> published;
    if (m_journal) {
        SKEIN_LET(session, openJournal());
        published = session.state().files;
    }
    SKEIN_LET(hasChanged, m_loader.load(progress));
    std::vector<Notice> notices = m_loader.notices();
    if (m_journal) {
        SKEIN_LET(ownFiles, compareWithJournal(published, notices));
        followWithVault(ownFiles, hasChanged);
    }
    const SnapshotPtr graph = m_graph.publish();
    m_folds.update(*m_device.files, m_root, m_loader.scan());
    std::erase_if(notices, [&](const Notice& notice) {
        return m_folds.isMadeGood(notice.path) &&
               (notice.code == NoticeCode::EmptyFile || notice.code == NoticeCode::TornTail ||
                notice.code == NoticeCode::DamagedRecord);
    });
    appendAll(notices, m_folds.awaited());
    appendAll(notices, vaultNotices(*graph));
    if (std::exchange(m_danglingCheckedAt, graph) != graph)
        m_danglingNotices = danglingEdgeNotices(*graph);
    appendAll(notices, m_danglingNotices);
    appendAll(notices, partialTransactionNotices(
                           m_graph.withBuilder([](GraphBuilder& builder) { return builder.partialTransactions(); })));
    appendAll(notices, missingDirectoryNotices(*m_device.files, m_root, m_loader.scan(), *graph));
    for (const QString& copy : manifest.copies)
        notices.push_back(
            {NoticeCode::ConflictCopy, QObject::tr("A conflict copy of graph.json. It holds no records."), copy});

    std::vector<Frontier::Batch> batches;
    for (const RecordFile& file : m_loader.scan().files) {
        if (const auto* known = m_loader.known(file.path); known && known->versions)
            batches.push_back({known->versions, file.name.shard != everyShard && file.place.kind != Kind::Vector});
    }

    const std::lock_guard stateLock(m_stateMutex);
    m_notices = std::move(notices);
    m_batches = std::move(batches);
    m_info.name = manifest.name;
    m_info.formatVersion = manifest.version;
    return {};
}

bool FolderStore::mayHaveChanged()
{
    const std::lock_guard lock(m_folderMutex);
    return m_hint.take(m_loader.scan().directories);
}

Status FolderStore::download(ProgressSpan progress)
{
    std::unique_lock lock(m_folderMutex);
    const auto before = m_loader.fetching();
    m_loader.setFetching(FolderLoader::Fetching::All);
    lock.unlock();
    Status fetched = refresh(progress);
    lock.lock();
    if (!fetched)
        m_loader.setFetching(before);
    return fetched;
}

Result<QSet<QString>> FolderStore::compareWithJournal(const std::map<QString, std::vector<Piece>>& published,
                                                      std::vector<Notice>& notices)
{
    SKEIN_LET(session, openJournal());
    if (hasForeignFilesUnderOurId(session.state(), m_loader.scan())) {
        const std::lock_guard lock(m_stateMutex);
        m_spoiltWriter = session.state().writer;
    }
    QSet<QString> ownFiles;
    m_damaged.clear();
    for (const RecordFile& file : m_loader.scan().files) {
        const auto planned = session.state().planned.find(file.path);
        if (planned == session.state().planned.end() || file.status.size > planned->second.end)
            continue;
        ownFiles.insert(file.path);
        if (const auto* known = m_loader.known(file.path); known && known->isDamaged())
            m_damaged.insert(file.path);
    }
    std::vector<LostFile> lost = findLostFiles(published, m_loader.scan(), m_damaged);
    // Another process may have folded it since.
    std::erase_if(lost, [&](const LostFile& file) { return !session.state().files.contains(file.path); });
    const QStringList cut = cutFoldedFiles(session.state(), m_loader.scan());
    m_hasLostFiles = !lost.empty() || std::any_of(cut.begin(), cut.end(),
                                                  [this](const QString& path) { return !m_folds.isMadeGood(path); });
    std::set<qint64> wanted;
    std::vector<JournalPart> parts;
    for (const LostFile& file : lost) {
        notices.push_back({NoticeCode::Missing,
                           QObject::tr("This device wrote this file, and it is now missing or cut short. Its records "
                                       "are shown from this device's own copy, and will be put back."),
                           file.path,
                           0,
                           {},
                           QObject::tr("Put %1 back from this device's own copy.").arg(file.path)});
        if (m_lostAndMerged.contains(file.path))
            continue;
        m_lostAndMerged.insert(file.path);
        for (const Piece& piece : file.pieces) {
            for (const JournalPart& part : session.state().partsBetween(piece.firstPart, piece.endPart)) {
                if (part.place == piece.place && wanted.insert(part.offset).second)
                    parts.push_back(part);
            }
        }
    }
    mergeParts(parts);
    return ownFiles;
}

} // namespace skein
