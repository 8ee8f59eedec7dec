#pragma once

#include "storage/device/device.h"
#include "storage/graph/change_set.h"
#include "storage/graph/erasures.h"
#include "storage/graph/frontier.h"
#include "storage/graph/snapshot.h"
#include "storage/notice.h"
#include "storage/progress.h"
#include <QStringList>

namespace skein {

struct StoreInfo {
    QString format; // as the command line spells it
    int formatVersion = 0;
    QString name;
    QString path;
    QString appDataPath; // this device's private directory for the store
};

/// The answer to ErrorCode::MovedOrCopied.
enum class Relocation { Unknown, Moved, Copied };

struct OpenOptions {
    Device device = Device::current();
    Relocation relocation = Relocation::Unknown;
    /// On a cloud mount that this device has never read, leave the files unread until download().
    bool sparesMount = false;
    /// Where a store is refused as ErrorCode::Damaged, open what is readable of it instead, read-only.
    bool salvages = false;
    /// It was made just now, so it inherits nothing from a store that once had its place.
    bool isNew = false;
};

struct CreateOptions {
    Device device = Device::current();
    QString name = {};        // the file's name if empty
    int formatVersion = 0;    // the newest if 0
    QString format = {};      // a folder if empty
    QString compression = {}; // of mGraphDB's strings: "none", "lz4" or "zstd"; LZ4 if empty
};

struct Commit {
    SnapshotPtr before;
    SnapshotPtr after;
    ChangeSet written; // empty if the edit changed nothing
    Stamp stamp;
};

/// What a repair did, for undoing it.
struct Repair {
    std::optional<Stamp> stamp;
    QString backup; // for swapBackup(); empty if no file was touched
};

/// Works out an edit from the graph as it is at the moment of writing.
using Edit = std::function<Result<ChangeSet>(const Snapshot&)>;

class CrystalDirectory;
class FactFile;
class Rivals;

/// A graph on disk, in any format. Any thread may call it. commit() touches only this device's app data,
/// so it never waits for refresh() or publish(), which block for as long as the store's own disk does.
class Store {
public:
    /// Tells the format from the content. `path` may be any file inside the store. Writes nothing to it.
    static Result<std::unique_ptr<Store>> open(const QString& path, const OpenOptions& options = {},
                                               ProgressSpan progress = {});
    /// Never overwrites.
    static Result<std::unique_ptr<Store>> create(const QString& path, const CreateOptions& options = {});

    virtual ~Store() = default;

    /// The powers of an fgraph file; null for other formats.
    virtual FactFile* facts() { return nullptr; }
    /// The schemas, settings and named graphs of a Crystal directory; null for other formats.
    virtual CrystalDirectory* crystal() { return nullptr; }
    /// Null for a folder, whose conflict copies are always part of its graph.
    virtual Rivals* rivals() { return nullptr; }

    virtual StoreInfo info() const = 0;
    virtual SnapshotPtr snapshot() const = 0;
    virtual std::vector<Notice> notices() const = 0;
    /// The writers that are, or were, this device.
    virtual std::vector<Name> ownWriters() const = 0;
    /// By default, for a store with one line of history.
    virtual Frontier frontier(const Snapshot& graph) const;
    /// Empty unless commit() would refuse every edit.
    virtual QString whyReadOnly() const { return {}; }
    /// What the files hold that is no part of the graph, and that another format would therefore lose.
    virtual Result<QStringList> formatOnlyData() { return QStringList(); }

    /// All or nothing, and durable on this device when it returns.
    virtual Result<Commit> commit(const Edit& edit, Name author, ProgressSpan progress) = 0;
    Result<Commit> commit(ChangeSet changes, Name author = {}, ProgressSpan progress = {});

    /// Whether some committed work has yet to reach the store's own files.
    virtual bool hasUnpublished() const = 0;
    /// Writes that work to the store's files. After a failure it is still kept, for the next call.
    virtual Status publish(ProgressSpan progress) = 0;
    /// Puts back this device's files where a sync client or a restored backup lost them.
    virtual Status restoreOwnWork() = 0;
    /// Takes in what others have written, at a cost in proportion to the files that changed.
    virtual Status refresh(ProgressSpan progress) = 0;
    /// Far cheaper than refresh(), but it can miss a change.
    virtual bool mayHaveChanged() = 0;
    /// From now on, reads files that have to be fetched from the cloud too.
    virtual Status download(ProgressSpan progress) = 0;
    /// Keeps others' versions in app data, where their own files' fate cannot touch them. A failure becomes a notice.
    virtual void keepSeen(size_t mostVersions) = 0;
    /// Writes kept versions that the store's files have lost back to them.
    virtual Status putBackMissing() = 0;

    /// The notices, and whatever else is amiss. It only looks.
    virtual Result<std::vector<Notice>> check(ProgressSpan progress) = 0;
    /// Does what those findings' Notice::repair says, if a new check still agrees with them.
    virtual Result<Repair> repair(const std::vector<Notice>& findings, Name author) = 0;
    /// Undoes, or does again, what a repair did to files.
    virtual Status swapBackup(const QString& backup) = 0;

    /// Why compact() would refuse, if it would.
    virtual Status checkCompactable() = 0;
    /// These two rewrite this device's files and app data. Open the store again afterwards.
    virtual Status compact(ProgressSpan progress) = 0;
    virtual Status purge(const Erasures& erasures, ProgressSpan progress) = 0;
};

} // namespace skein
