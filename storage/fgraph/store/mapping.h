#pragma once

#include "storage/fgraph/file/format.h"
#include "storage/fgraph/file/view.h"
#include "storage/graph/snapshot.h"

namespace skein::fgraph {

/// How a graph's elements are spelt as facts. docs/fgraph-stores.md describes it.

/// Skein's own attributes.
namespace own {
constexpr std::string_view node = "skein/node";
constexpr std::string_view key = "skein/key";
constexpr std::string_view labels = "skein/labels";
constexpr std::string_view from = "skein/from";
constexpr std::string_view to = "skein/to";
constexpr std::string_view type = "skein/type";
constexpr std::string_view property = "skein/property";
// Of transactions.
constexpr std::string_view device = "skein/device";
constexpr std::string_view more = "skein/more";
constexpr std::string_view edgeIds = "skein/edge-ids";
} // namespace own

enum class KeyUse { Property, Ref, Vector };

/// The key itself if it is an ordinary attribute name.
std::string attributeFor(KeyUse use, std::string_view key, size_t dimensions = 0);
std::string escapedAttributeFor(KeyUse use, std::string_view key, size_t dimensions = 0);
std::string keyOfAttribute(std::string_view attribute);
/// What its refs and vectors are called: the key, unless that is empty.
std::string typeOfAttribute(std::string_view attribute);

/// The name of the entity that stands for an edge or a store property, or that a new node gets.
std::string entityNameFor(Kind kind, const Uuid& id);
/// The node that an entity is, or the element that such a name was made from.
Uuid uuidOf(const Identity& identity, Kind kind = Kind::Node);
Uuid idOfRef(const Uuid& from, uint64_t attributeHash, const Uuid& to);

/// Zero if the element is no entity.
Id entityOf(const View& view, Kind kind, const Uuid& id, std::string_view key);
/// The live node or edge that a name, a number or {"ref": ...} stands for.
ElementRef elementOf(const View& view, const Snapshot& graph, const Json& reference);

/// Why a new file could not hold the element; empty if it could.
QString refusalOf(const Change& change);

Value valueOf(const Atom& atom);
/// As the declared type, where that is a fair reading of the value; else exactly.
Atom atomOf(ValueView value, const Declaration& declared);

} // namespace skein::fgraph
