#include "storage/fgraph/store/working_copy.h"

#include "storage/fgraph/copies/backup.h"
#include "storage/fgraph/store/event_merge.h"
#include "storage/io/native_file.h"
#include "storage/wording.h"
#include "sync/file_names.h"
#include <future>

namespace skein::fgraph {

namespace {

constexpr int64_t stateVersion = 1;

Uuid uuidIn(const Json& value)
{
    return Uuid::parse(value.text()).value_or(Uuid());
}

/// SQLite writes to damaged pages without complaint, and the edit may then be missing.
bool hasSoundPages(Database& database)
{
    try {
        return database.sql().number("SELECT quick_check<>'ok' FROM pragma_quick_check") == 0;
    } catch (const Failure& failure) {
        if (failure.fault() != Fault::Format)
            throw;
        return false;
    }
}

bool hasSoundPages(const QString& path, Access access)
{
    bool isSound = false;
    const Status opened = withDatabase(path, access, path, [&](Database& database) {
        database.sql().useSmallCache();
        isSound = hasSoundPages(database);
    });
    return opened && isSound;
}

QString damagedPagesMessage()
{
    return QObject::tr(
        "Some of the file's pages are damaged, so your edits have not been written to it. Run the doctor.");
}

bool isLocalCopy(const sync::DirectoryEntry& entry)
{
    return entry.name.startsWith(u"local-") && entry.name.endsWith(u".fgraph");
}

bool holdsNothingOfOurs(const WorkingCopy::State& state)
{
    return state.lastOwnEvent == Uuid() && state.rewrites == 0;
}

} // namespace

WorkingCopy::WorkingCopy(FileSystem& files, QString sharedPath, QString directory)
    : m_files(files), m_shared(std::move(sharedPath)), m_directory(std::move(directory))
{
}

Result<WorkingCopy::Session> WorkingCopy::open()
{
    SKEIN_LET(lock, m_files.lock(m_directory + "/copy.lock", true));
    Session session{std::move(lock), {}, {}};
    const QString path = m_directory + "/copy.json";
    if (!m_files.exists(path)) {
        session.state.device = 'd' + toHex(randomNumber());
        SKEIN_TRY(save(session));
    }
    SKEIN_LET(text, m_files.readAll(path, 1 << 20));
    const auto saved = attempt([&text = text] { return Json::parse(text); });
    if (saved && (*saved)["version"].integer() > stateVersion)
        return Error{ErrorCode::Unsupported, QObject::tr("A newer Skein wrote this. Update Skein to edit the store."),
                     path};
    if (!saved || (*saved)["version"].integer() != stateVersion)
        return Error{ErrorCode::BadInput, QObject::tr("The file is damaged."), path};
    const Json& state = *saved;
    session.state = {state["device"].text(),     state["in_place"].isTrue(),  toQString(state["local"].text()),
                     state["durable"].isTrue(),  state["base"].text(),        uuidIn(state["last_own"]),
                     uuidIn(state["published"]), state["rewrites"].integer(), state["published_rewrites"].integer()};
    session.path = session.state.isInPlace ? m_shared : m_directory + u'/' + session.state.local;
    return session;
}

Status WorkingCopy::save(const Session& session)
{
    const State& state = session.state;
    const Json saved = Json::object({{"version", stateVersion},
                                     {"device", state.device},
                                     {"in_place", state.isInPlace},
                                     {"local", state.local.toStdString()},
                                     {"durable", state.isDurable},
                                     {"base", state.baseMark},
                                     {"last_own", state.lastOwnEvent.toString()},
                                     {"published", state.publishedEvent.toString()},
                                     {"rewrites", state.rewrites},
                                     {"published_rewrites", state.publishedRewrites}});
    return m_files.writeWhole(m_directory + "/copy.json", saved.canonical(), true);
}

Status WorkingCopy::makeDurable(Session& session)
{
    if (session.state.isInPlace || session.state.isDurable)
        return {};
    SKEIN_TRY(syncFile(session.path));
    session.state.isDurable = true;
    return save(session);
}

Status WorkingCopy::write(const Session& session, const std::function<void(Database&)>& work)
{
    return withDatabase(session.path, Access::Write, m_shared, [&](Database& database) {
        // A copy is checked as it is published.
        if (session.state.isInPlace && !m_wasCheckedInPlace && !hasSoundPages(database))
            fail(Fault::Io, damagedPagesMessage().toStdString());
        m_wasCheckedInPlace = session.state.isInPlace;
        work(database);
    });
}

Access WorkingCopy::readAccess(const Session& session) const
{
    // An ordinary reader would leave -wal and -shm files beside a file that has none.
    return session.state.isInPlace && !m_files.exists(m_shared + "-wal") ? Access::Immutable : Access::Read;
}

Result<WorkingCopy::Rival> WorkingCopy::fetch(const QString& name, const std::string& mark, bool withLog)
{
    const QString source = parentOf(m_shared) + u'/' + (withLog && name.endsWith(u"-wal") ? name.chopped(4) : name);
    // Named after what it is a copy of, so that it is made once.
    Rival rival{name,
                m_directory + "/copy-" + toQString(toHex(hashBytes(name.toStdString() + mark, withLog))) + ".fgraph",
                mark};
    if (m_files.exists(rival.copy))
        return rival;
    const QString staged = rival.copy + ".tmp";
    Status copied = copyDatabase(m_files, source, staged, withLog);
    if (const auto now = markOf(m_files, source); !now || *now != mark)
        copied = Error{ErrorCode::Contested, QObject::tr("The file is being written."), source};
    copied = copied ? withDatabase(staged, Access::Immutable, source, [](Database&) {}) : copied;
    copied = copied ? m_files.rename(staged, rival.copy, true) : copied;
    removeDatabase(m_files, staged);
    SKEIN_TRY(copied);
    return rival;
}

Status WorkingCopy::compare(Rival& rival, const Session& session)
{
    std::vector<Uuid> ours;
    std::vector<Uuid> theirs;
    SKEIN_TRY(withDatabase(session.path, readAccess(session), m_shared,
                           [&](Database& database) { ours = eventsOf(database); }));
    SKEIN_TRY(withDatabase(rival.copy, Access::Immutable, rival.name,
                           [&](Database& database) { theirs = eventsOf(database); }));
    rival.theirs = countUnknown(theirs, ours);
    rival.ours = countUnknown(ours, theirs);
    return {};
}

Status WorkingCopy::switchTo(Session& session, const Rival& rival)
{
    session.state.local = "local-" + toQString(toHex(randomNumber())) + ".fgraph";
    session.path = m_directory + u'/' + session.state.local;
    SKEIN_TRY(m_files.rename(rival.copy, session.path, false));
    session.state.isDurable = false;
    // The copy that it replaces may hold the only durable record of our edits.
    return session.state.lastOwnEvent == Uuid() ? save(session) : makeDurable(session);
}

Status WorkingCopy::followFile(const std::string& mark, std::vector<Rival>& rivals)
{
    const QString name = fileNameOf(m_shared);
    // A log that no program has open may belong to another version of the file, and would then undo its changes.
    const bool logIsInDoubt = hasLog(m_files, m_shared) && !NativeFile::isOpenInSqlite(m_shared);
    auto fetched = fetch(name, mark, true);
    if (auto bare = logIsInDoubt ? fetch(name, mark, false) : Error(); bare) {
        const Session withoutLog{{}, {}, bare->copy};
        const bool isSound = fetched && compare(*fetched, withoutLog) && fetched->ours == 0 &&
                             hasSoundPages(fetched->copy, Access::Immutable);
        if (!isSound && fetched)
            rivals.push_back({name + "-wal", fetched->copy, mark});
        if (!isSound)
            fetched = std::move(bare);
    }
    SKEIN_LET(incoming, std::move(fetched));
    SKEIN_LET(session, open());
    State& state = session.state;
    bool hasOurWork = state.lastOwnEvent == Uuid() && !state.hasUnpublished();
    if (!hasOurWork) {
        SKEIN_TRY(compare(incoming, session));
        hasOurWork = incoming.ours == 0 && (state.rewrites == state.publishedRewrites || incoming.theirs > 0);
    }
    if (hasOurWork) {
        state.publishedEvent = state.lastOwnEvent;
        state.publishedRewrites = state.rewrites;
        state.baseMark = rivals.empty() ? mark : std::string();
        return switchTo(session, incoming);
    }
    bool isOurBase = false;
    SKEIN_TRY(withDatabase(incoming.copy, Access::Immutable, m_shared, [&](Database& database) {
        isOurBase = incoming.theirs == 0 && state.hasUnpublished() &&
                    (state.publishedEvent == Uuid() || database.ids().byGid(state.publishedEvent));
    }));
    if (!isOurBase) {
        rivals.push_back(incoming);
        return {};
    }
    state.baseMark = mark;
    return save(session);
}

Status WorkingCopy::followCopies(std::vector<Rival>& rivals)
{
    SKEIN_LET(entries, m_files.list(parentOf(m_shared)));
    const QString name = fileNameOf(m_shared);
    const QString suffix = name.mid(std::max<qsizetype>(name.lastIndexOf(u'.'), 0));
    for (const auto& entry : entries) {
        const bool isMarked = sync::hasConflictMark(entry.name, name) ||
                              (entry.name.endsWith(suffix) &&
                               sync::hasConflictMark(entry.name.chopped(suffix.size()), name.chopped(suffix.size())));
        if (!isMarked || entry.isDirectory || entry.isCloudOnly || entry.name.endsWith(u"-wal") ||
            entry.name.endsWith(u"-shm"))
            continue;
        SKEIN_LET(mark, markOf(m_files, parentOf(m_shared) + u'/' + entry.name));
        if (auto copy = fetch(entry.name, mark, false))
            rivals.push_back(std::move(*copy));
    }
    return {};
}

Result<std::vector<WorkingCopy::Rival>> WorkingCopy::follow()
{
    SKEIN_LET(lock, m_files.lock(m_directory + "/publish.lock", true));
    Q_UNUSED(lock);
    SKEIN_LET(mark, markOf(m_files, m_shared));
    SKEIN_LET(before, [&]() -> Result<State> {
        SKEIN_LET(session, open());
        return session.state;
    }());
    std::vector<Rival> rivals;
    if (!before.isInPlace && !mark.empty() &&
        (mark != before.baseMark || !m_files.exists(m_directory + u'/' + before.local)))
        SKEIN_TRY(followFile(mark, rivals));
    SKEIN_TRY(followCopies(rivals));
    if (mark.empty() && rivals.empty())
        return Error{ErrorCode::NotFound, QObject::tr("The file is gone."), m_shared};

    SKEIN_LET(session, open());
    for (Rival& rival : rivals)
        SKEIN_TRY(compare(rival, session));
    if (mark.empty())
        rivals.front().ours += 1; // so that a merge puts the file back
    SKEIN_TRY(removeOtherCopies(session.state, rivals));
    return rivals;
}

Status WorkingCopy::removeOtherCopies(const State& state, const std::vector<Rival>& kept)
{
    SKEIN_LET(entries, m_files.list(m_directory));
    for (const auto& entry : entries) {
        const bool isInUse = (!state.local.isEmpty() && entry.name.startsWith(state.local)) ||
                             std::any_of(kept.begin(), kept.end(),
                                         [&](const Rival& rival) { return fileNameOf(rival.copy) == entry.name; });
        if (!isInUse && entry.name.contains(u".fgraph") && !entry.name.startsWith(u"set-aside-"))
            std::ignore = m_files.remove(m_directory + u'/' + entry.name);
    }
    return {};
}

Status WorkingCopy::publish()
{
    SKEIN_LET(lock, m_files.lock(m_directory + "/publish.lock", true));
    Q_UNUSED(lock);
    const QString staged = m_directory + "/outgoing.fgraph";
    State outgoing;
    {
        SKEIN_LET(session, open());
        outgoing = session.state;
        if (!outgoing.hasUnpublished())
            return {};
        removeDatabase(m_files, staged);
        SKEIN_TRY(withDatabase(session.path, Access::Read, m_shared, [&](Database& database) {
            Connection target(staged, Access::Write);
            // Only the copy of this that goes beside the shared file has to survive a power cut.
            target.runScript("PRAGMA synchronous=OFF");
            database.sql().useSmallCache();
            database.sql().copyTo(target);
        }));
    }
    auto isSound = std::async(std::launch::async, [&] { return hasSoundPages(staged, Access::Immutable); });
    const auto mark = replaceDatabase(m_files, staged, m_shared, outgoing.baseMark, [&] {
        return isSound.get() ? Status() : Error{ErrorCode::Io, damagedPagesMessage(), m_shared};
    });
    if (isSound.valid())
        isSound.wait();
    removeDatabase(m_files, staged);
    if (!mark)
        return mark.error();
    SKEIN_LET(session, open());
    // If someone has written since, the next look settles that by events.
    if (!mark->empty())
        session.state.baseMark = *mark;
    session.state.publishedEvent = outgoing.lastOwnEvent;
    session.state.publishedRewrites = outgoing.rewrites;
    return save(session);
}

Status WorkingCopy::setLogAside()
{
    if (!hasLog(m_files, m_shared) || NativeFile::isOpenInSqlite(m_shared))
        return {};
    SKEIN_LET(bytes, m_files.readAll(m_shared + "-wal", SIZE_MAX));
    SKEIN_TRY(m_files.writeWhole(m_directory + "/set-aside-" + toQString(toHex(hashBytes(bytes))) + ".fgraph-wal",
                                 bytes, true));
    return m_files.remove(m_shared + "-wal");
}

Status WorkingCopy::merge(const std::vector<Rival>& rivals)
{
    SKEIN_LET(lock, m_files.lock(m_directory + "/publish.lock", true));
    Q_UNUSED(lock);
    SKEIN_LET(mark, markOf(m_files, m_shared));
    bool isCovered = false;
    {
        SKEIN_LET(session, open());
        SKEIN_TRY(makeDurable(session));
        isCovered = mark.empty() || mark == session.state.baseMark;
        for (const Rival& rival : rivals) {
            SKEIN_TRY(mergeOne(session, rival));
            isCovered |= rival.mark == mark;
        }
        if (session.state.isInPlace)
            return {};
    }
    if (!isCovered)
        return Error{ErrorCode::Contested, QObject::tr("The file has just been changed again. Merge once more."),
                     m_shared};
    return claim();
}

Status WorkingCopy::mergeOne(Session& session, const Rival& rival)
{
    bool mustSwap = false;
    ++session.state.rewrites;
    SKEIN_TRY(save(session));
    SKEIN_TRY(write(session, [&](Database& ours) {
        Database theirs(rival.copy, {Access::Immutable});
        mustSwap = hasUnportableEvents(theirs, ours);
        if (!mustSwap)
            mergeEvents(theirs, ours);
        else if (session.state.isInPlace || hasUnportableEvents(ours, theirs))
            fail(Fault::Unsupported, "Something was excised in the other version, so its events cannot be brought into "
                                     "this one. Choose one of the two.");
    }));
    if (!mustSwap)
        return {};
    // An excision cannot be replayed, so our events go into their file instead.
    SKEIN_TRY(withDatabase(rival.copy, Access::Write, rival.name, [&](Database& theirs) {
        Database ours(session.path, {Access::Read});
        mergeEvents(ours, theirs);
    }));
    return switchTo(session, rival);
}

Status WorkingCopy::claim()
{
    SKEIN_TRY(setLogAside());
    SKEIN_LET(mark, markOf(m_files, m_shared));
    SKEIN_LET(session, open());
    SKEIN_TRY(makeDurable(session));
    session.state.baseMark = mark;
    ++session.state.rewrites;
    return save(session);
}

Status WorkingCopy::adopt(const Rival& rival)
{
    SKEIN_LET(lock, m_files.lock(m_directory + "/publish.lock", true));
    Q_UNUSED(lock);
    const auto asideName = [&] { return m_directory + "/set-aside-" + toQString(toHex(randomNumber())) + ".fgraph"; };
    const QString sharedAside = asideName();
    if (m_files.exists(m_shared)) {
        SKEIN_TRY(copyDatabase(m_files, m_shared, sharedAside, false));
        SKEIN_TRY(syncFile(sharedAside));
    }
    {
        SKEIN_LET(session, open());
        if (session.state.isInPlace)
            return Error{ErrorCode::Unsupported,
                         QObject::tr("Skein works on this file in place. Open the other version instead."), m_shared};
        SKEIN_TRY(withDatabase(session.path, Access::Read, m_shared,
                               [&](Database& database) { backup(database, asideName()); }));
        session.state.lastOwnEvent = session.state.publishedEvent = {};
        SKEIN_TRY(switchTo(session, rival));
    }
    return claim();
}

Status WorkingCopy::setInPlace(bool inPlace)
{
    SKEIN_LET(lock, m_files.lock(m_directory + "/publish.lock", true));
    Q_UNUSED(lock);
    SKEIN_LET(mark, markOf(m_files, m_shared));
    SKEIN_LET(session, open());
    if (inPlace && !session.state.isInPlace && (session.state.hasUnpublished() || mark != session.state.baseMark))
        return Error{
            ErrorCode::Contested,
            QObject::tr("This device's copy and the file differ. Wait for the edits to be written, or merge first."),
            m_shared};
    State fresh;
    fresh.device = session.state.device;
    fresh.isInPlace = inPlace;
    session.state = fresh;
    SKEIN_TRY(save(session));
    return removeOtherCopies(session.state);
}

bool WorkingCopy::hasLostItsState()
{
    if (m_files.exists(m_directory + "/copy.json"))
        return false;
    const auto entries = m_files.list(m_directory);
    // Asked again, since another process may have made both in between.
    return entries && std::ranges::any_of(*entries, isLocalCopy) && !m_files.exists(m_directory + "/copy.json");
}

bool WorkingCopy::isDamageBehind(const Error& failure)
{
    if (hasLostItsState())
        return true;
    const auto session = open();
    if (!session)
        return session.error().code == ErrorCode::BadInput || session.error().code == ErrorCode::TooLarge;
    constexpr std::array passing = {ErrorCode::Io, ErrorCode::Cancelled, ErrorCode::Contested,
                                    ErrorCode::AlreadyExists};
    return !session->state.isInPlace &&
           (!m_files.exists(session->path) || !std::ranges::contains(passing, failure.code));
}

Status WorkingCopy::recover(bool distrustsCopy)
{
    SKEIN_LET(publishing, m_files.lock(m_directory + "/publish.lock", true));
    Q_UNUSED(publishing);
    Session session;
    if (const auto former = hasLostItsState() ? Error() : open())
        session.state.device = former->state.device;
    else
        session.state.device = 'd' + toHex(randomNumber());
    SKEIN_LET(lock, m_files.lock(m_directory + "/copy.lock", true));
    Q_UNUSED(lock);
    SKEIN_LET(entries, m_files.list(m_directory));
    State& state = session.state;
    for (const auto& entry : entries) {
        const QString path = m_directory + u'/' + entry.name;
        if (distrustsCopy || !state.local.isEmpty() || !isLocalCopy(entry) || !hasSoundPages(path, Access::Read))
            continue;
        // As if all of it were unpublished: the next look compares its events with the file's.
        if (withDatabase(path, Access::Read, path,
                         [&](Database& database) { state.lastOwnEvent = database.ids().get(database.latestTx()).gid; }))
            state.local = entry.name;
    }
    const QString aside = m_directory + "/set-aside-" + toQString(toHex(randomNumber())) + u'-';
    for (const auto& entry : entries) {
        const QString path = m_directory + u'/' + entry.name;
        const bool isInUse = !state.local.isEmpty() && entry.name.startsWith(state.local);
        if (!isInUse &&
            (entry.name == u"copy.json" || entry.name.startsWith(u"local-") || entry.name.startsWith(u"copy-")) &&
            m_files.exists(path))
            SKEIN_TRY(m_files.rename(path, aside + entry.name, false));
    }
    return save(session);
}

bool WorkingCopy::isSpare()
{
    const auto session = hasLostItsState() ? Error() : open();
    return session && holdsNothingOfOurs(session->state);
}

Status WorkingCopy::dropIfSpare()
{
    SKEIN_LET(lock, m_files.lock(m_directory + "/publish.lock", false));
    SKEIN_LET(session, open());
    if (!lock || !holdsNothingOfOurs(session.state))
        return Error{ErrorCode::Contested, QObject::tr("The copy is in use."), m_directory};
    const QString local = std::exchange(session.state.local, {});
    session.state.baseMark.clear();
    session.state.isDurable = false;
    SKEIN_TRY(save(session));
    if (!local.isEmpty())
        removeDatabase(m_files, m_directory + u'/' + local);
    return {};
}

} // namespace skein::fgraph
