#include "storage/fileset/file_set_store.h"

#include "storage/dangling_edges.h"
#include "storage/device/app_data.h"
#include "storage/parallel.h"
#include "storage/wording.h"
#include <QScopedValueRollback>

namespace skein {

namespace {

Error filesChanged(const QString& root)
{
    return {ErrorCode::Contested, QObject::tr("Another program is writing to the store."), root};
}

bool isFaultOfFiles(const Error& error)
{
    return error.code == ErrorCode::Damaged || error.code == ErrorCode::MixedFiles ||
           error.code == ErrorCode::Unsupported;
}

/// A file that went while the others stayed as they were took part of the graph with it.
Status checkNoneLost(const FileMarks& before, const FileMarks& now, const QStringList& paths)
{
    constexpr qint64 headerOnly = 8;
    std::optional<QString> lost;
    for (size_t at = 0; at < before.size(); ++at) {
        if (now[at].isAbsent() && before[at].size > headerOnly)
            lost = paths[qsizetype(at)];
        else if (!now[at].isAbsent() && now[at] != before[at])
            return {};
    }
    return lost ? Status(Error{ErrorCode::MixedFiles, QObject::tr("The file is missing."), *lost}) : Status();
}

} // namespace

Result<std::unique_ptr<Store>> FileSetStore::open(std::unique_ptr<FileSet> format, const OpenOptions& options,
                                                  ProgressSpan progress)
{
    FileSystem& files = format->files();
    StoreInfo info = format->info();
    MarkCache marks;
    SKEIN_LET(survey, FileSurvey::of(*format, false));
    const auto never = [](const QString&) { return false; };
    StoreIdentity identity{
        info.format, info.path,
        [&](const QString& location) { return files.exists(location + u'/' + format->names().first()); }, never,
        [](const QString&) { return true; }};
    // These formats have no id, so only the very same files are taken for a store that has moved.
    identity.couldOwn = [&, &survey = survey](const QString& directory) {
        const FileMarks then = KeptHistory::lastSeenIn(files, directory).marks;
        const auto now = then.empty() || !survey.cloudOnly.empty()
                             ? Error()
                             : marks.marksOf(files, format->ownPaths(), survey.listing);
        return now && *now == then;
    };
    std::vector<Notice> notices;
    if (const auto directory = claimAppData(options, identity, notices))
        format->useAppData(info.appDataPath = *directory);
    else
        notices = {unusableAppDataNotice(directory.error())};

    auto store = std::make_unique<FileSetStore>(std::move(format), std::move(info));
    store->m_marks = std::move(marks);
    Status replayed;
    parallelTasks(2, [&, &survey = survey](size_t task, size_t) {
        if (task == 0) {
            if (const auto session = store->m_history.open(); !session)
                replayed = session.error();
        } else if (survey.cloudOnly.empty()) {
            // The refresh below finds them ready.
            std::ignore = store->m_marks.marksOf(files, store->m_format->ownPaths(), survey.listing);
        }
    });
    if (!replayed) {
        notices = {unusableAppDataNotice(replayed.error())};
        StoreInfo withoutAppData = store->m_info;
        withoutAppData.appDataPath.clear();
        store = std::make_unique<FileSetStore>(std::move(store->m_format), std::move(withoutAppData));
    }
    if (store->m_history.wasDamaged())
        notices = {{NoticeCode::AppData,
                    QObject::tr("Part of this device's history of the graph was damaged, and was set aside in %1.")
                        .arg(store->m_info.appDataPath)}};
    if (!notices.empty())
        store->m_appDataNotice = notices.front();
    SKEIN_TRY(store->refresh(progress));
    if (const auto& fault = store->m_outlook.fault;
        fault && fault->code != ErrorCode::MixedFiles && !(fault->code == ErrorCode::Damaged && options.salvages))
        return *fault;
    return std::unique_ptr<Store>(std::move(store));
}

FileSetStore::FileSetStore(std::unique_ptr<FileSet> format, StoreInfo info)
    : m_format(std::move(format)), m_info(std::move(info)), m_history(m_format->files(), m_info.appDataPath)
{
}

SnapshotPtr FileSetStore::snapshot() const
{
    const std::lock_guard lock(m_stateMutex);
    return m_snapshot;
}

bool FileSetStore::hasUnpublished() const
{
    const std::lock_guard lock(m_stateMutex);
    return m_hasWaiting;
}

std::vector<Notice> FileSetStore::notices() const
{
    const std::lock_guard lock(m_stateMutex);
    std::vector<Notice> notices = m_outlook.survey.cloudOnly;
    notices.insert(notices.end(), m_outlook.obstacles.begin(), m_outlook.obstacles.end());
    for (const FileSurvey::Copies& copies : m_outlook.survey.copies) {
        for (const QString& name : copies.names)
            notices.push_back(
                {NoticeCode::Diverged, QObject::tr("This conflict copy is not part of the graph yet."), name});
    }
    notices.insert(notices.end(), m_outlook.notices.begin(), m_outlook.notices.end());
    if (m_snapshot->danglingCount() > 0)
        notices.push_back(danglingEdgesNotice(m_snapshot->danglingCount()));
    if (m_appDataNotice)
        notices.push_back(*m_appDataNotice);
    return notices;
}

QString FileSetStore::whyReadOnly() const
{
    if (m_info.appDataPath.isEmpty() && m_appDataNotice)
        return m_appDataNotice->message;
    const std::lock_guard lock(m_stateMutex);
    if (!m_outlook.survey.cloudOnly.empty())
        return QObject::tr("The graph cannot be edited while some of its files are only in the cloud.");
    if (!m_outlook.obstacles.empty())
        return QObject::tr("The graph cannot be edited as it is. %1").arg(m_outlook.obstacles.front().text());
    if (!m_outlook.survey.copies.empty())
        return QObject::tr("The graph cannot be edited until the conflict copy %1 is merged.")
            .arg(inQuotes(m_outlook.survey.copies.front().names.front()));
    return m_format->whyReadOnly();
}

SnapshotPtr FileSetStore::show()
{
    SnapshotPtr graph = m_history.graph();
    const std::lock_guard lock(m_stateMutex);
    m_hasWaiting = m_history.hasWaiting();
    return m_snapshot = graph;
}

Result<Commit> FileSetStore::commit(const Edit& edit, Name author, ProgressSpan)
{
    if (const QString reason = whyReadOnly(); !reason.isEmpty())
        return Error{ErrorCode::Unsupported, reason, m_info.path};
    return record(
        [&](const Snapshot& graph) -> Result<ChangeSet> {
            SKEIN_LET(changes, edit(graph));
            SKEIN_TRY(changes.resolveAgainst(graph));
            for (const Change& change : changes.changes()) {
                if (const QString refusal = change.deleted || !belongsInFiles(change.kind, change.key)
                                                ? QString()
                                                : m_format->refusalOf(change);
                    !refusal.isEmpty())
                    return Error{ErrorCode::BadInput, refusal};
            }
            SKEIN_TRY(m_format->checkRules(changes));
            return std::move(changes);
        },
        author);
}

Result<Commit> FileSetStore::record(const Edit& edit, Name author)
{
    SKEIN_LET(session, m_history.open());
    Q_UNUSED(session);
    Commit commit{show(), {}, {}, {}};
    SKEIN_LET(changes, edit(*commit.before));
    if (!changes.isEmpty()) {
        SKEIN_LET(stamp, m_history.addEdit(changes, author, m_format->device().now()));
        commit.stamp = stamp;
    }
    commit.written = std::move(changes);
    commit.after = show();
    return commit;
}

void FileSetStore::keepSeen(size_t mostVersions)
{
    const SnapshotPtr graph = snapshot();
    // A failure here comes again, and is told, at the first edit.
    if (const auto session =
            graph->count(Kind::Node) + graph->count(Kind::Edge) <= mostVersions ? m_history.open() : Error();
        session && !m_history.filed().marks.empty())
        std::ignore = m_history.keep();
}

bool FileSetStore::mayHaveChanged()
{
    const std::lock_guard lock(m_hintMutex);
    return m_hint.take({m_info.path});
}

Status FileSetStore::refresh(ProgressSpan progress)
{
    const std::lock_guard pass(m_passMutex);
    return look(Look::IfChanged, progress);
}

Status FileSetStore::download(ProgressSpan progress)
{
    const std::lock_guard pass(m_passMutex);
    m_fetches = true;
    return look(Look::IfChanged, progress);
}

Status FileSetStore::look(Look depth, ProgressSpan progress)
{
    constexpr int mostAttempts = 20;
    Status looked = lookOnce(depth, progress);
    for (int attempt = 1; attempt < mostAttempts && !looked && looked.error().code == ErrorCode::Contested; ++attempt) {
        // A writer that is a Skein finishes first.
        const auto lock = attempt == mostAttempts / 2 && !m_holdsDirectory ? lockDirectory() : nullptr;
        looked = lookOnce(depth, progress);
    }
    return looked;
}

Status FileSetStore::lookOnce(Look depth, ProgressSpan progress)
{
    FiledGraph filed;
    {
        SKEIN_LET(session, m_history.open());
        Q_UNUSED(session);
        filed = m_history.filed();
        show();
    }
    SKEIN_LET(survey, FileSurvey::of(*m_format, m_fetches));
    if (depth == Look::IfChanged && !m_outlook.source.paths.isEmpty() && survey.hasSameFilesAs(m_outlook.survey) &&
        filed.marks == m_outlook.filedMarks)
        return {};
    Outlook outlook{std::move(survey), {m_format->ownPaths()}, filed.marks};
    if (depth == Look::Thorough)
        m_marks.clear();
    if (outlook.survey.cloudOnly.empty()) {
        outlook.obstacles = m_format->lookAround();
        SKEIN_LET(paths, m_format->pathsToRead());
        SKEIN_LET(marks, m_marks.marksOf(m_format->files(), paths, outlook.survey.listing));
        if (std::all_of(marks.begin(), marks.end(), std::mem_fn(&FileMark::isAbsent)) && !filed.marks.empty() &&
            marks != filed.marks)
            return Error{ErrorCode::NotFound, QObject::tr("The store's files are gone."), m_info.path};
        outlook.source = {paths, marks};
        auto notices = takeIn(outlook, filed, depth, progress);
        if (!notices && !isFaultOfFiles(notices.error()))
            return notices.error();
        if (notices) {
            outlook.notices = std::move(*notices);
            outlook.filedMarks = marks;
        } else {
            SKEIN_TRY(noteFault(outlook, notices.error(), depth));
        }
    }
    const std::lock_guard lock(m_stateMutex);
    m_outlook = std::move(outlook);
    return {};
}

Result<std::vector<Notice>> FileSetStore::takeIn(const Outlook& outlook, const FiledGraph& filed, Look depth,
                                                 ProgressSpan progress)
{
    std::vector<Notice> notices;
    const FileMarks marks = outlook.source.marks.value_or(FileMarks());
    if (marks == filed.marks && !filed.hadNotices && depth == Look::IfChanged)
        return notices;
    SKEIN_TRY(checkNoneLost(filed.marks, marks, outlook.source.paths));
    const Micros time = std::min(outlook.survey.lastModified, m_format->device().now());
    // What was read while it changed, even a fault, means nothing.
    const auto read = [&](const ElementSink& take) -> Status {
        auto told = m_format->read(outlook.source, take, progress);
        SKEIN_LET(after, FileSurvey::of(*m_format, m_fetches));
        if (!after.hasSameFilesAs(outlook.survey))
            return filesChanged(m_info.path);
        SKEIN_TRY(told);
        notices = std::move(*told);
        return {};
    };
    bool hasWaiting = false;
    {
        SKEIN_LET(session, m_history.open());
        Q_UNUSED(session);
        hasWaiting = m_history.hasWaiting();
        if (m_history.isBlank()) {
            SKEIN_TRY(m_history.begin(time, [&](const ElementSink& take, FiledGraph& first) -> Status {
                SKEIN_TRY(read(take));
                first.marks = marks;
                first.hadNotices = !notices.empty();
                return {};
            }));
            show();
            return notices;
        }
    }
    auto additions = hasWaiting || filed.hadNotices || depth == Look::Thorough
                         ? std::nullopt
                         : m_format->readAdditions(*filed.history, filed.marks, marks);
    SKEIN_LET(differences, additions ? Result<ChangeSet>(std::move(*additions)) : filed.differencesFrom(read));

    SKEIN_LET(session, m_history.open());
    Q_UNUSED(session);
    FiledGraph now = m_history.filed();
    if (now.marks != filed.marks || now.publishedUpTo != filed.publishedUpTo)
        return filesChanged(m_info.path);
    if (marks != filed.marks) {
        now.marks = marks;
        now.hadNotices = !notices.empty();
        if (m_history.hasWaiting())
            differences = now.reconciled(differences);
        SKEIN_TRY(m_history.addFound(differences, now, time));
    }
    show();
    return notices;
}

// The last sound graph stays on show. If there never was one, the readable part stands in.
Status FileSetStore::noteFault(Outlook& outlook, const Error& fault, Look depth)
{
    const QString name = fault.path.isEmpty() ? m_format->names().first() : fileNameOf(fault.path);
    outlook.fault = Error{fault.code, fault.message, m_format->pathOf(name)};
    outlook.obstacles.push_back(
        {fault.code == ErrorCode::MixedFiles ? NoticeCode::MixedFiles : NoticeCode::DamagedFile, fault.message, name});
    if (fault.code == ErrorCode::Unsupported)
        return {};
    const auto readLeniently = [&](const ElementSink& take, FiledGraph&) -> Status {
        SKEIN_LET(losses, m_format->read({outlook.source.paths}, take, {}));
        std::erase_if(losses, [&](const Notice& loss) { return loss.message == fault.message; });
        outlook.notices = std::move(losses);
        return {};
    };
    {
        SKEIN_LET(session, m_history.open());
        Q_UNUSED(session);
        if (m_history.isBlank()) {
            SKEIN_TRY(m_history.begin(outlook.survey.lastModified, readLeniently));
            show();
            return {};
        }
    }
    FiledGraph unused;
    return depth == Look::Thorough ? readLeniently({}, unused) : Status();
}

std::unique_ptr<FileLock> FileSetStore::lockDirectory() const
{
    FileSystem& files = m_format->files();
    auto lock = files.exists(m_info.path) ? files.lock(m_info.path, true) : Error();
    if (!lock && !m_info.appDataPath.isEmpty())
        lock = files.lock(m_info.appDataPath + "/files.lock", true);
    return lock ? std::move(*lock) : nullptr;
}

Status FileSetStore::publish(ProgressSpan progress)
{
    const std::lock_guard pass(m_passMutex);
    if (!hasUnpublished() && !m_format->wantsUpkeep())
        return {};
    return whileLocked([&]() -> Status {
        if (const QString reason = whyReadOnly(); !reason.isEmpty())
            return hasUnpublished() ? Error{ErrorCode::Io, reason, m_info.path} : Status();
        return writeFiles(false, progress);
    });
}

Status FileSetStore::whileLocked(const std::function<Status()>& write)
{
    constexpr int mostAttempts = 5;
    const auto lock = lockDirectory();
    const QScopedValueRollback holding(m_holdsDirectory, true);
    for (int attempt = 1;; ++attempt) {
        SKEIN_TRY(look(Look::IfChanged, {}));
        if (Status written = write();
            written || written.error().code != ErrorCode::Contested || attempt == mostAttempts)
            return written;
    }
}

Status FileSetStore::writeFiles(bool isAfresh, ProgressSpan progress)
{
    FileWriting writing{{}, {}, m_outlook.source.marks.value_or(FileMarks()), isAfresh};
    Stamp last;
    {
        SKEIN_LET(session, m_history.open());
        Q_UNUSED(session);
        writing.graph = m_history.graph();
        writing.transactions = m_history.waitingTransactions();
        last = m_history.lastEdit();
    }
    writing.checkUnchanged = [this]() -> Status {
        SKEIN_LET(survey, FileSurvey::of(*m_format, m_fetches));
        return survey.hasSameFilesAs(m_outlook.survey) ? Status() : filesChanged(m_info.path);
    };
    const bool hasWork =
        isAfresh || !writing.transactions.empty() || m_format->wantsUpkeep() || !m_outlook.notices.empty();
    SKEIN_LET(marks, hasWork ? m_format->write(writing, progress) : writing.marks);
    {
        SKEIN_LET(session, m_history.open());
        Q_UNUSED(session);
        // Dropped records may still lie in the middle of a log.
        SKEIN_TRY(m_history.addFound({}, {{}, marks, !m_outlook.notices.empty() && !isAfresh, last},
                                     m_format->device().now()));
    }
    return look(Look::IfChanged, {});
}

} // namespace skein
