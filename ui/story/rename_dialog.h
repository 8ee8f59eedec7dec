#pragma once

#include "model/document.h"

class QWidget;

namespace skein {

/// Renames a passage. If the story names it anywhere, or the name will not do, a preview comes first.
void askToRename(QWidget& window, Document& document, Index passage, const QString& name);

} // namespace skein
