#pragma once

#include "model/selection.h"
#include "storage/store.h"

namespace skein {

/// Somebody's request that every device erase some elements. Requests and answers are store properties.
struct EraseRequest {
    std::string name;
    Name author;
    Micros time = 0;
    std::vector<Uuid> ids;
    Stamp cutOff;
    std::vector<Name> answeredBy; // writers

    /// Whether this device has answered, and holds nothing of the elements from before the cut-off.
    bool isDoneOn(const Snapshot& graph, const std::vector<Name>& ownWriters) const;
    /// Writers of the graph that have not answered.
    std::vector<Name> awaitedWriters(const Snapshot& graph) const;
};

std::vector<EraseRequest> eraseRequests(const Snapshot& graph);
Erasures requestedErasures(const Snapshot& graph);

/// The elements, the nodes merged into them, and the edges that all those nodes have or had when they were deleted.
Selection withEdgesEver(const Snapshot& graph, const Selection& elements);

/// These empty this device's undo steps too. Open the store again afterwards.
Status erasePermanently(Store& store, const Selection& elements, Name author, ProgressSpan progress = {});
/// What erasing is in an fgraph file.
Status excise(Store& store, const Selection& elements);
Status answerEraseRequests(Store& store, Name author, ProgressSpan progress = {});
Status compactStore(Store& store, ProgressSpan progress = {});

/// Makes a store with the graph as it is and none of its past, and leaves word of it in the old one.
Result<std::unique_ptr<Store>> archiveAndContinue(Store& store, const QString& path, const CreateOptions& options,
                                                  Name author, ProgressSpan progress = {});
/// Whether it is a store property that a copy without history has no use for.
bool speaksOfThePast(const Change& change);
/// The name of the store that took over from this one, if any did.
QString successorOf(const Snapshot& graph);

} // namespace skein
