#pragma once

#include "model/document.h"
#include "ui/action_registry.h"

#include <QMainWindow>

namespace skein {

/// Puts the editor's questions and refusals to the user.
void addEditPrompts(QMainWindow& window, ActionRegistry& actions, Document& document);

} // namespace skein
