#include "storage/exchange/pieces.h"

#include "storage/pipeline.h"

namespace skein {

namespace {

constexpr size_t pieceBytes = 256 << 10;

} // namespace

size_t elementsPerPiece(const Snapshot& graph, Kind kind)
{

    constexpr size_t bytesBesidesContent = 128;
    size_t bytes = 0;
    graph.forEachLive(kind, [&](const Version& version) { bytes += version.content().packed().size(); });
    return std::max<size_t>(pieceBytes / (bytes / std::max<size_t>(graph.count(kind), 1) + bytesBesidesContent), 1);
}

Status writeInPieces(size_t count, size_t perPiece, const PieceSpeller& spell, const ByteSink& sink,
                     ProgressSpan progress)
{
    const auto make = [&](size_t piece) {
        std::string text;
        text.reserve(2 * pieceBytes);
        spell(piece * perPiece, std::min(count, (piece + 1) * perPiece), text);
        return text;
    };
    return inOrder(sliceCount(count, perPiece), make, [&](size_t piece, const std::string& text) -> Status {
        SKEIN_TRY(progress.check());
        progress.report(piece * perPiece, count);
        return text.empty() ? Status() : sink(text);
    });
}

} // namespace skein
