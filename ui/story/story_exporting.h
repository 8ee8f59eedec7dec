#pragma once

#include "model/document.h"
#include "model/story/files/story_export.h"

#include <QWidget>

namespace skein {

/// Asks about conflicts that remain, where to save, and about files that would be replaced, and then writes the story.
void exportStory(QWidget& window, Document& document, const StoryFormat& format, const Redaction& redaction);

} // namespace skein
