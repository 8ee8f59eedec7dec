#include "storage/folder/folder_store.h"

#include "storage/app_data.h"
#include "storage/folder/gap_notices.h"
#include "storage/folder/transaction_encoder.h"
#include "storage/wording.h"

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
        store->addLastingNotice(
            {NoticeCode::AppData,
             QObject::tr("This graph cannot be edited, because this device's app data cannot be used. %1")
                 .arg(attached.error().text())});
    }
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
    : m_device(std::move(device)), m_root(root), m_storeId(manifest.id),
      m_loader(*m_device.files, root, m_graph), m_info{
                                                    QStringLiteral("folder"), manifest.version, manifest.name, root, {}}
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
    SKEIN_LET(wasDamaged, session.setDamageAside());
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
    return notices;
}

void FolderStore::addLastingNotice(const Notice& notice)
{
    const std::lock_guard lock(m_stateMutex);
    if (std::find(m_lastingNotices.begin(), m_lastingNotices.end(), notice) == m_lastingNotices.end())
        m_lastingNotices.push_back(notice);
}

Result<Journal::Session> FolderStore::openJournal()
{
    if (m_journalFailure)
        return *m_journalFailure;
    SKEIN_LET(session, m_journal->open());
    const Journal::State& state = session.state();
    // At first the folder has all that was published. Later, the journal is the quicker to hear.
    mergeParts(m_partsMerged ? std::span(state.parts).subspan(*m_partsMerged) : state.pendingParts());
    m_partsMerged = state.parts.size();
    m_hasUnpublished = !state.pendingParts().empty() || state.unfinished;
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
        SKEIN_TRY(session.takeNewWriterId(m_device.machineId));
    const Name writer(session.state().writer.toStdString());
    const size_t count = changes.changes().size();
    const FolderTransaction transaction{changes, *before, m_graph.withBuilder([&](GraphBuilder& builder) {
                                            return builder.nextStamp(m_device.now(), writer);
                                        }),
                                        Origin{writer, author, 1, randomNumber() | 1, count}};
    SKEIN_LET(parts, transaction.encode(progress.part(0, 0.7)));
    SKEIN_TRY(session.addTransaction(parts));
    m_partsMerged = session.state().parts.size();
    m_hasUnpublished = true;

    PerKind<size_t> counts;
    for (const Change& change : changes.changes())
        ++counts[change.kind];
    m_graph.withBuilder([&](GraphBuilder& builder) {
        for (const Kind kind : allKinds)
            builder.reserve(kind, counts[kind]);
    });
    m_graph.merge(
        count, [&](size_t at) -> const Change& { return changes.changes()[at]; },
        [&](size_t at) { return transaction.record(at); });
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
    SKEIN_TRY(runPublisher([](Publisher& publisher) { return publisher.restoreLostFiles(); }));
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
    SKEIN_TRY(m_loader.load(progress));
    std::vector<Notice> notices = m_loader.notices();
    if (m_journal)
        SKEIN_TRY(compareWithJournal(published, notices));

    const SnapshotPtr graph = m_graph.publish();
    if (std::exchange(m_danglingCheckedAt, graph) != graph)
        m_danglingNotices = danglingEdgeNotices(*graph);
    appendAll(notices, m_danglingNotices);
    appendAll(notices, partialTransactionNotices(
                           m_graph.withBuilder([](GraphBuilder& builder) { return builder.partialTransactions(); })));
    appendAll(notices, missingDirectoryNotices(*m_device.files, m_root, m_loader.scan(), *graph));
    for (const QString& copy : manifest.copies)
        notices.push_back({NoticeCode::ConflictCopy, QObject::tr("A conflict copy of graph.json."), copy});

    const std::lock_guard stateLock(m_stateMutex);
    m_notices = std::move(notices);
    m_info.name = manifest.name;
    m_info.formatVersion = manifest.version;
    return {};
}

Status FolderStore::compareWithJournal(const std::map<QString, std::vector<Piece>>& published,
                                       std::vector<Notice>& notices)
{
    SKEIN_LET(session, openJournal());
    if (hasForeignFilesUnderOurId(session.state(), m_loader.scan())) {
        const std::lock_guard lock(m_stateMutex);
        m_spoiltWriter = session.state().writer;
    }
    const std::vector<LostFile> lost = findLostFiles(published, m_loader.scan());
    m_hasLostFiles = !lost.empty();
    std::set<qint64> wanted;
    std::vector<JournalPart> parts;
    for (const LostFile& file : lost) {
        notices.push_back({NoticeCode::Missing,
                           QObject::tr("This device wrote this file, and it is now missing or cut short. Its records "
                                       "are shown from this device's own copy, and will be put back."),
                           file.path});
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
    return {};
}

} // namespace skein
