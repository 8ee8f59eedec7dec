#pragma once

#include "model/story/story.h"

#include <QPalette>
#include <QTextDocument>

namespace skein {

/// Colours the links, macros, variables and comments of a text, touching only the paragraphs whose look changes.
/// `text` is the document's, in UTF-8.
void colourMarkup(QTextDocument& document, std::string_view text, const Markup& markup, const Story& story,
                  const QPalette& palette);

} // namespace skein
