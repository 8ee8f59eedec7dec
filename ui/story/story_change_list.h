#pragma once

#include "model/story/story_diff.h"
#include "ui/widgets/lazy_list.h"

namespace skein {

/// Lists a story's differences, with the first of them current unless `current` is one.
void listStoryChanges(LazyList& list, const StoryDiffPtr& changes, size_t current = 0);

} // namespace skein
