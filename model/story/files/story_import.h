#pragma once

#include "model/story/files/passage_merge.h"
#include "storage/progress.h"

namespace skein {

struct StoryChoices {
    /// The SourceRecord::time of what the files came from; by default the closest.
    std::optional<Micros> base = {};
    /// Makes the passages as the files have them, whatever was done in the store.
    bool replaces = false;
    /// Takes the files for the store's story although their IFID or title says otherwise.
    bool isSameStory = false;
    ClashChoice onClash = ClashChoice::Both;
    std::map<Uuid, ClashChoice> byPassage = {};
};

struct StoryClash {
    Uuid passage;
    QString name;
    QString what;
    bool isDeletion = false;
};

struct StoryImportReport {
    size_t passages = 0; // in the files
    size_t added = 0;
    size_t changed = 0; // in more than position
    size_t renamed = 0; // among those
    size_t moved = 0;
    size_t removed = 0;
    size_t kept = 0;          // passages with work in the store that the files lack
    bool changesMore = false; // the story's title, start, scripts and the like
    std::vector<StoryClash> clashes;
    QStringList warnings;
    /// What the files may have come from, newest first.
    std::vector<std::pair<Micros, QString>> bases;
    std::optional<Micros> base;

    bool changesNothing() const { return added + changed + moved + removed == 0 && !changesMore; }
    /// "2 passages added, 39 changed".
    QString summary() const;
};

/// Merges a story's files into a store, against the import or export that they came from.
struct StoryImport {
    /// ErrorCode::AlreadyExists if the store holds another story. The changes lack the edges; see addLinkEdges().
    static Result<StoryImport> of(const Snapshot& graph, const StorySource& story, const QString& appDataPath,
                                  const StoryChoices& choices, ProgressSpan progress = {});

    ChangeSet changes;
    StoryImportReport report;
};

} // namespace skein
