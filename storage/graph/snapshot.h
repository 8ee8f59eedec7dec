#pragma once

#include "storage/graph/adjacency.h"
#include "storage/graph/arena.h"

#include <functional>
#include <set>

namespace skein {

class Snapshot;
using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// A graph at one moment, with every version known when it was made. Immutable, so any thread may read it.
/// An index means the same element in all snapshots of one open store.
class Snapshot {
public:
    const ElementTable& table(Kind kind) const { return m_tables[kind]; }
    /// One more than the highest index, counting deleted elements.
    Index indexLimit(Kind kind) const { return Index(table(kind).live.size()); }
    size_t count(Kind kind) const { return table(kind).liveCount; }

    /// Finds deleted elements too.
    ElementRef find(Kind kind, const Uuid& id) const { return {kind, table(kind).ids.find(id)}; }
    ElementRef find(Kind kind, std::string_view id) const { return find(kind, Uuid::forId(id)); }
    Index liveVersion(ElementRef element) const
    {
        return element.index < indexLimit(element.kind) ? table(element.kind).live[element.index] : noIndex;
    }
    bool isLive(ElementRef element) const { return liveVersion(element) != noIndex; }
    const Uuid& uuid(ElementRef element) const { return table(element.kind).ids[element.index]; }
    /// The id as users see it.
    std::string id(ElementRef element) const;

    // These three need a live element.
    const Version& version(ElementRef element) const { return table(element.kind).versions[liveVersion(element)]; }
    ContentView content(ElementRef element) const { return version(element).content(); }
    Change change(ElementRef element) const { return changeOf(element.kind, liveVersion(element)); }

    template <class Visit>
    void forEachLive(Kind kind, size_t begin, size_t end, const Visit& visit) const
    {
        const ElementTable& elements = table(kind);
        for (size_t index = begin; index < end; ++index) {
            if (const Index version = elements.live[index]; version != noIndex)
                visit(elements.versions[version]);
        }
    }
    template <class Visit>
    void forEachLive(Kind kind, const Visit& visit) const
    {
        forEachLive(kind, 0, indexLimit(kind), visit);
    }
    /// The node's live edges, a loop once.
    template <class Visit>
    void forEachEdgeOf(Index node, const Visit& visit) const
    {
        const ElementTable& edges = table(Kind::Edge);
        m_adjacency.forEachVersion(node, [&](Index version) {
            if (const Version& edge = edges.versions[version]; edges.live[edge.element] == version)
                visit(edge);
        });
    }
    /// A hint that the ids of an edge's nodes will soon be read.
    void prefetchEndsOf(const Version& edge) const
    {
        for (const Index node : {edge.from, edge.to}) {
            table(Kind::Node).ids.prefetchAt(node);
            table(Kind::Node).keys.prefetch(node);
        }
    }
    const Adjacency& adjacency() const { return m_adjacency; }
    std::vector<ElementRef> vectorsOf(const Uuid& owner) const;
    /// The live node or edge that a vector belongs to.
    ElementRef ownerOf(ElementRef vector) const;
    /// Every property key that a version of this kind has had, in order of first use.
    const std::vector<Name>& propertyKeys(Kind kind) const { return *m_propertyKeys[kind]; }
    const std::vector<Name>& vectorProperties() const { return *m_vectorProperties; }
    /// Edges that are left out because one of their nodes is deleted or unknown.
    size_t danglingCount() const { return m_standingEdges - count(Kind::Edge); }

    /// Those of them whose nodes are all known.
    std::vector<Index> edgesOfDeletedNodes() const;

    const Column<Origin>& origins() const { return m_origins; }
    const Origin& origin(const Version& version) const { return m_origins[version.origin]; }
    Stamp stamp(const Version& version) const { return {version.time, version.counter, origin(version).writer}; }
    /// Whether all of the version's transaction has arrived, as far as can be told.
    bool isWhole(const Version& version) const
    {
        return !m_partialOrigins || !m_partialOrigins->contains(version.origin);
    }
    /// The element as it would be written: its live version, or else a deletion.
    Change stateOf(ElementRef element) const;
    Change changeOf(Kind kind, Index version) const;
    Record record(Kind kind, Index version) const;
    /// The winning version, which may be a deletion or a hidden edge; noIndex if there is none.
    Index winner(ElementRef element) const
    {
        return element.index < indexLimit(element.kind) ? table(element.kind).winner[element.index] : noIndex;
    }
    /// The version that this one was written over, if it says so and that is here; else the one before it in time.
    /// Where the caller knows that one, `before` spares a search through all the element's versions.
    Index predecessor(Kind kind, Index version, std::optional<Index> before = {}) const;
    /// The latest version that is no deletion.
    Index lastContent(ElementRef element) const;
    /// The last-write-wins order of two versions of one element.
    bool beats(Kind kind, Index version, Index other) const;
    /// Oldest first.
    std::vector<Index> versionsOf(ElementRef element) const;
    /// The graph that the accepted versions alone would make.
    SnapshotPtr restrictedTo(const std::function<bool(Kind, const Version&)>& accept) const;

    /// Without the live nodes and edges whose marks, by index, are 0, and without the edges of those nodes. It is for
    /// showing: their versions still win. An empty list keeps all.
    SnapshotPtr narrowedTo(std::span<const uint8_t> nodes, std::span<const uint8_t> edges = {}) const;

    /// This graph, and also what only `other` has live. The one with more versions must have all of the other's.
    SnapshotPtr joinedWith(const Snapshot& other) const;

private:
    friend class GraphBuilder;
    using Names = std::shared_ptr<const std::vector<Name>>;

    /// Then no edge needs its ends looked at, which would mostly wait for memory.
    bool hasOnlyLiveNodes() const { return count(Kind::Node) == indexLimit(Kind::Node); }
    /// Derives `live` and the counts from `winner`, for one element. `formerWinner` is what they last reflected.
    void updateLiveness(ElementRef element, Index formerWinner);

    PerKind<ElementTable> m_tables;
    Column<Origin> m_origins;
    Adjacency m_adjacency;
    PerKind<Names> m_propertyKeys;
    Names m_vectorProperties;
    size_t m_standingEdges = 0; // not deleted, whether or not their nodes are here
    std::shared_ptr<const std::set<Index>> m_partialOrigins;
    std::shared_ptr<Arena> m_bytes;
    SnapshotPtr m_base; // owns the older bytes of a graph that was built on another
};

} // namespace skein
