#pragma once

#include "model/editing/fields.h"
#include "storage/store.h"

namespace skein {

/// An edit that lost to one made without seeing it.
struct Conflict {
    ElementRef element;
    Index lost = noIndex; // versions of the element
    Index base = noIndex;
    /// For an edge that is hidden: the node that was deleted. `lost` is then the edge's own latest version.
    Index deletedNode = noIndex;
    /// The two changed different things, and all that the winner's writer knew is here.
    bool canBeRewritten = false;

    Merge merge(const Snapshot& graph) const;
    Record lostRecord(const Snapshot& graph) const { return graph.record(element.kind, lost); }
    /// The winning version, or the node's deletion.
    Record keptRecord(const Snapshot& graph) const;
    friend bool operator==(const Conflict&, const Conflict&) = default;
};

/// The unsettled conflicts of a graph. Every device finds the same ones in the same records. Immutable.
struct Conflicts {
    SnapshotPtr graph;
    std::vector<Conflict> all;

    /// `earlier` is of the same open store, and spares looking at what has not changed since.
    static Conflicts of(const SnapshotPtr& graph, const Conflicts* earlier = nullptr);
    /// Those that this device lost and may write again.
    std::vector<Conflict> toRewrite(const std::vector<Name>& ownWriters) const;
};

enum class Settling { KeepWinner, KeepLoser };

/// The edit that settles a conflict for everyone. `merged`, if given, becomes the element.
Edit settleEdit(const Conflicts& conflicts, const Conflict& conflict, Settling settling,
                const std::optional<Fields>& merged = {});
/// Writes this device's overwritten edits again on top of the winners, and returns their elements.
Result<std::vector<ElementRef>> rewriteLostEdits(Store& store, const Conflicts* known = nullptr);

} // namespace skein
