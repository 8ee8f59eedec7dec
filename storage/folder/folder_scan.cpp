#include "storage/folder/folder_scan.h"

#include "storage/wording.h"
#include "sync/file_names.h"

namespace skein {
namespace {

class FolderScanner {
public:
    FolderScanner(FileSystem& files, const QString& root) : m_files(files), m_root(root) {}

    Result<FolderScan> run()
    {
        SKEIN_LET(entries, m_files.list(m_root));
        const Directory root{{}, false, entries};
        m_scan.directories << m_root;
        forEachVersionOf(root, "nodes", [&](const Directory& nodes) { addRecordFiles(nodes, {Kind::Node}); });
        forEachVersionOf(root, "edges", [&](const Directory& edges) { addRecordFiles(edges, {Kind::Edge}); });
        forEachVersionOf(root, "vectors", [&](const Directory& vectors) { addVectors(vectors); });
        forEachVersionOf(root, "meta", [&](const Directory& meta) { addMeta(meta); });
        return std::move(m_scan);
    }

private:
    struct Directory {
        QString prefix; // ends in a slash, except for the root
        bool isCopy = false;
        std::vector<sync::DirectoryEntry> entries;
    };

    Directory enter(const Directory& parent, const sync::DirectoryEntry& entry, bool isCopy)
    {
        const QString path = parent.prefix + entry.name;
        Directory directory{path + u'/', parent.isCopy || isCopy, {}};
        if (auto entries = m_files.list(m_root + u'/' + path)) {
            directory.entries = std::move(*entries);
            m_scan.directories << m_root + u'/' + path;
            if (isCopy)
                m_scan.notices.push_back(
                    {NoticeCode::ConflictCopy,
                     QObject::tr("A conflict copy of a whole folder. Its records are part of the graph."), path});
        } else if (entries.error().code != ErrorCode::NotFound) {
            m_scan.sawEverything = false;
            m_scan.notices.push_back({NoticeCode::Unreadable,
                                      QObject::tr("This folder could not be read: %1").arg(entries.error().message),
                                      path});
        }
        return directory;
    }

    template <class Visit>
    void forEachVersionOf(const Directory& parent, const QString& name, const Visit& visit)
    {
        for (const auto& entry : parent.entries) {
            if (entry.isDirectory && (entry.name == name || sync::isCopyOf(entry.name, name)))
                visit(enter(parent, entry, entry.name != name));
        }
    }

    void addVectors(const Directory& vectors)
    {
        for (const auto& entry : vectors.entries) {
            const std::string name = entry.name.toStdString();
            const std::string property = name.substr(0, name.find_first_of(" -.("));
            if (entry.isDirectory && !sync::isNeverData(entry.name) && isVectorPropertyName(property))
                addRecordFiles(enter(vectors, entry, property != name), {Kind::Vector, false, Name(property)});
        }
    }

    void addMeta(const Directory& meta)
    {
        addRecordFiles(meta, {.holdsTombstones = true});
        for (const auto& entry : meta.entries) {
            if (sync::isCopyOf(entry.name, "labels.json"))
                m_scan.notices.push_back({NoticeCode::ConflictCopy,
                                          QObject::tr("A conflict copy of the list of labels. It holds no records."),
                                          meta.prefix + entry.name});
        }
        forEachVersionOf(meta, "writers", [&](const Directory& writers) {
            for (const auto& entry : writers.entries) {
                const QString name = sync::stubTarget(entry.name).value_or(entry.name);
                if (!sync::isNeverData(name))
                    m_scan.registeredWriters.insert(name.left(17));
            }
        });
        forEachVersionOf(meta, "skein", [&](const Directory& own) {
            for (const auto& entry : own.entries) {
                if (entry.name.startsWith(u"folds.w") && entry.name.endsWith(u".json") && !entry.isCloudOnly)
                    m_scan.foldRecords[own.prefix + entry.name] = entry.status;
            }
            forEachVersionOf(own, "properties", [&](const Directory& in) { addRecordFiles(in, {Kind::Property}); });
            forEachVersionOf(own, "views", [&](const Directory& in) { addRecordFiles(in, {Kind::View}); });
        });
    }

    void addRecordFiles(const Directory& directory, const RecordPlace& place)
    {
        for (const auto& entry : directory.entries) {
            const auto stubbed = sync::stubTarget(entry.name);
            const QString name = stubbed.value_or(entry.name);
            if (entry.isDirectory || sync::isNeverData(name) || (stubbed && contains(directory, name)))
                continue;
            const auto exact = RecordFileName::parse(name, place);
            if (const auto parts = exact ? exact : RecordFileName::parseCopy(name, place)) {
                m_scan.files.push_back({directory.prefix + name, place, *parts, entry.status,
                                        directory.isCopy || !exact, entry.isCloudOnly || stubbed, stubbed.has_value()});
            }
        }
    }

    static bool contains(const Directory& directory, const QString& name)
    {
        const auto found = std::lower_bound(directory.entries.begin(), directory.entries.end(), name,
                                            [](const auto& entry, const QString& text) { return entry.name < text; });
        return found != directory.entries.end() && found->name == name;
    }

    FileSystem& m_files;
    const QString& m_root;
    FolderScan m_scan;
};

} // namespace

Result<FolderScan> FolderScan::of(FileSystem& files, const QString& root)
{
    return FolderScanner(files, root).run();
}

} // namespace skein
