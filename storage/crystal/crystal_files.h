#pragma once

#include "storage/crystal/recovery.h"
#include "storage/crystal_directory.h"

#include <mutex>

namespace skein::crystal {

inline constexpr QLatin1String followerName("follower.json");

/// A Crystal directory's snapshot and log.
class CrystalFiles : public FileSet, public CrystalDirectory {
public:
    using FileSet::FileSet;

    static Status create(FileSystem& files, const QString& root);

    StoreInfo info() const override;
    QStringList names() const override { return {snapshotName, walName}; }
    CrystalDirectory* crystal() override { return this; }
    void useAppData(const QString& directory) override { m_appData = directory; }
    std::vector<Notice> lookAround() override;
    QString whyReadOnly() const override;
    Result<std::vector<Notice>> read(const FileSource& source, const ElementSink& take, ProgressSpan progress) override;
    std::optional<ChangeSet> readAdditions(const Snapshot& graph, const FileMarks& before,
                                           const FileMarks& now) override;
    QString refusalOf(const Change& change) const override { return skein::crystal::refusalOf(change); }
    Status checkRules(const ChangeSet& changes) const override { return schema().check(changes); }
    std::vector<Notice> brokenRules(const Snapshot& graph) const override { return schema().violationsIn(graph); }
    Result<QStringList> formatOnlyData(const FileMarks& marks) override;
    bool wantsUpkeep() const override;
    Result<FileMarks> write(const FileWriting& writing, ProgressSpan progress) override;

    Schema schema() const override;
    Status setSchema(const Schema& schema, const Schema& former) override;
    CheckpointSettings settings() const override;
    Status setSettings(const CheckpointSettings& settings) override;
    bool isFollower() const override;

private:
    Result<Schema> readSchema() const;
    /// Learns what writing needs to know of the files.
    Status study(const FileMarks& marks, bool isLenient);
    /// Puts the quirks of what the writing deletes in app data, and fetches those of what it brings back.
    Status keepQuirksOfDeleted(const FileWriting& writing);
    Status writeLogOrSnapshot(const FileWriting& writing, ProgressSpan progress);

    QString m_appData;
    LogPosition m_position;
    std::unique_ptr<Dialect> m_dialect; // a large one only once we write
    bool m_hasStudied = false;
    std::optional<Micros> m_firstUnflushed; // of this process's own writes

    mutable std::mutex m_mutex;
    Schema m_schema;
    bool m_isFollower = false;
};

} // namespace skein::crystal
