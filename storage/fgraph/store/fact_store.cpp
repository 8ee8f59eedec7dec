#include "storage/fgraph/store/fact_store.h"

#include "storage/device/app_data.h"
#include "storage/device/app_data_upkeep.h"
#include "storage/fgraph/file/format.h"
#include "storage/fgraph/store/fact_writer.h"
#include "storage/wording.h"

#include <QDir>

namespace skein::fgraph {

namespace {

/// The moment of genesis tells a file and its copies from other files.
Result<QString> identityOf(const QString& path, const Device& device)
{
    FileSystem& files = *device.files;
    int64_t created = 0;
    const auto readCreation = [&](Database& database) {
        created = database.sql().number("SELECT value FROM fgraph_meta WHERE key='created_at'");
    };
    // An immutable reader takes no lock, makes no file and ignores the log.
    Status read = withDatabase(path, Access::Immutable, path, readCreation);
    if (!read && hasLog(files, path)) {
        const QTemporaryDir scratch = scratchDirectory(device);
        if (!scratch.isValid())
            return Error{ErrorCode::Io, scratch.errorString(), device.appDataRoot};
        SKEIN_TRY(copyDatabase(files, path, scratch.filePath("copy"), true));
        read = withDatabase(scratch.filePath("copy"), Access::Immutable, path, readCreation);
    }
    SKEIN_TRY(read);
    return "fgraph-" + QString::number(created);
}

Notice noticeOf(const WorkingCopy::Rival& rival, const QString& fileName)
{
    const bool isCopy = rival.name != fileName && rival.name != fileName + "-wal";
    if (isCopy && rival.theirs == 0)
        return {NoticeCode::ConflictCopy, QObject::tr("A conflict copy that adds nothing."), rival.name};
    const QString subject = rival.name == fileName ? QObject::tr("The file differs from this device's version.")
                            : isCopy
                                ? QObject::tr("This conflict copy differs from this device's version.")
                                : QObject::tr("Read with this stray log, the file differs from this device's version.");
    QStringList sentences{subject};
    if (rival.theirs > 0)
        sentences << counted(rival.theirs, QObject::tr("It has %1 change that this device lacks."),
                             QObject::tr("It has %1 changes that this device lacks."));
    if (rival.ours > 0 || rival.theirs == 0)
        sentences << counted(std::max<size_t>(rival.ours, 1), QObject::tr("It lacks %1 change that this device has."),
                             QObject::tr("It lacks %1 changes that this device has."));
    return {NoticeCode::Diverged, sentences.join(u' '), rival.name};
}

} // namespace

bool FactStore::suits(FileSystem& files, const QString& path)
{
    constexpr std::string_view header = "SQLite format 3";
    std::string start;
    return files.read(path, 0, header.size(), start) &&
           (start == header || path.endsWith(u".fgraph", Qt::CaseInsensitive));
}

Result<std::unique_ptr<Store>> FactStore::open(const QString& path, const OpenOptions& options, ProgressSpan progress)
{
    FileSystem& files = *options.device.files;
    SKEIN_LET(id, identityOf(path, options.device));
    const auto hasPendingEdits = [&](const QString& directory) {
        const auto session = WorkingCopy(files, path, directory).open();
        return session && session->state.hasUnpublished();
    };
    const auto isAlsoAt = [&, &id = id](const QString& location) {
        const auto other = identityOf(location, options.device);
        return other && *other == id;
    };
    std::vector<Notice> notices;
    const auto directory =
        claimAppData(options, {id, path, isAlsoAt, hasPendingEdits, [](const QString&) { return true; }}, notices);
    if (!directory && directory.error().code == ErrorCode::MovedOrCopied)
        return directory.error();
    SKEIN_LET(store, directory ? openMending(*directory, path, options.device, progress)
                               : openWithoutAppData(path, options.device, directory.error(), progress));
    if (store->m_views.setDamageAside())
        notices.push_back(
            {NoticeCode::AppData,
             QObject::tr("Some of this device's pins and styles were damaged. A copy was set aside in %1.")
                 .arg(store->m_info.appDataPath)});
    store->m_appDataNotices.insert(store->m_appDataNotices.end(), notices.begin(), notices.end());
    return std::unique_ptr<Store>(std::move(store));
}

Result<std::unique_ptr<FactStore>> FactStore::openIn(const QString& directory, const QString& path,
                                                     const Device& device, ProgressSpan progress)
{
    const QString name = fileNameOf(path);
    auto store = std::make_unique<FactStore>(device, StoreInfo{"fgraph", int(formatVersion),
                                                               name.contains(u'.') ? name.section(u'.', 0, -2) : name,
                                                               path, directory});
    if (store->m_copy.hasLostItsState())
        return Error{ErrorCode::NotFound, QObject::tr("The file is missing."), directory + "/copy.json"};
    {
        // A copy that was never synced may not have survived a power cut.
        SKEIN_LET(session, store->m_copy.open());
        if (!session.state.isDurable && !session.state.isInPlace && !session.state.baseMark.empty()) {
            session.state.baseMark.clear();
            SKEIN_TRY(store->m_copy.save(session));
        }
    }
    SKEIN_TRY(store->refresh(progress));
    return store;
}

Result<std::unique_ptr<FactStore>> FactStore::openWithoutAppData(const QString& path, const Device& device,
                                                                 const Error& cause, ProgressSpan progress)
{
    auto standIn = std::make_unique<QTemporaryDir>();
    if (!standIn->isValid())
        return cause;
    SKEIN_LET(store, openIn(standIn->path(), path, device, progress));
    store->m_standIn = std::move(standIn);
    store->m_appDataNotices = {unusableAppDataNotice(cause)};
    return std::move(store);
}

Result<std::unique_ptr<FactStore>> FactStore::openMending(const QString& directory, const QString& path,
                                                          const Device& device, ProgressSpan progress)
{
    auto opened = openIn(directory, path, device, progress);
    if (opened || opened.error().code == ErrorCode::Cancelled)
        return opened;
    // If this fails too, the fault is the file's own, and app data may hold the only sound copy.
    auto readOnly = openWithoutAppData(path, device, opened.error(), progress);
    if (!readOnly)
        return readOnly;
    WorkingCopy copy(*device.files, path, directory);
    for (const bool distrustsCopy : {false, true}) {
        if (!copy.isDamageBehind(opened.error()) || !copy.recover(distrustsCopy)) {
            // The cause may have passed.
            opened = openIn(directory, path, device, progress);
            return opened ? std::move(opened) : std::move(readOnly);
        }
        opened = openIn(directory, path, device, progress);
        if (!opened)
            continue;
        (*opened)->m_appDataNotices = {
            {NoticeCode::AppData, QObject::tr("Part of this device's copy of the graph was damaged, and was set aside "
                                              "in %1. Check that your latest edits are here.")
                                      .arg(directory)}};
        return opened;
    }
    return readOnly;
}

FactStore::FactStore(Device device, StoreInfo info)
    : m_device(std::move(device)), m_info(std::move(info)), m_copy(*m_device.files, m_info.path, m_info.appDataPath),
      m_views(*m_device.files, m_info.appDataPath)
{
}

StoreInfo FactStore::info() const
{
    StoreInfo info = m_info;
    if (m_standIn)
        info.appDataPath.clear();
    return info;
}

QString FactStore::whyReadOnly() const
{
    return m_standIn ? m_appDataNotices.front().message : QString();
}

SnapshotPtr FactStore::snapshot() const
{
    const std::lock_guard lock(m_stateMutex);
    return m_snapshot;
}

std::vector<Notice> FactStore::notices() const
{
    const std::lock_guard lock(m_stateMutex);
    std::vector<Notice> notices = m_appDataNotices;
    for (const WorkingCopy::Rival& rival : m_rivals)
        notices.push_back(noticeOf(rival, fileNameOf(m_info.path)));
    if (m_problem)
        notices.push_back(*m_problem);
    return notices;
}

std::vector<Name> FactStore::ownWriters() const
{
    const std::lock_guard lock(m_stateMutex);
    return {Name(m_state.device)};
}

bool FactStore::hasUnpublished() const
{
    const std::lock_guard lock(m_stateMutex);
    return m_state.hasUnpublished();
}

Result<FactScan> FactStore::scan(Database& database) const
{
    const View view(database);
    if (const Identity* last = m_loader.basis() ? view.ids().byId(m_loader.basis()) : nullptr;
        m_loader.basis() && (!last || last->gid != m_loader.lastEvent()))
        return Error{ErrorCode::Rewritten,
                     QObject::tr("The file has been replaced by one with another history. Open it again."),
                     m_info.path};
    return FactScan::of(view, m_loader.basis());
}

Status FactStore::load(const WorkingCopy::Session& session, ProgressSpan progress)
{
    const Access access = m_copy.readAccess(session);
    const auto mark = [&] {
        return access == Access::Immutable ? markOf(*m_device.files, m_info.path) : std::string();
    };
    SKEIN_LET(before, mark());
    Result<FactScan> scanned = Error();
    SKEIN_TRY(withDatabase(session.path, access, m_info.path, [&](Database& database) {
        const CancelScope cancellable(database, progress);
        database.sql().useSmallCache();
        scanned = scan(database);
    }));
    SKEIN_LET(after, mark());
    if (after != before)
        return load(session, progress);
    SKEIN_TRY(scanned);
    progress.report(2, 3);
    if (const Status added = m_loader.add(*scanned); !added)
        return Error{added.error().code, added.error().message, m_info.path};
    return m_views.catchUp(m_loader.builder());
}

Status FactStore::checkWritable() const
{
    return m_standIn ? Error{ErrorCode::Unsupported, whyReadOnly(), m_info.path} : Status();
}

SnapshotPtr FactStore::show(const WorkingCopy::State& state)
{
    SnapshotPtr graph = m_loader.builder().snapshot();
    const std::lock_guard lock(m_stateMutex);
    m_state = state;
    return m_snapshot = graph;
}

Result<Commit> FactStore::commit(const Edit& edit, Name author, ProgressSpan progress)
{
    SKEIN_TRY(checkWritable());
    SKEIN_LET(session, m_copy.open());
    SKEIN_TRY(m_copy.makeDurable(session));
    SKEIN_TRY(m_views.catchUp(m_loader.builder()));
    Commit commit;
    const Name device(session.state.device);
    bool hasFacts = false;
    const auto write = [&](Database& database) -> Status {
        SKEIN_LET(earlier, scan(database));
        SKEIN_TRY(m_loader.add(earlier));
        commit.before = show(session.state);
        SKEIN_LET(changes, edit(*commit.before));
        SKEIN_TRY(changes.resolveAgainst(*commit.before));
        commit.written = std::move(changes);
        const auto event = writeChanges(database, commit.written, *commit.before, author, device, progress);
        hasFacts = event.has_value();
        // Noted first: a crash in between then only publishes the file once too often.
        session.state.lastOwnEvent = event.value_or(session.state.lastOwnEvent);
        return hasFacts && !session.state.isInPlace ? m_copy.save(session) : Status();
    };
    Status planned;
    Result<FactScan> written = Error();
    Status done = m_copy.write(session, [&](Database& database) {
        database.atomically([&] {
            const CancelScope cancellable(database, progress);
            if (planned = write(database); !planned)
                fail(Fault::Cancelled, "");
            written = scan(database);
        });
    });
    SKEIN_TRY(planned);
    SKEIN_TRY(std::move(done));
    SKEIN_TRY(written);
    SKEIN_TRY(m_loader.add(*written));
    commit.stamp = hasFacts ? m_loader.lastStamp() : m_loader.builder().nextStamp(m_device.now(), device);
    SKEIN_TRY(m_views.add(commit.written, commit.stamp, author, m_loader.builder()));
    commit.after = show(session.state);
    if (commit.after == commit.before)
        commit.written = {};
    return commit;
}

Status FactStore::publish(ProgressSpan progress)
{
    if (!hasUnpublished())
        return {};
    SKEIN_TRY(refresh(progress));
    if (const QStringList others = rivalNames(); others.contains(fileNameOf(m_info.path)))
        return Error{ErrorCode::Io, QObject::tr("The file has been changed elsewhere too. Merge the two versions."),
                     m_info.path};
    SKEIN_TRY(m_copy.publish());
    return refresh({});
}

Status FactStore::refresh(ProgressSpan progress)
{
    constexpr int mostAttempts = 20;
    auto followed = m_copy.follow();
    for (int attempt = 1; attempt < mostAttempts && !followed && followed.error().code == ErrorCode::Contested;
         ++attempt)
        followed = m_copy.follow();
    // A file that is arriving or damaged leaves the last good one on show.
    const bool keepsLastGood = !followed && snapshot() && followed.error().code != ErrorCode::NotFound &&
                               followed.error().code != ErrorCode::Io;
    if (!followed && !keepsLastGood)
        return followed.error();
    progress.report(1, 4);
    SKEIN_LET(session, m_copy.open());
    SKEIN_TRY(load(session, progress));
    show(session.state);
    const std::lock_guard lock(m_stateMutex);
    m_problem.reset();
    if (followed)
        m_rivals = std::move(*followed);
    else
        m_problem = {NoticeCode::Arriving,
                     QObject::tr("%1 The graph is shown as it last was.").arg(followed.error().message),
                     fileNameOf(m_info.path)};
    return {};
}

bool FactStore::mayHaveChanged()
{
    const std::lock_guard lock(m_hintMutex);
    return m_hint.take({parentOf(m_info.path)});
}

void FactStore::keepSeen(size_t mostVersions)
{
    // A failure here comes again, and is told, at the first edit.
    if (auto session = mostVersions == SIZE_MAX ? m_copy.open() : Error(); session)
        std::ignore = m_copy.makeDurable(*session);
}

} // namespace skein::fgraph
