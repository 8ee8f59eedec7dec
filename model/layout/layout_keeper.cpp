#include "model/layout/layout_keeper.h"

#include "model/layout/pins.h"
#include "model/layout/placement_file.h"

namespace skein {
namespace {

QString positionsPath(const Store& store)
{
    const QString directory = store.info().appDataPath;
    return directory.isEmpty() ? QString() : positionsPathIn(directory);
}

void rememberPlacement(const Store& store, const Snapshot& graph, const Placement& placement, QString& problem)
{
    const QString path = positionsPath(store);
    if (const Status saved = path.isEmpty() ? Status() : savePlacement(FileSystem::real(), path, graph, placement);
        !saved)
        problem = QObject::tr("The positions could not be remembered. %1").arg(saved.error().text());
}

Result<Placement> placeTheRest(const Store& store, const Snapshot& graph, const Placement& known, bool keepPlaced,
                               QString& problem, ProgressSpan progress)
{
    if (keepPlaced && unplacedNodes(graph, known).empty()) {
        Placement placement = known;
        if (graph.count(Kind::View) >= graph.count(Kind::Node) && addMissingCommunities(graph, placement))
            rememberPlacement(store, graph, placement, problem);
        return placement;
    }
    SKEIN_LET(placement, layOut(graph, known, {.keepPlaced = keepPlaced}, progress));
    rememberPlacement(store, graph, placement, problem);
    return std::move(placement);
}

} // namespace

Result<Placement> placementFor(const Store& store, const Snapshot& graph, QString& problem, ProgressSpan progress)
{
    Placement known;
    if (const QString path = positionsPath(store); !path.isEmpty()) {
        if (auto loaded = loadPlacement(FileSystem::real(), path, graph))
            known = std::move(*loaded);
        else
            problem = loaded.error().text();
    }
    applyPins(known, graph);
    return placeTheRest(store, graph, known, true, problem, progress);
}

void LayoutKeeper::setStore(std::shared_ptr<Store> store)
{
    m_job.cancel();
    releaseInBackground(std::tuple(std::exchange(m_store, std::move(store)), std::move(m_graph),
                                   std::move(m_placedGraph), std::move(m_placement)));
    m_heldBack = m_isForeign = false;
    m_own = {};
    emit placementChanged();
    emit stateChanged();
}

void LayoutKeeper::reload()
{
    m_job.cancel();
    m_isReloading = true;
    catchUp();
}

void LayoutKeeper::follow(SnapshotPtr graph, bool isForeign)
{
    if (isForeign && !m_isForeign) {
        m_job.cancel();
        m_own = {m_placedGraph, m_placement};
    } else if (m_isForeign && graph != m_graph) {
        m_job.cancel();
        std::tie(m_placedGraph, m_placement) = m_own;
    }
    m_isForeign = isForeign;
    if (graph && isTooLargeUnasked(*graph) && (!m_graph || m_graph->count(Kind::Node) == 0)) {
        m_heldBack = true;
        emit stateChanged();
    }
    m_graph = std::move(graph);
    if (!m_job.isRunning())
        catchUp();
}

void LayoutKeeper::stop()
{
    m_job.cancel();
    m_heldBack = !m_placement || m_placedGraph != m_graph;
    emit stateChanged();
}

void LayoutKeeper::resume()
{
    m_heldBack = false;
    catchUp();
    emit stateChanged();
}

void LayoutKeeper::catchUp()
{
    if (!m_store || m_heldBack || (m_graph == m_placedGraph && !m_isReloading))
        return;
    if (m_isForeign) {
        start(
            [graph = m_graph, known = m_placement](ProgressSpan progress) {
                return Outcome{layOut(*graph, known ? *known : Placement(), {}, progress), {}};
            },
            {});
        return;
    }
    const bool isFirst = std::exchange(m_isReloading, false) || !m_placement || m_placement->size() == 0;
    const auto work = [store = m_store, graph = m_graph, before = m_placedGraph, known = m_placement,
                       isFirst](ProgressSpan progress) {
        QString problem;
        Placement pinned = isFirst ? Placement() : *known;
        if (!isFirst)
            applyPins(pinned, *graph, before.get());
        auto placement = isFirst ? placementFor(*store, *graph, problem, progress)
                                 : placeTheRest(*store, *graph, pinned, true, problem, progress);
        return Outcome{std::move(placement), problem};
    };
    start(work, isFirst ? [](const PlacementPtr&) {} : std::function<void(PlacementPtr)>());
}

void LayoutKeeper::layOutAgain(const std::function<void(PlacementPtr, PlacementPtr)>& done)
{
    if (!m_store)
        return;
    m_heldBack = false;
    const auto work = [store = m_store, graph = m_graph, known = m_placement](ProgressSpan progress) {
        QString problem;
        Placement pinned = known ? *known : Placement();
        applyPins(pinned, *graph);
        auto placement = placeTheRest(*store, *graph, pinned, false, problem, progress);
        return Outcome{std::move(placement), problem};
    };
    start(work, [this, done](const PlacementPtr& before) {
        if (done && before)
            done(before, m_placement);
    });
}

void LayoutKeeper::start(const std::function<Outcome(ProgressSpan)>& work,
                         const std::function<void(PlacementPtr)>& whenWhole)
{
    m_job.run(work, [this, graph = m_graph, whenWhole](Outcome outcome) {
        if (outcome.placement) {
            m_placedGraph = graph;
            const PlacementPtr before =
                std::exchange(m_placement, std::make_shared<const Placement>(std::move(*outcome.placement)));
            emit placementChanged();
            if (whenWhole) {
                whenWhole(before);
                emit layoutDone();
            }
            catchUp();
        }
        if (!outcome.problem.isEmpty())
            emit problem(outcome.problem);
        emit stateChanged();
    });
    emit stateChanged();
}

} // namespace skein
