#pragma once

#include "storage/device.h"
#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"
#include "storage/notice.h"
#include "storage/progress.h"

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
};

struct CreateOptions {
    Device device = Device::current();
    QString name = {};     // the file's name if empty
    int formatVersion = 0; // the newest if 0
};

struct Commit {
    SnapshotPtr before;
    SnapshotPtr after;
    ChangeSet written; // empty if the edit changed nothing
    Stamp stamp;
};

/// Works out an edit from the graph as it is at the moment of writing.
using Edit = std::function<Result<ChangeSet>(const Snapshot&)>;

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

    virtual StoreInfo info() const = 0;
    virtual SnapshotPtr snapshot() const = 0;
    virtual std::vector<Notice> notices() const = 0;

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
};

} // namespace skein
