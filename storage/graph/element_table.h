#pragma once

#include "storage/graph/element.h"
#include "storage/graph/id_index.h"

namespace skein {

/// One record, packed. Versions are only ever added, so history costs nothing to keep.
struct Version {
    Micros time = 0;
    uint64_t counter = 0;
    const char* payload = nullptr; // the content, then the stamp that it replaces
    Index element = noIndex;
    Index arrivedAfter = noIndex; // the element's version that was read before this one
    Index origin = 0;
    Index from = noIndex; // node indices for an edge
    Index to = noIndex;
    uint32_t typeNumber : 29 = 0;
    uint32_t deleted : 1 = 0;
    uint32_t undirected : 1 = 0;
    uint32_t namesReplaced : 1 = 0;

    /// An edge's type, a vector's property or a node's first label.
    Name type() const { return Name::fromNumber(typeNumber); }
    ContentView content() const
    {
        const char* in = payload;
        return ContentView(packing::takeBytes(in));
    }
    std::optional<Stamp> replaces() const
    {
        if (!namesReplaced)
            return std::nullopt;
        const char* in = payload;
        packing::takeBytes(in);
        return packing::load<Stamp>(in);
    }
    Index otherEnd(Index node) const { return from == node ? to : from; }
};

/// Every element of one kind that a store has mentioned, live or not, and every version of them.
struct ElementTable {
    IdIndex ids;
    Column<const char*> keys; // packed text ids, or a vector's owner; as long as need be
    Column<Version> versions;
    Column<Index> lastArrived;
    Column<Index> winner;
    Column<Index> live; // the winner, unless it is a deletion or an edge without both its nodes
    size_t liveCount = 0;

    std::string_view key(Index element) const
    {
        const char* in = element < keys.size() ? keys[element] : nullptr;
        return in ? packing::takeBytes(in) : std::string_view();
    }
    void freeze()
    {
        ids.freeze();
        keys.freeze();
        versions.freeze();
        lastArrived.freeze();
        winner.freeze();
        live.freeze();
    }
};

} // namespace skein
