#pragma once

#include "storage/exchange/story/story_source.h"

namespace skein {

/// Adds the passages of the last of the story's files, whose text this is. Errors lack the path.
Status readTwee(std::string_view text, StorySource& story);

std::string tweeBodyOf(std::string_view text);
std::string textOfTweeBody(std::string_view body);
/// Appends one piece and its gap, in the spelling that it came with wherever that still says the same.
void appendTwee(std::string& out, const SourcePiece& piece, const StorySource& story);

} // namespace skein
