#pragma once

#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"

/// The lines of `dump` and `apply`: one JSON object for each element.
namespace skein {

void appendElementLine(std::string& out, const Snapshot& graph, ElementRef element);
/// Hands the lines to `write` in large pieces. The order depends only on the graph.
Status writeElementLines(const Snapshot& graph, std::span<const Kind> kinds,
                         const std::function<Status(std::string_view)>& write);

struct ElementLines {
    ChangeSet changes;
    std::vector<qint64> lineOfChange;
};

/// `source` names the text in errors.
Result<ElementLines> parseElementLines(std::string text, const QString& source);

} // namespace skein
