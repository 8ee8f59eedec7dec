#pragma once

#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"

#include <set>

namespace skein {

/// Where a node keeps the names of those that were merged into it.
Name otherNamesKey();

/// A node that was merged into another. The store keeps it whole, so taking it out again needs no history.
struct MergedNode {
    Uuid id;
    Uuid into;
    std::string key = {};
    Content content = {};
    Content brought = {}; // the labels, and for each key a list of the values, that the other did not have of its own

    /// Nothing unless that node is merged away.
    static std::optional<MergedNode> of(const Snapshot& graph, const Uuid& id);
    /// The latest first.
    static std::vector<MergedNode> allOf(const Snapshot& graph);
    QString name() const;
};

/// The kept node gets the edges, labels, names and values of the others, and their places in views.
Result<ChangeSet> mergeNodes(const Snapshot& graph, Index kept, std::span<const Index> others);
/// The node returns with its own edges and values. Those added since stay with the other. The two are kept apart.
Result<ChangeSet> takeApart(const Snapshot& graph, const Uuid& id);

/// The node itself if it is live, else the live one that it has become part of, if any.
ElementRef liveHeirOf(const Snapshot& graph, const Uuid& node);
/// Moves an edge that was added to a merged node, by someone who had not seen the merge, to that node's heir.
void followMerges(ChangeSet& changes, const Snapshot& graph, Change edge);
/// The store property that holds a merged node.
Uuid mergeRecordId(const Uuid& merged);

using NodePair = std::pair<Index, Index>; // the lower first
/// The live nodes that someone has said are not the same, or that have taken in such nodes.
std::set<NodePair> pairsKeptApart(const Snapshot& graph);
void keepApart(ChangeSet& changes, const Uuid& one, const Uuid& other);
void stopKeepingApart(ChangeSet& changes, const Snapshot& graph, NodePair pair);

} // namespace skein
