#pragma once

#include "storage/fgraph/store/shared_file.h"
#include "storage/notice.h"
#include "storage/progress.h"

namespace skein::fgraph {

/// Where this device reads and writes an fgraph file: a copy in app data that follows the file and is published
/// whole, or the file itself once the user allows. The state is on disk, so several processes share it.
class WorkingCopy {
public:
    struct State {
        std::string device;
        bool isInPlace = false;
        QString local; // the copy's name; a new one is never written over the old
        bool isDurable = false;
        std::string baseMark; // of the shared file that the copy has taken in
        Uuid lastOwnEvent;
        Uuid publishedEvent;  // the last of our own that reached the shared file
        int64_t rewrites = 0; // changes that are no events, such as a repair
        int64_t publishedRewrites = 0;

        bool hasUnpublished() const
        {
            return !isInPlace && (lastOwnEvent != publishedEvent || rewrites != publishedRewrites);
        }
    };

    /// The state, locked against other threads and processes. Never hold it while touching the shared file's folder.
    struct Session {
        std::unique_ptr<FileLock> lock;
        State state;
        QString path; // to open with SQLite
    };

    struct Rival {
        QString name; // beside the shared file
        QString copy; // in app data
        std::string mark;
        size_t theirs = 0; // events that we lack
        size_t ours = 0;   // and that it lacks
    };

    WorkingCopy(FileSystem& files, QString sharedPath, QString directory);

    Result<Session> open();
    Status save(const Session& session);
    /// Syncs the copy, which the first write has to.
    Status makeDurable(Session& session);
    Access readAccess(const Session& session) const;
    /// Runs `work` on the database, open for writing. In place, the first call checks the file's pages.
    Status write(const Session& session, const std::function<void(Database&)>& work);

    /// Takes in the shared file if that loses nothing, and otherwise lists it among the rivals.
    Result<std::vector<Rival>> follow();
    Status publish();
    Status merge(const std::vector<Rival>& rivals);
    Status adopt(const Rival& rival);
    Status setInPlace(bool inPlace);
    /// Every copy in app data but the one in use, and those that were set aside.
    Status removeOtherCopies(const State& state, const std::vector<Rival>& kept = {});

    /// Whether a copy is here without the state that says what it holds.
    bool hasLostItsState();
    /// False if a failure to open is due to a newer Skein's files, a full disk or another writer.
    bool isDamageBehind(const Error& failure);
    /// Sets the state aside and starts from the copy's own events. An unsound copy is set aside too, as is any with
    /// `distrustsCopy`.
    Status recover(bool distrustsCopy);
    /// Whether the copy has nothing that this device wrote, so that the next look can make it again.
    bool isSpare();
    Status dropIfSpare();

private:
    Result<Rival> fetch(const QString& name, const std::string& mark, bool withLog);
    Status compare(Rival& rival, const Session& session);
    Status switchTo(Session& session, const Rival& rival);
    Status followFile(const std::string& mark, std::vector<Rival>& rivals);
    Status followCopies(std::vector<Rival>& rivals);
    Status setLogAside();
    Status mergeOne(Session& session, const Rival& rival);
    /// Makes the copy the successor of the shared file as that is now.
    Status claim();

    FileSystem& m_files;
    QString m_shared;
    QString m_directory;
    bool m_wasCheckedInPlace = false; // guarded by the session
};

} // namespace skein::fgraph
