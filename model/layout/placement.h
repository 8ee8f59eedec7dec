#pragma once

#include "model/layout/point.h"
#include "storage/graph/snapshot.h"
#include "storage/progress.h"

namespace skein {

struct NodePlace {
    Point home; // where the layout put it
    Index community = noIndex;
    bool isPlaced = false;
    std::optional<Point> pin = {}; // where a user did

    Point position() const { return pin.value_or(home); }

    friend bool operator==(const NodePlace&, const NodePlace&) = default;
};

/// Where each node is, by its index in one open store. Deleted nodes keep their place, for when they return.
/// Copies share their blocks; publish one through PlacementPtr and never change it again.
class Placement {
public:
    NodePlace operator[](Index node) const { return node < m_places.size() ? m_places[node] : NodePlace(); }
    Index size() const { return Index(m_places.size()); }
    void set(Index node, const NodePlace& place)
    {
        m_places.growTo(node + 1, {});
        m_places.edit(node) = place;
    }
    Box boundsOf(const Snapshot& graph) const;

private:
    Column<NodePlace> m_places;
};
using PlacementPtr = std::shared_ptr<const Placement>;

struct LayoutOptions {
    bool withCommunities = true;
    bool keepPlaced = true;              // otherwise only pinned nodes stay
    size_t largestGroupAmongPlaced = 60; // a larger group of new nodes is laid out apart
};

/// Indices depend on the order in which files were read; ids do not.
void sortById(const Snapshot& graph, std::vector<Index>& nodes);
std::vector<Index> unplacedNodes(const Snapshot& graph, const Placement& placement);

/// Finds communities where no node has one, as when all got their places from a file. False if it did nothing.
bool addMissingCommunities(const Snapshot& graph, Placement& placement);

/// Gives every live node a place. The same graph gets the same places on any device.
Result<Placement> layOut(const Snapshot& graph, const Placement& before, LayoutOptions options = {},
                         ProgressSpan progress = {});

} // namespace skein
