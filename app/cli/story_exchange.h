#pragma once

#include "app/cli/command_line.h"
#include "model/story/files/story_export.h"
#include "model/story/story_diff.h"

/// What `import`, `export` and `diff` do with stories.
namespace skein::cli {

struct StoryImportArguments {
    std::string story;
    std::string onClash;
    bool replaces = false;

    void describe(Command& command);
};

/// Where an import goes, and how.
struct ImportTarget {
    std::string store;
    std::string author;
    bool updates = false;
    bool isDryRun = false;

    bool isMissing() const;
    /// Null for a dry run into a store that does not exist.
    Result<Store*> open(CommandLine& commands) const;
};

bool namesStory(const QStringList& paths);
Status importStory(CommandLine& commands, const QStringList& paths, const StoryImportArguments& arguments,
                   const ImportTarget& target);

Status exportStory(CommandLine& commands, const Store& store, const SnapshotPtr& graph, const Redaction& redaction,
                   const StoryFormat& format, const QString& path, bool allowsConflicts);

Json storyDiffJson(const StoryDiff& diff);

} // namespace skein::cli
