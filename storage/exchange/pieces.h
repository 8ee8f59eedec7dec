#pragma once

#include "storage/graph/snapshot.h"
#include "storage/io/saved_file.h"
#include "storage/progress.h"

namespace skein {

/// How many elements of that kind make a piece of work that is worth handing out and small in memory.
size_t elementsPerPiece(const Snapshot& graph, Kind kind);

using PieceSpeller = std::function<void(size_t begin, size_t end, std::string& out)>;

/// Spells `count` rows side by side, a piece at a time, and hands the pieces to `sink` in order on this thread.
Status writeInPieces(size_t count, size_t perPiece, const PieceSpeller& spell, const ByteSink& sink,
                     ProgressSpan progress = {});

} // namespace skein
