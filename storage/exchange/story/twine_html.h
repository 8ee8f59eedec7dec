#pragma once

#include "storage/exchange/story/story_source.h"

namespace skein {

/// The story of a published game, or all those of an archive. Scripts are only copied. Errors lack the path.
Result<std::vector<StorySource>> readTwineHtml(std::string_view html);

} // namespace skein
