#pragma once

#include "model/story/story.h"
#include "storage/store.h"

namespace skein {

/// The type of the edge that stands for a link; empty for links that have none.
Name edgeTypeOf(LinkKind kind);
/// Such an edge is made and deleted only as its passage's text changes.
bool isLinkEdge(const Snapshot& graph, const Version& edge);

/// The link that a live edge stands for; null if there is none.
const Link* linkOf(const Story& story, Index edge);

/// Adds to `changes` whatever makes the edges match the text afterwards: one for each link that names a passage, with
/// an id that every device comes to. Changes to link edges that the text does not bear out are overridden.
/// It reads only the passages that the changes bear on, and does nothing unless the store holds a story afterwards.

void addLinkEdges(ChangeSet& changes, const Snapshot& graph);
/// The same edit, followed by addLinkEdges().
Edit withLinkEdges(Edit edit);
/// The way to commit any edit that may touch a passage or its edges.
Result<Commit> commitEdit(Store& store, Edit edit, Name author, ProgressSpan progress = {});

/// The passages whose edges do not match their text, as after two writers' edits have met. Those that are still
/// arriving are left out.
std::vector<Index> passagesAtOdds(const Story& story);
/// Makes the edges of those passages match.
Edit relinkEdit(std::vector<Index> passages);

} // namespace skein
