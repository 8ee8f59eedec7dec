#pragma once

#include "model/layout/placement.h"
#include "storage/graph/change_set.h"

namespace skein {

/// Empty for the whole graph.
using ViewId = std::string;

/// A named view has the same view elements as the whole graph, under a prefix of its own. Its nodes are those that it
/// has pins for. Only what files brought along (looks) is common to all views.
struct NamedView {
    ViewId id;
    QString name;

    /// In the order in which they were made.
    static std::vector<NamedView> allOf(const Snapshot& graph);
    static ViewId newId();
    void addTo(ChangeSet& changes) const;

    friend bool operator==(const NamedView&, const NamedView&) = default;
};

/// The graph with that view's elements in the place of the whole graph's, so that code which reads pins, styles or
/// groups need not know of views. Only the indices of view elements differ.
SnapshotPtr seenThrough(const SnapshotPtr& graph, const ViewId& view);
/// The reverse, for what such code writes.
ChangeSet addressedTo(const ViewId& view, ChangeSet changes);
std::string keyInView(const ViewId& view, std::string_view key);
/// The reverse: the key as it would be in the whole graph.
std::string_view keyOutsideView(std::string_view key);
void deleteView(ChangeSet& changes, const Snapshot& graph, const ViewId& view);

QString notesOf(const Snapshot& graph);
void setNotes(ChangeSet& changes, const QString& notes);

} // namespace skein
