#include "model/layout/placement_file.h"

namespace skein {
namespace {

constexpr std::string_view placementMagic = "skein-positions-1\n";

struct StoredPlace {
    Uuid id;
    Point position;
    Index community = 0;
    uint32_t reserved = 0;
};

} // namespace

std::string packPlacement(const Snapshot& graph, const Placement& placement)
{
    std::string bytes(placementMagic);
    bytes.reserve(bytes.size() + placement.size() * sizeof(StoredPlace) + sizeof(uint64_t));
    for (Index node = 0; node < std::min(placement.size(), graph.indexLimit(Kind::Node)); ++node) {
        if (const NodePlace place = placement[node]; place.isPlaced)
            bytes += packing::bytesOf(StoredPlace{graph.uuid({Kind::Node, node}), place.home, place.community});
    }
    bytes += packing::bytesOf(hashBytes(bytes));
    return bytes;
}

Status savePlacement(FileSystem& files, const QString& path, const Snapshot& graph, const Placement& placement)
{
    return files.writeWhole(path, packPlacement(graph, placement), true);
}

Result<Placement> loadPlacement(FileSystem& files, const QString& path, const Snapshot& graph)
{
    Placement placement;
    if (!files.exists(path))
        return placement;
    SKEIN_LET(bytes, files.readAll(path, std::numeric_limits<size_t>::max()));
    const std::string_view body = std::string_view(bytes).substr(0, bytes.size() - sizeof(uint64_t));
    if (bytes.size() < placementMagic.size() + sizeof(uint64_t) || !body.starts_with(placementMagic) ||
        !bytes.ends_with(packing::bytesOf(hashBytes(body)))) {
        SKEIN_TRY(files.rename(path, path + ".damaged", true));
        return Error{ErrorCode::BadInput,
                     QObject::tr("The remembered positions were damaged and have been set aside, so the graph was laid "
                                 "out again."),
                     path};
    }
    for (size_t at = placementMagic.size(); at + sizeof(StoredPlace) <= body.size(); at += sizeof(StoredPlace)) {
        const auto stored = packing::load<StoredPlace>(&body[at]);
        if (const ElementRef node = graph.find(Kind::Node, stored.id))
            placement.set(node.index, {stored.position, stored.community, true});
    }
    return placement;
}

} // namespace skein
