#include "storage/fileset/file_survey.h"

#include "sync/file_names.h"

namespace skein {

namespace {

bool isConflictCopyOf(const QString& name, const QString& original)
{
    const bool isBackup =
        name.endsWith(u".bak") || name.endsWith(u".old") || name.endsWith(u".orig") || name.contains(u".jsonl");
    return !isBackup && sync::isCopyOf(name, original);
}

} // namespace

Result<FileSurvey> FileSurvey::of(const FileSet& format, bool fetches)
{
    SKEIN_LET(listing, format.files().list(format.root()));
    FileSurvey survey{std::move(listing)};
    std::erase_if(survey.listing, [](const auto& entry) { return entry.isDirectory; });
    const QStringList names = format.names();
    for (qsizetype position = 0; position < names.size(); ++position) {
        const QString& name = names[position];
        size_t copyCount = 0;
        for (const sync::DirectoryEntry& entry : survey.listing) {
            if (entry.name == name)
                survey.lastModified = std::max<Micros>(survey.lastModified, entry.status.modified / 1000);
            if (sync::stubTarget(entry.name) == name || (entry.name == name && entry.isCloudOnly && !fetches)) {
                survey.cloudOnly.push_back(
                    {NoticeCode::CloudOnly, QObject::tr("The file is only in the cloud."), name});
                survey.cloudOnly.back().isFetchable = entry.name == name;
            } else if (isConflictCopyOf(entry.name, name)) {
                if (copyCount == survey.copies.size())
                    survey.copies.push_back({{}, {format.ownPaths()}});
                Copies& copies = survey.copies[copyCount++];
                copies.names << entry.name;
                copies.source.paths[position] = format.pathOf(entry.name);
            }
        }
    }
    return survey;
}

bool FileSurvey::hasSameFilesAs(const FileSurvey& other) const
{
    // A write of ours stages its files under temporary names.
    const auto lasting = [](const FileSurvey& survey) {
        std::vector<std::pair<QString, sync::FileStatus>> files;
        for (const sync::DirectoryEntry& entry : survey.listing) {
            if (!sync::isTemporaryName(entry.name))
                files.emplace_back(entry.name, entry.status);
        }
        return files;
    };
    return cloudOnly == other.cloudOnly && lasting(*this) == lasting(other);
}

} // namespace skein
