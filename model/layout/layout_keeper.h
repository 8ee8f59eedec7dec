#pragma once

#include "model/job.h"
#include "model/layout/placement.h"
#include "storage/store.h"

namespace skein {

/// The places that the window would show for a store: remembered ones, pins, and a layout for the rest.
/// `problem` hears of positions that could not be loaded or saved.
Result<Placement> placementFor(const Store& store, const Snapshot& graph, QString& problem, ProgressSpan progress);

/// Keeps every node of the shown graph placed, in the background, and remembers the places. UI thread only.
class LayoutKeeper : public QObject {
    Q_OBJECT

public:
    /// Above these sizes a whole picture says little, so it is made only on request.
    static constexpr size_t mostNodesUnasked = 400'000;
    static constexpr size_t mostEdgesUnasked = 3'000'000;

    static bool isTooLargeUnasked(const Snapshot& graph)
    {
        return graph.count(Kind::Node) > mostNodesUnasked || graph.count(Kind::Edge) > mostEdgesUnasked;
    }

    void setStore(std::shared_ptr<Store> store);
    /// A foreign graph has nodes that the store lacks, whose places are forgotten when it is left.
    void follow(SnapshotPtr graph, bool isForeign = false);
    /// Takes up the remembered positions again.
    void reload();

    /// Null until the first layout is done.
    const PlacementPtr& placement() const { return m_placement; }
    /// The graph whose nodes placement() has all placed. It trails the document's briefly.
    const SnapshotPtr& placedGraph() const { return m_placedGraph; }
    bool isWorking() const { return m_job.isRunning(); }
    double fraction() const { return m_job.fraction(); }
    /// Too large, or stopped by the user; resume() goes ahead.
    bool isHeldBack() const { return m_heldBack; }
    void stop();
    void resume();
    /// Lays out afresh all but the pinned nodes. `done` gets the placements before and after.
    void layOutAgain(const std::function<void(PlacementPtr, PlacementPtr)>& done = {});

signals:
    void placementChanged();
    void stateChanged();
    /// A layout of the whole graph has ended, or a remembered one has been loaded.
    void layoutDone();
    void problem(const QString& message);

private:
    struct Outcome {
        Result<Placement> placement;
        QString problem;
    };
    void start(const std::function<Outcome(ProgressSpan)>& work, const std::function<void(PlacementPtr)>& whenWhole);
    void catchUp();

    std::shared_ptr<Store> m_store;
    SnapshotPtr m_graph;
    SnapshotPtr m_placedGraph;
    PlacementPtr m_placement;
    std::pair<SnapshotPtr, PlacementPtr> m_own; // while the graph is foreign
    bool m_isForeign = false;
    bool m_isReloading = false;
    bool m_heldBack = false;
    Job m_job;
};

} // namespace skein
