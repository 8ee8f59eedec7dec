#pragma once

#include "storage/graph/snapshot.h"

namespace skein {

/// In ascending order.
std::vector<Index> liveIndices(const Snapshot& graph, Kind kind);

/// Some nodes and edges. Immutable and cheap to copy.
class Selection {
public:
    Selection() = default;
    Selection(ElementRef element);
    Selection(std::vector<Index> nodes, std::vector<Index> edges);
    static Selection of(const std::vector<ElementRef>& elements);
    static Selection allOf(const Snapshot& graph);

    /// In ascending order.
    std::span<const Index> indices(Kind kind) const;
    std::span<const Index> nodes() const { return indices(Kind::Node); }
    std::span<const Index> edges() const { return indices(Kind::Edge); }
    size_t size() const { return nodes().size() + edges().size(); }
    bool isEmpty() const { return size() == 0; }
    bool contains(ElementRef element) const;
    /// The element, if there is exactly one.
    ElementRef single() const;

    template <class Visit>
    void forEach(const Visit& visit) const
    {
        for (const Kind kind : {Kind::Node, Kind::Edge}) {
            for (const Index index : indices(kind))
                visit(ElementRef{kind, index});
        }
    }

    Selection toggled(ElementRef element) const;
    Selection joined(const Selection& other) const;
    Selection withNeighbours(const Snapshot& graph) const;
    Selection liveIn(const Snapshot& graph) const;

    /// Whether both are copies of one selection, which is quick to tell.
    bool isCopyOf(const Selection& other) const { return m_indices == other.m_indices; }

private:
    std::shared_ptr<const std::array<std::vector<Index>, 2>> m_indices;
};

} // namespace skein
