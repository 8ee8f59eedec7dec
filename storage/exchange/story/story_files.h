#pragma once

#include "storage/exchange/story/story_source.h"
#include "storage/progress.h"

namespace skein {

/// By the name alone, so the UI thread may ask.
bool isStoryFile(const QString& path);
/// Patterns for a file dialog, with spaces between them.
QString storyFileFilter();

/// Twee files make one story together, as do Yarn files, a Yarn project or a folder. Only HTML can give several.
Result<std::vector<StorySource>> readStoryFiles(const QStringList& paths, ProgressSpan progress = {});

/// The bytes of each of the story's files.
Result<std::vector<std::string>> writeStoryFiles(const StorySource& story);

std::string bodyOf(std::string_view text, StorySyntax syntax);
std::string textOfBody(std::string_view body, StorySyntax syntax);

} // namespace skein
