#pragma once

#include "storage/fileset/file_marks.h"
#include "storage/store.h"

namespace skein {

class GraphBuilder;

/// Takes the elements of a graph.
struct ElementSink {
    /// A batch at a time, and each element once. A deletion only names the lost end of an edge.
    std::function<void(std::span<const Change>)> take = [](std::span<const Change>) {};
    /// A hint of how many are to come.
    std::function<void(Kind, size_t)> expect = [](Kind, size_t) {};
    /// True only if every edge so far has its nodes among those so far, which spares a reader from checking.
    std::function<bool()> hasAllEnds = [] { return false; };

    void operator()(std::span<const Change> batch) const { take(batch); }
};

/// Which files to read, by position in FileSet::names(). They need not exist.
struct FileSource {
    QStringList paths;
    /// The marks of the store's own files, to be read strictly. Without them, whatever is readable is taken, and
    /// the rest is listed in the notices.
    std::optional<FileMarks> marks = {};

    bool isLenient() const { return !marks; }
};

struct VersionRef {
    Kind kind = Kind::Node;
    Index version = noIndex;
};

/// What the files have yet to get.
struct FileWriting {
    SnapshotPtr graph; // with all the transactions in it, and nothing later
    std::vector<std::vector<VersionRef>> transactions;
    FileMarks marks;       // of the files as they are
    bool isAfresh = false; // write the whole graph, and leave nothing of the old bytes
    /// Fails if another program has written meanwhile. Call it just before the step that cannot be taken back.
    std::function<Status()> checkUnchanged = [] { return Status(); };
};

/// A format that keeps only the present graph, in a fixed set of files in one directory.
/// The const functions suit any thread; the others are called one at a time.
class FileSet {
public:
    FileSet(Device device, QString root) : m_device(std::move(device)), m_root(std::move(root)) {}
    virtual ~FileSet() = default;

    const Device& device() const { return m_device; }
    FileSystem& files() const { return *m_device.files; }
    const QString& root() const { return m_root; }
    QString pathOf(const QString& name) const { return m_root + u'/' + name; }
    QStringList ownPaths() const
    {
        QStringList paths;
        for (const QString& name : names())
            paths << pathOf(name);
        return paths;
    }

    /// All but the path of app data.
    virtual StoreInfo info() const = 0;
    virtual QStringList names() const = 0;
    virtual CrystalDirectory* crystal() { return nullptr; }
    virtual void useAppData(const QString&) {}

    /// Reads whatever lies beside the graph's files. Any notice that it returns makes the store read-only.
    virtual std::vector<Notice> lookAround() { return {}; }
    virtual QString whyReadOnly() const { return {}; }
    /// The files that hold the graph, which after an interrupted write may go by other names.
    virtual Result<QStringList> pathsToRead() { return ownPaths(); }
    /// A strict reading fails with ErrorCode::Damaged, MixedFiles or Unsupported where a lenient one gives notices.
    virtual Result<std::vector<Notice>> read(const FileSource& source, const ElementSink& take,
                                             ProgressSpan progress) = 0;
    /// What has changed since the files held `graph`, if that can be told without reading them all.
    virtual std::optional<ChangeSet> readAdditions(const Snapshot&, const FileMarks& /*before*/,
                                                   const FileMarks& /*now*/)
    {
        return std::nullopt;
    }

    /// Why the element could not be written; empty if it could.
    virtual QString refusalOf(const Change& change) const;
    virtual Status checkRules(const ChangeSet&) const { return {}; }
    virtual std::vector<Notice> brokenRules(const Snapshot&) const { return {}; }
    virtual Result<QStringList> formatOnlyData(const FileMarks&) { return QStringList(); }

    /// Whether write() has something to do even without transactions.
    virtual bool wantsUpkeep() const { return false; }
    /// All or nothing for each transaction. Returns the marks of what it left, without others' later writes.
    virtual Result<FileMarks> write(const FileWriting& writing, ProgressSpan progress) = 0;

private:
    const Device m_device;
    const QString m_root;
};

ElementSink sinkInto(GraphBuilder& builder);
/// The graph in those files, without any history.
Result<SnapshotPtr> readGraph(FileSet& format, const FileSource& source);
/// Keeps a copy of a file, if it is there, in app data.
Status setAside(FileSystem& files, const QString& path, const QString& appData);

/// Empty unless the element is so large that a reader might refuse its JSON.
QString refusalBySize(const Change& change);
/// Views, and properties that speak of this device's history, stay in app data.
bool belongsInFiles(Kind kind, std::string_view key);

/// Stands for a type or key that the files leave out, since Skein needs one.
inline constexpr std::string_view absentName = "(none)";

} // namespace skein
