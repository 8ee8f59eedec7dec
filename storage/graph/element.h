#pragma once

#include "storage/graph/column.h"
#include "storage/graph/content.h"
#include "storage/graph/timestamp.h"
#include "storage/graph/uuid.h"

namespace skein {

enum class Kind : uint8_t {
    Node,
    Edge,
    Vector,   // an embedding of a node or an edge
    Property, // of the store itself
    View,     // how the graph is shown; not part of the graph
};
inline constexpr std::array allKinds = {Kind::Node, Kind::Edge, Kind::Vector, Kind::Property, Kind::View};
inline constexpr std::array graphKinds = {Kind::Node, Kind::Edge, Kind::Vector};

template <class T>
struct PerKind {
    T& operator[](Kind kind) { return items[size_t(kind)]; }
    const T& operator[](Kind kind) const { return items[size_t(kind)]; }
    std::array<T, allKinds.size()> items{};
};

std::string_view kindName(Kind kind);
std::optional<Kind> kindNamed(std::string_view name);

struct ElementRef {
    Kind kind = Kind::Node;
    Index index = noIndex;

    explicit operator bool() const { return index != noIndex; }
    friend auto operator<=>(const ElementRef&, const ElementRef&) = default;
};

/// A hybrid logical clock reading. Later stamps win.
struct Stamp {
    Micros time = 0;
    uint64_t counter = 0;
    Name writer;

    friend bool operator==(const Stamp&, const Stamp&) = default;
    friend std::strong_ordering operator<=>(const Stamp& a, const Stamp& b)
    {
        if (a.time != b.time)
            return a.time <=> b.time;
        if (a.counter != b.counter || a.writer == b.writer)
            return a.counter <=> b.counter;
        return a.writer.text() <=> b.writer.text();
    }

    /// "time/counter/writer", which also names a revision.
    std::string toString() const;
    static std::optional<Stamp> parse(std::string_view text);
};

/// What the versions of one transaction, or of one other program's writer and author, have in common.
struct Origin {
    Name writer;
    Name author;
    uint64_t schema = 1;
    uint64_t transaction = 0; // 0 where the record names none
    uint64_t transactionSize = 0;
    Name source = {};     // where the facts came from, in formats that say
    Micros firstTime = 0; // when it first happened, in formats where a merge stamps it afresh

    friend bool operator==(const Origin&, const Origin&) = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const Origin& origin) // NOLINT(readability-identifier-naming)
    {
        return Hash::combine(std::move(hash), origin.writer, origin.author, origin.schema, origin.transaction);
    }
};

/// The whole of one element, or its deletion. It owns none of its bytes.
struct Change {
    Kind kind = Kind::Node;
    bool deleted = false;
    Name type = {}; // an edge's type or a vector's property
    Uuid id = {};
    Uuid from = {}; // an edge's start or a vector's owner
    Uuid to = {};
    std::string_view key = {}; // the id as text, where it is not a UUID
    ContentView content = {};

    /// Sets `id` and `key` from an id as users write it.
    Change& named(std::string_view text);
    static Change vectorOf(const Uuid& owner, Name property);
    Change asDeletion() const;
    bool isSameAs(const Change& other) const;
};

/// A change as it stands in a store's history.
struct Record {
    Change change;
    Micros time = 0;
    uint64_t counter = 0;
    Origin origin;
    std::optional<Stamp> replaces; // known only if the origin names a transaction

    Stamp stamp() const { return {time, counter, origin.writer}; }
};

} // namespace skein
