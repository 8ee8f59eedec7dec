#pragma once

#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"
#include "storage/progress.h"

namespace skein {

enum class Measure { Degree, PageRank, Betweenness, Component, Community };

struct MeasureKind {
    Measure measure;
    const char* name; // on the command line, in saved views, and of the property that it is written to
    const char* title;
    const char* meaning;

    /// Whether its numbers only name groups.
    bool isGrouping() const { return measure >= Measure::Component; }
    /// Stands for it where a property's key would.
    Name key() const { return Name(std::string("$measure/") + name); }
};

std::span<const MeasureKind> measureKinds();
/// Null for any other key.
const MeasureKind* measureWithKey(Name key);

struct Measured {
    std::vector<double> values; // by node index; groups count from 1, the largest first
    size_t sampledSources = 0;  // if betweenness was estimated

    Value valueOf(Index node, const MeasureKind& kind) const;
};
using MeasuredPtr = std::shared_ptr<const Measured>;

/// The last few results are remembered. Any thread.
Result<MeasuredPtr> measure(const Snapshot& graph, Measure which, ProgressSpan progress = {});
/// Sets the measure, as it is in `measured`, as a property of those of its nodes that `graph` still has.
Result<ChangeSet> writeMeasure(const Snapshot& graph, const Snapshot& measured, const MeasureKind& kind);

} // namespace skein
