#pragma once

#include "model/document.h"
#include "ui/action_registry.h"

namespace skein {

/// Recording a source, a note and a status, and opening an element's links.
void addEvidenceActions(QWidget& window, ActionRegistry& actions, Document& document);

} // namespace skein
