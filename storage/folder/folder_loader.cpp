#include "storage/folder/folder_loader.h"

#include "storage/wording.h"

namespace skein {

bool FolderLoader::KnownFile::isDamaged() const
{
    return !reading.failure && !isComplete(reading.notices);
}

const FolderLoader::KnownFile* FolderLoader::known(const QString& path) const
{
    const auto found = m_known.find(path);
    return found == m_known.end() ? nullptr : &found->second;
}

Result<bool> FolderLoader::load(ProgressSpan progress)
{
    constexpr int mostAttempts = 4;
    for (int attempt = 0; attempt < mostAttempts; ++attempt) {
        SKEIN_LET(settled, loadOnce(progress));
        if (settled)
            break;
    }
    return std::exchange(m_hasChanged, false);
}

std::vector<RecordFile> FolderLoader::changedFiles()
{
    std::vector<RecordFile> changed;
    std::map<QString, KnownFile> stillKnown;
    for (const RecordFile& file : m_scan.files) {
        const auto expected = m_expected.extract(file.path);
        auto known = m_known.extract(file.path);
        const bool mayRead =
            file.isCloudOnly ? m_fetching == Fetching::All && !file.isStub() : m_fetching != Fetching::None;
        if (known && known.mapped().status == file.status && !known.mapped().reading.failure) {
            stillKnown.insert(std::move(known));
            continue;
        }
        if (expected && expected.mapped() == file.status.size)
            stillKnown[file.path].status = file.status;
        else if (mayRead)
            changed.push_back(file);
        m_hasChanged |= known || expected || mayRead;
    }
    m_hasChanged |= !m_known.empty();
    m_known = std::move(stillKnown);
    // Originals first, so that a copy is credited only with what it adds.
    std::stable_sort(changed.begin(), changed.end(), [](const RecordFile& a, const RecordFile& b) {
        return std::tuple(a.place.holdsTombstones, a.place.kind, a.isCopy) <
               std::tuple(b.place.holdsTombstones, b.place.kind, b.isCopy);
    });
    return changed;
}

Result<bool> FolderLoader::loadOnce(ProgressSpan progress)
{
    SKEIN_LET(scan, FolderScan::of(m_files, m_root));
    m_hasChanged |= scan.files.size() != m_scan.files.size() || scan.sawEverything != m_scan.sawEverything;
    m_scan = std::move(scan);
    const std::vector<RecordFile> changed = changedFiles();

    PerKind<qint64> bytesLeft;
    for (const RecordFile& file : changed)
        bytesLeft[file.place.kind] += file.place.holdsTombstones || file.isCopy ? 0 : file.status.size;
    std::vector<size_t> added(changed.size());
    std::vector<VersionSet> versions(changed.size());
    const auto merge = [&](size_t file, const RecordBatch& batch) {
        // Sizing the id table once, from the first slice's density, saves rehashing it again and again.
        const Kind kind = changed[file].place.kind;
        if (const qint64 bytes = std::exchange(bytesLeft[kind], 0); bytes > 0 && batch.byteCount > 0) {
            m_graph.withBuilder([&](GraphBuilder& builder) {
                builder.reserve(kind, size_t(bytes) / batch.byteCount * batch.records.size());
            });
        }
        added[file] += m_graph.merge(batch, &versions[file]);
    };
    SKEIN_LET(readings, readRecordFiles(m_files, m_root, changed, merge, progress));

    bool settled = true;
    for (size_t file = 0; file < changed.size(); ++file) {
        settled &= !readings[file].failure || readings[file].failure->code != ErrorCode::NotFound;
        versions[file].tidy();
        m_known[changed[file].path] = {changed[file].status, std::move(readings[file]), added[file],
                                       std::make_shared<const VersionSet>(std::move(versions[file]))};
    }
    return settled;
}

std::vector<Notice> FolderLoader::notices() const
{
    std::vector<Notice> notices = m_scan.notices;
    for (const RecordFile& file : m_scan.files) {
        const auto known = m_known.find(file.path);
        if (known == m_known.end()) {
            const QString message =
                file.isStub() ? QObject::tr("This file is only in the cloud, and only its sync client can fetch it.")
                : file.isCloudOnly ? QObject::tr("This file is only in the cloud.")
                                   : QObject::tr("This file is on a cloud mount, and has not been fetched.");
            notices.push_back({.code = file.isCloudOnly ? NoticeCode::CloudOnly : NoticeCode::Unknown,
                               .message = message,
                               .path = file.path,
                               .isFetchable = !file.isStub()});
            continue;
        }
        if (file.status.size == 0) {
            notices.push_back({NoticeCode::EmptyFile,
                               QObject::tr("This file is empty. Its content may not have been downloaded yet."),
                               file.path});
        }
        const FileReading& reading = known->second.reading;
        if (file.isCopy && reading.records > 0) {
            const size_t added = known->second.recordsAdded;
            notices.push_back({NoticeCode::ConflictCopy,
                               added == 0
                                   ? QObject::tr("A conflict copy that adds nothing to the other files.")
                                   : counted(added, QObject::tr("A conflict copy that adds %1 record to the graph."),
                                             QObject::tr("A conflict copy that adds %1 records to the graph.")),
                               file.path});
        }
        notices.insert(notices.end(), reading.notices.begin(), reading.notices.end());
    }
    return notices;
}

} // namespace skein
