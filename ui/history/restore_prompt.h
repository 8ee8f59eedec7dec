#pragma once

#include "model/document.h"
#include "model/history/element_history.h"

#include <QWidget>

namespace skein {

/// Works out a return to the past in the background, shows whose work it reverts, and then does it as a new change.
void askToRestore(QWidget& parent, Document& document, const QString& name,
                  const std::function<Restoring(const SnapshotPtr& present)>& plan, bool returnsToPresent = true);
void askToRestoreEverything(QWidget& parent, Document& document, const Moment& moment);

} // namespace skein
