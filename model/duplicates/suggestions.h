#pragma once

#include "model/duplicates/name_likeness.h"
#include "storage/graph/snapshot.h"
#include "storage/io/saved_file.h"
#include "storage/progress.h"

namespace skein {

/// Two nodes that may stand for one thing.
struct Suggestion {
    Index first = noIndex; // the better connected
    Index second = noIndex;
    float score = 0;
    NameLikeness names = {};
    uint32_t agreeing = 0; // a bit for each of Suggestions::compared
    uint32_t differing = 0;
};

struct Suggestions {
    SnapshotPtr graph;
    std::vector<Name> compared = {};
    std::vector<Suggestion> pairs = {}; // the likeliest first

    /// By names and other properties, each weighed by how rare it is in this graph. Pairs that someone has kept apart
    /// are left out.
    static Result<Suggestions> of(const SnapshotPtr& graph, ProgressSpan progress = {});
    QString reasonsFor(const Suggestion& pair) const;
    /// A line for each pair: the two names and the reasons, with tabs between.
    Status writeTable(const ByteSink& sink) const;
};

} // namespace skein
