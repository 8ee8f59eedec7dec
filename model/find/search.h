#pragma once

#include "storage/graph/snapshot.h"
#include "storage/progress.h"

namespace skein {

struct SearchResults {
    std::vector<ElementRef> best; // best first
    size_t total = 0;
};

/// Nodes and edges whose ids, labels, types and values hold every word of `text`, ignoring case and accents.
/// It reads the snapshot itself, so there is no index to build or to fall behind.
SearchResults search(const Snapshot& graph, const QString& text, size_t most, ProgressSpan progress = {});

/// The property that made an element match and the text around the match, unless its name did.
QString matchContext(const Snapshot& graph, ElementRef element, const QString& text);

} // namespace skein
