#pragma once

#include "storage/exchange/story/story_source.h"

namespace skein {

/// Adds the nodes of the last of the story's files, whose text this is. Errors lack the path.
Status readYarn(std::string_view text, StorySource& story);

/// A body ends with the "===" that closes its node.
std::string yarnBodyOf(std::string_view text);
std::string textOfYarnBody(std::string_view body);
/// Appends one node and its gap. Header lines and comments stay as they came, unless their field has changed.
Status appendYarn(std::string& out, const SourcePiece& piece);

} // namespace skein
