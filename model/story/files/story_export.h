#pragma once

#include "model/export/private_fields.h"
#include "storage/exchange/story/story_source.h"
#include "storage/store.h"

namespace skein {

struct StoryFormat {
    const char* id; // as --format spells it
    const char* extension;
    const char* title;
    const char* purpose;
    StorySyntax syntax;
    bool isProject = false;

    static std::span<const StoryFormat> all();
    /// By `id` if one is given, else by the path's extension. Null for any other format.
    static const StoryFormat* of(const QString& path, std::string_view id = {});
};

/// What two writers, or a writer and an imported file, still disagree about: a line for each.
QStringList unsettledIn(const SnapshotPtr& graph);

/// Every passage of a story and nothing else, ready to be saved.
class StoryExport {
public:
    /// A project's `path` is its .yarnproject file or its folder.
    static Result<StoryExport> of(const Snapshot& graph, const Redaction& redaction, const StoryFormat& format,
                                  const StoreInfo& store, const QString& path);

    size_t passageCount() const { return m_story.passageCount(); }
    size_t linkCount() const { return m_linkCount; }
    const QStringList& warnings() const { return m_story.warnings; }
    const QStringList& paths() const { return m_paths; }
    /// The files, other than the one that was named, that hold something else now.
    QStringList replacedFiles() const;

    /// Each file is replaced only by a whole new one. This device remembers the export, for when the files come back.
    Status save(ProgressSpan progress = {});

private:
    StorySource m_story;
    std::vector<Uuid> m_ids; // by piece
    size_t m_linkCount = 0;
    QString m_named;
    QStringList m_paths;
    std::vector<std::string> m_texts;
    QString m_appDataPath;
};

} // namespace skein
