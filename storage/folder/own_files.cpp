#include "storage/folder/own_files.h"

#include <QHash>

namespace skein {

bool hasForeignFilesUnderOurId(const Journal::State& journal, const FolderScan& scan)
{
    return std::any_of(scan.files.begin(), scan.files.end(), [&](const RecordFile& file) {
        if (journal.writer.isEmpty() || file.name.writer != journal.writer)
            return false;
        const auto planned = journal.planned.find(Piece{file.place, file.name}.path());
        return planned == journal.planned.end() || (!file.isCloudOnly && file.status.size > planned->second.end);
    });
}

std::vector<LostFile> findLostFiles(const std::map<QString, std::vector<Piece>>& published, const FolderScan& scan,
                                    const QSet<QString>& damaged)
{
    std::vector<LostFile> lost;
    if (published.empty() || !scan.sawEverything)
        return lost;
    QHash<QString, const RecordFile*> present;
    QMultiHash<QString, qint64> copySizes;
    for (const RecordFile& file : scan.files) {
        if (file.isCopy)
            copySizes.insert(Piece{file.place, file.name}.path(), file.status.size);
        else
            present.insert(file.path, &file);
    }
    for (const auto& [path, pieces] : published) {
        const qint64 size = pieces.back().fileOffset + qint64(pieces.back().size);
        const RecordFile* file = present.value(path);
        const bool intact = file ? file->isCloudOnly || file->status.size >= size : copySizes.contains(path, size);
        if (!intact || (damaged.contains(path) && pieces[0].name.sequence > 0))
            lost.push_back({path, pieces, !file});
    }
    return lost;
}

} // namespace skein
