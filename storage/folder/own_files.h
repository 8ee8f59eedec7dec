#pragma once

#include "storage/folder/folder_scan.h"
#include "storage/folder/journal.h"

/// Compares a folder with what the journal says that we put there.
namespace skein {

/// Files under our writer id that we did not write: a clone's, or our own from before a restored backup.
bool hasForeignFilesUnderOurId(const Journal::State& journal, const FolderScan& scan);

struct LostFile {
    QString path;
    std::vector<Piece> pieces;
    bool isAbsent = false; // rather than cut short
};

/// Published files that are gone, shorter or damaged, unless they are merely cloud-only or a conflict copy has
/// their place.
std::vector<LostFile> findLostFiles(const std::map<QString, std::vector<Piece>>& published, const FolderScan& scan,
                                    const QSet<QString>& damaged = {});

} // namespace skein
