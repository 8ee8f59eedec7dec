#pragma once

#include "storage/folder/manifest.h"
#include "storage/folder/own_files.h"
#include "storage/store.h"

namespace skein {

/// One pass of moving the journal's lines into the folder. Each step is noted in the journal before it is
/// taken and can be taken twice, so a pass that is cut short is finished by the next.
class Publisher {
public:
    Publisher(const Device& device, const StoreInfo& store, QString storeId, Journal& journal);

    Status publishPending(ProgressSpan progress);
    /// Returns how many files were put back.
    Result<size_t> restoreLostFiles(const QSet<QString>& damaged);

    Status deleteRetiredFiles();

    /// The files written, with their new sizes.
    const std::map<QString, qint64>& written() const { return m_written; }

private:
    /// One bundle, or all the shards that come from the same parts.
    struct Source {
        std::vector<JournalPart> parts;
        std::vector<Piece> pieces;
    };

    Status prepare();
    Status prepareForWriter(const QString& writer, const PublishPlan& plan);
    Result<std::optional<PublishPlan>> nextPlan();
    Result<PublishPlan> planFor(const Journal::State& journal, std::span<const JournalPart> parts,
                                const std::function<bool(const RecordPlace&, int shard)>& wanted) const;
    Result<std::vector<Source>> sourcesOf(const std::vector<Piece>& pieces);
    Status writeSource(const Source& source, std::string& lines, bool mayCutOwnTail) const;
    Status carryOut(const PublishPlan& plan, ProgressSpan progress = {});
    Status writePieces(const std::vector<Piece>& pieces, bool mayCutOwnTail, ProgressSpan progress = {});
    Status writeBundle(const Piece& piece, const std::string& bytes) const;
    Status appendPiece(const Piece& piece, const std::string& bytes, bool mayCutOwnTail) const;
    /// Plans the lines of our files anew, under other names.
    Result<PublishPlan> planAgain(Journal::Session& session, const std::vector<Piece>& pieces) const;
    Status publishAgainElsewhere(const LostFile& file);
    Result<bool> holdsOnlyOurBytes(const LostFile& file);
    Status fold();
    Status abandonWriterId();

    const Device& m_device;
    FileSystem& m_files;
    QString m_root;
    QString m_appData;
    QString m_storeId;
    Journal& m_journal;
    std::unique_ptr<FileLock> m_lock;
    Manifest m_manifest;
    FolderScan m_scan;
    std::map<QString, qint64> m_written;
};

} // namespace skein
