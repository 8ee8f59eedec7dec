#include "storage/folder/folds.h"

#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/wording.h"

namespace skein {

namespace {

// rclone bisync stops when half the files that it last saw are gone. A writer's first bundles are never folded
// and only a few small ones wait, so whenever it looks, under a third of our files will ever vanish.
constexpr size_t unfoldedBundles = 64;
constexpr size_t mostWaiting = 20;
constexpr size_t smallBundle = 256 << 10;

QString pathIn(const Json& value)
{
    return value.is_string() ? toQString(value.get<std::string>()) : QString();
}

/// Those whose size compares so with what we wrote.
QStringList retiredFiles(const Journal::State& journal, const FolderScan& scan, std::strong_ordering size)
{
    QStringList paths;
    for (const RecordFile& file : scan.files) {
        const auto planned = journal.planned.find(file.path);
        if (planned != journal.planned.end() && planned->second.isRetired &&
            (file.status.size <=> planned->second.end) == size)
            paths << file.path;
    }
    return paths;
}

QSet<QString> pathsIn(const FolderScan& scan)
{
    QSet<QString> paths;
    for (const RecordFile& file : scan.files)
        paths.insert(Piece{file.place, file.name}.path());
    return paths;
}

} // namespace

std::vector<Piece> bundlesToFold(const Journal::State& journal, const FolderScan& scan)
{
    std::vector<Piece> bundles;
    for (const auto& [path, pieces] : journal.files) {
        if (pieces[0].name.writer == journal.writer && pieces[0].name.sequence > 0 &&
            pieces[0].name.shard == everyShard)
            bundles.push_back(pieces[0]);
    }
    if (bundles.size() <= unfoldedBundles + mostWaiting || !foldedFiles(journal, scan).isEmpty())
        return {};
    std::sort(bundles.begin(), bundles.end(), [](const Piece& a, const Piece& b) { return a.firstPart < b.firstPart; });
    std::map<std::string, std::vector<Piece>> runs;
    for (const Piece& bundle : std::span(bundles).subspan(unfoldedBundles)) {
        std::vector<Piece>& run = runs[bundle.place.directory()];
        if (bundle.size >= smallBundle)
            run.clear();
        else
            run.push_back(bundle);
    }
    size_t waiting = 0;
    std::vector<Piece> longest;
    for (const auto& [directory, run] : runs) {
        waiting += run.size();
        if (run.size() > longest.size())
            longest = run;
    }
    return waiting > mostWaiting && longest.size() > 2 ? longest : std::vector<Piece>();
}

QStringList foldedFiles(const Journal::State& journal, const FolderScan& scan)
{
    return retiredFiles(journal, scan, std::strong_ordering::equal);
}

QStringList cutFoldedFiles(const Journal::State& journal, const FolderScan& scan)
{
    return retiredFiles(journal, scan, std::strong_ordering::less);
}

Status writeFoldRecord(FileSystem& files, const QString& root, const Journal::State& journal)
{
    for (const Name writer : journal.writers) {
        Json folds = Json::object();
        for (const auto& [path, replaced] : journal.folds) {
            for (const QString& one : path.contains(toQString(writer.text())) ? replaced : QStringList())
                folds[path.toStdString()].push_back(one.toStdString());
        }
        Json madeGood = Json::array();
        for (const QString& one : writer == journal.writers.back() ? journal.madeGood : QStringList())
            madeGood.push_back(one.toStdString());
        const QString path = root + "/meta/skein/folds." + toQString(writer.text()) + ".json";
        const std::string text = compactText({{"version", 1}, {"replaces", folds}, {"made_good", madeGood}}) + '\n';
        const auto present = files.readAll(path, limits::documentBytes);
        if (present ? *present == text : folds.empty() && madeGood.empty())
            continue;
        SKEIN_TRY(files.makeDirectories(root, "meta/skein"));
        SKEIN_TRY(files.writeWhole(path, text, true));
    }
    return {};
}

void FoldRecords::update(FileSystem& files, const QString& root, const FolderScan& scan)
{
    if (std::exchange(m_read, scan.foldRecords) != scan.foldRecords) {
        m_folds.clear();
        m_madeGood.clear();
        for (const auto& entry : scan.foldRecords) {
            const auto text = files.readAll(root + u'/' + entry.first, limits::documentBytes);
            const Json record = parseDocument(text ? *text : "");
            if (numberField(record, "version") != 1 || !record.contains("replaces") || !record["replaces"].is_object())
                continue;
            for (const Json& one : listField(record, "made_good"))
                m_madeGood.insert(pathIn(one));
            for (const auto& [path, replaced] : record["replaces"].items()) {
                for (const Json& one : replaced)
                    m_folds[toQString(path)] << pathIn(one);
            }
        }
    }
    m_awaited.clear();
    m_replaced.clear();
    const QSet<QString> present = m_folds.empty() ? QSet<QString>() : pathsIn(scan);
    for (const auto& [path, replaced] : m_folds) {
        if (present.contains(path) ||
            std::all_of(replaced.begin(), replaced.end(), [&](const QString& one) { return present.contains(one); }))
            continue;
        m_awaited.push_back({NoticeCode::Arriving,
                             QObject::tr("This file replaces others that have gone, and is not here yet."), path});
        m_replaced.unite({replaced.begin(), replaced.end()});
    }
}

} // namespace skein
