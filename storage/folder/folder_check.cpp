#include "storage/folder/folder_check.h"

#include "storage/dangling_edges.h"
#include "storage/folder/journal.h"
#include "storage/folder/manifest.h"
#include "storage/folder/signatures.h"
#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/parallel.h"
#include "storage/wording.h"
#include "sync/file_names.h"
#include <absl/container/flat_hash_set.h>

namespace skein {

namespace {

Json sortedNames(const absl::flat_hash_set<Name>& names)
{
    std::set<std::string> sorted;
    for (const Name name : names)
        sorted.emplace(name.text());
    return sorted;
}

class FolderCheck {
public:
    FolderCheck(const CheckedFolder& subject, FolderFindings& result)
        : m_subject(subject), m_findings(result.findings), m_repairedFiles(result.repairedFiles)
    {
    }
    Status run(ProgressSpan progress);

private:
    bool isOurs(const QString& path) const;
    void sayWhoseFilesAreTorn();
    void checkClocks();
    void checkWriters();
    void checkLabels();
    void checkNames(const QString& directory, int depth);

    const CheckedFolder& m_subject;
    std::vector<Notice>& m_findings;
    std::map<QString, std::optional<std::string>>& m_repairedFiles;
};

Status FolderCheck::run(ProgressSpan progress)
{
    sayWhoseFilesAreTorn();
    listDanglingEdges(m_subject.graph, m_findings);
    checkClocks();
    checkWriters();
    checkLabels();
    checkNames({}, 0);
    const std::vector<RecordFile>& files = m_subject.loader.scan().files;
    std::vector<std::optional<Notice>> signatures(files.size());
    parallelTasks(files.size(), [&](size_t index, size_t) {
        const RecordFile& file = files[index];
        if (const auto* known = m_subject.loader.known(file.path);
            known && known->reading.isSigned && !progress.isCancelled())
            signatures[index] =
                checkSignature(m_subject.files, m_subject.root, file.path, Piece{file.place, file.name}.path());
        progress.report(index, files.size());
    });
    for (const auto& signature : signatures) {
        if (signature)
            m_findings.push_back(*signature);
    }
    std::stable_sort(m_findings.begin(), m_findings.end(), [](const Notice& a, const Notice& b) {
        return std::pair(a.kind().severity, a.code) < std::pair(b.kind().severity, b.code);
    });
    return progress.check();
}

bool FolderCheck::isOurs(const QString& path) const
{
    return std::any_of(m_subject.ownWriters.begin(), m_subject.ownWriters.end(),
                       [&](Name writer) { return fileNameOf(path).contains(toQString(writer.text())); });
}

void FolderCheck::sayWhoseFilesAreTorn()
{
    for (Notice& finding : m_findings) {
        const auto* known = finding.code == NoticeCode::TornTail ? m_subject.loader.known(finding.path) : nullptr;
        if (!known)
            continue;
        Name author;
        known->versions->forEach(
            [&](Kind kind, Index version) { author = m_subject.graph.record(kind, version).origin.author; });
        finding.message +=
            u' ' + (isOurs(finding.path) ? QObject::tr("It carries this device's name.")
                    : author.isEmpty()
                        ? QObject::tr("It is another writer's file, and is left alone.")
                        : QObject::tr("It was written by %1, and is left alone.").arg(inQuotes(author.text())));
    }
}

void FolderCheck::checkClocks()
{
    constexpr Micros day = microsPerSecond * 60 * 60 * 24;
    const Snapshot& graph = m_subject.graph;
    std::map<std::string_view, std::tuple<size_t, Micros, ElementRef>> byWriter;
    for (const Kind kind : graphKinds) {
        const Column<Version>& versions = graph.table(kind).versions;
        for (size_t index = 0; index < versions.size(); ++index) {
            // A counter marks a record that only had to follow one from the future.
            if (const Version& version = versions[index]; version.time > m_subject.now + day && version.counter == 0) {
                auto& [count, latest, element] = byWriter[graph.origin(version).writer.text()];
                ++count;
                latest = std::max(latest, version.time);
                element = kind == Kind::Vector ? element : ElementRef{kind, version.element};
            }
        }
    }
    for (const auto& [writer, found] : byWriter) {
        const auto& [count, latest, element] = found;
        m_findings.push_back({NoticeCode::FutureClock,
                              counted(count, QObject::tr("%1 record by writer %2 is dated %3."),
                                      QObject::tr("%1 records by writer %2 are dated as late as %3."))
                                  .arg(inQuotes(writer), toQString(formatTimestamp(latest)).left(10)),
                              {},
                              0,
                              element});
    }
}

void FolderCheck::checkWriters()
{
    const FolderScan& scan = m_subject.loader.scan();
    QSet<QString> reported = scan.registeredWriters;
    for (const RecordFile& file : scan.files) {
        const QString& writer = file.name.writer;
        if (writer.isEmpty() && !file.isCopy)
            m_findings.push_back(
                {NoticeCode::Version1File, QObject::tr("A shared file of format version 1."), file.path});
        if (writer.isEmpty() || file.place.kind == Kind::View || reported.contains(writer))
            continue;
        reported.insert(writer);
        const QString path = "meta/writers/" + writer + ".json";
        m_findings.push_back({NoticeCode::UnregisteredWriter,
                              QObject::tr("This file is absent, although the writer has records here."), path});
        if (isOurs(path)) {
            m_findings.back().repair = QObject::tr("Write %1 again.").arg(path);
            m_repairedFiles[path] = writerRegistration(writer, m_subject.formatVersion, m_subject.now);
        }
    }
}

void FolderCheck::checkLabels()
{
    const QString path = QStringLiteral("meta/labels.json");
    const auto text = m_subject.files.readAll(m_subject.root + u'/' + path, limits::documentBytes);
    Json hint = parseDocument(text ? *text : "");
    if (!text || hint.contains("partial") || !isComplete(m_findings))
        return;
    PerKind<absl::flat_hash_set<Name>> names;
    m_subject.graph.forEachLive(Kind::Node, [&](const Version& node) {
        node.content().forEachLabel([&](Name label) { names[Kind::Node].insert(label); });
    });
    for (const Kind kind : {Kind::Edge, Kind::Vector})
        m_subject.graph.forEachLive(kind, [&](const Version& version) { names[kind].insert(version.type()); });
    QStringList stale;
    for (const auto& [kind, field] : {std::pair(Kind::Node, "node_labels"),
                                      {Kind::Edge, "relationship_types"},
                                      {Kind::Vector, "vector_properties"}}) {
        Json listed = listField(hint, field);
        std::sort(listed.begin(), listed.end());
        if (hint[field] = sortedNames(names[kind]); listed != hint[field])
            stale << inQuotes(std::string_view(field));
    }
    if (stale.isEmpty())
        return;
    m_findings.push_back({NoticeCode::StaleLabels,
                          QObject::tr("It differs from the graph in %1.").arg(stale.join(u", ")),
                          path,
                          0,
                          {},
                          QObject::tr("Write %1 afresh.").arg(path)});
    m_repairedFiles[path] = documentText(hint);
}

void FolderCheck::checkNames(const QString& directory, int depth)
{
    // OneDrive's 400 characters, less room for a conflict suffix.
    constexpr qsizetype longestPath = 340;
    const auto refuse = [&](const QString& path, const QString& message) {
        m_findings.push_back({NoticeCode::RefusedName, message, path});
    };
    if (depth == 0 && sync::isRefusedByServices(fileNameOf(m_subject.root)))
        refuse(".", QObject::tr("OneDrive refuses the name of the graph's folder."));
    const auto entries = m_subject.files.list(m_subject.root + u'/' + directory);
    QSet<QString> taken;
    for (const auto& entry : entries ? *entries : std::vector<sync::DirectoryEntry>()) {
        const QString path = directory + entry.name;
        if (!entry.isDirectory && sync::isTemporaryName(entry.name)) {
            m_findings.push_back({NoticeCode::TemporaryFile, QObject::tr("A temporary file."), path});
            if (entry.name.startsWith(u'.') && entry.name.endsWith(u".tmp") && !entry.name.startsWith(u".syncthing.") &&
                isOurs(path)) {
                m_findings.back().repair = QObject::tr("Move this device's %1 to the backup.").arg(path);
                m_repairedFiles[path] = std::nullopt;
            }
        }
        if (sync::isNeverData(entry.name))
            continue;
        if (sync::isRefusedByServices(entry.name))
            refuse(path, QObject::tr("OneDrive refuses this name."));
        else if (taken.contains(entry.name.toCaseFolded()))
            refuse(path, QObject::tr("Another name here differs from this one only in its capitals."));
        else if (m_subject.root.size() + path.size() > longestPath)
            refuse(path, QObject::tr("The whole path is longer than %1 characters.").arg(longestPath));
        taken.insert(entry.name.toCaseFolded());
        if (constexpr int deepest = 6; entry.isDirectory && depth < deepest)
            checkNames(path + u'/', depth + 1);
    }
}

} // namespace

Result<FolderFindings> checkFolder(const CheckedFolder& folder, std::vector<Notice> notices, ProgressSpan progress)
{
    FolderFindings result{std::move(notices), {}};
    SKEIN_TRY(FolderCheck(folder, result).run(progress));
    return result;
}

} // namespace skein
