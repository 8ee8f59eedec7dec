#pragma once

#include "model/document.h"
#include "ui/widgets/banner_stack.h"

namespace skein {

class StoryImportDialog;

/// What carries out an accepted dialog's import, as one step of the document's store. It outlasts the dialog.
std::function<void()> storyImportOf(const StoryImportDialog& dialog, QWidget& window, Document& document,
                                    const std::function<void(const BannerMessage&)>& tell);

} // namespace skein
