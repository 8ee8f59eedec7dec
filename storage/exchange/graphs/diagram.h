#pragma once

#include "storage/exchange/graphs/conventions.h"

#include <functional>

namespace skein {

/// The saved view as boxes and nested groups, for the formats that draw nodes as cards.
class Diagram {
public:
    struct Group {
        NodeGroup saved;
        std::string id;                // unlike any node's or other group's
        std::vector<Index> nodes = {}; // a node that several groups claim is in the first
        std::vector<size_t> inner = {};
        std::optional<CardBox> box = {};
    };
    struct Visitor {
        std::function<void(const Group&)> enter;
        std::function<bool(Index)> node; // false ends the walk
        std::function<void()> leave;
    };

    /// Skein's layouts leave room for dots, so positions are multiplied by `spread` unless most nodes have a size.
    Diagram(const Snapshot& graph, Spot usualSize, double spread);

    Look lookOf(ElementRef element) const { return Look::from(m_looks[element]); }
    /// Nothing if the node has no position.
    std::optional<CardBox> boxOf(const Look& node) const;
    /// Outer groups come first.
    const std::vector<Group>& groups() const { return m_groups; }
    /// Visits every live node once, inside its groups.
    void walk(const Visitor& visitor) const;

private:
    void nestGroups();
    void measureGroups();
    bool walk(const Group& group, const Visitor& visitor) const;

    const Snapshot& m_graph;
    Looks m_looks;
    Spot m_usualSize;
    double m_spread;
    std::vector<Group> m_groups;
    std::vector<size_t> m_outermost;
    std::vector<bool> m_isGrouped;
};

} // namespace skein
