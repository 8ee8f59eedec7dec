#pragma once

#include "storage/graph/snapshot.h"
#include "storage/result.h"

#include <absl/container/flat_hash_map.h>

namespace skein::crystal {

/// Vertices and edges as Crystal's JSON. docs/crystal-and-mgraphdb.md has the mapping.

inline constexpr std::string_view propertyIdPrefix = "skein:property:";
inline constexpr std::string_view vectorKeyPrefix = "$vector:";

enum class EndSpelling : uint8_t { Source, SourceId, From };

/// What an entity's JSON has beyond its element, to be written again with it.
struct Quirks {
    std::string_view unknownFields = {}; // each after a comma
    uint32_t typeAmongLabels = 0;        // its place there, from 1
    bool hasLabelsButNoType = false;

    bool isEmpty() const { return unknownFields.empty() && typeAmongLabels == 0 && !hasLabelsButNoType; }
};

/// How a directory spells its entities.
struct Dialect {
    EndSpelling ends = EndSpelling::Source;
    PerKind<absl::flat_hash_map<Uuid, Quirks, UuidHash>> quirks = {};
    Arena bytes = {};
    /// Roughly how many more bytes the quirks may take. At 0, some were left out.
    size_t room = SIZE_MAX;

    /// Copies what `found` points to.
    void note(Kind kind, const Uuid& id, const Quirks& found);
};

struct Entity {
    Change change; // with its vectors among its properties
    std::string_view fromKey = {};
    std::string_view toKey = {};
    Quirks quirks = {};
    EndSpelling ends = EndSpelling::Source;
    bool mayHaveVectors = false;

    static Entity deletionOf(Kind kind, std::string_view id);
    /// Copies what it points to.
    void keepIn(Arena& bytes);
    /// Adds the element and its vectors.
    void splitInto(std::vector<Change>& changes, Arena& bytes) const;
    void noteIn(Dialect& dialect) const;
};

/// Parsed entities, with their bytes.
struct EntityBatch {
    std::vector<Entity> entities;
    Arena bytes;
};

/// `items` are objects with commas between, of Kind::Node or Kind::Edge. On failure, none is added.
Status parseEntities(std::string_view items, Kind kind, EntityBatch& batch);

/// The id that an element has in the files.
std::string entityId(const Snapshot& graph, ElementRef element);
/// One version of a node, edge or store property, with the vectors that it has in `graph`.
void appendEntity(std::string& out, const Snapshot& graph, Kind kind, Index version, const Dialect& dialect);
QString refusalOf(const Change& change);

} // namespace skein::crystal
