#include "model/monitor/team_watch.h"

namespace skein {

namespace {

QString lookPath(const Store& store)
{
    return store.info().appDataPath + "/last-look";
}

/// The nodes and edges that others have written since `before`, if they are few enough to point out.
Selection arrivalsSince(const Snapshot& before, const Snapshot& graph, const std::vector<Name>& ownWriters)
{
    constexpr size_t mostPointedOut = 300;
    std::vector<ElementRef> arrived;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        const Column<Version>& versions = graph.table(kind).versions;
        for (size_t at = before.table(kind).versions.size(); at < versions.size() && arrived.size() < mostPointedOut;
             ++at) {
            const ElementRef element{kind, versions[at].element};
            if (graph.liveVersion(element) == at &&
                std::count(ownWriters.begin(), ownWriters.end(), graph.origin(versions[at]).writer) == 0)
                arrived.push_back(element);
        }
    }
    return Selection::of(arrived);
}

std::optional<std::pair<Moment, Tally>> changesSinceLastLook(const Store& store, const SnapshotPtr& graph)
{
    const auto bytes = FileSystem::real().readAll(lookPath(store), SIZE_MAX);
    auto frontier = bytes ? Frontier::fromBytes(*bytes) : std::nullopt;
    if (!frontier)
        return std::nullopt;
    const bool isUnchanged = frontier->isMetBy(*graph);
    const Moment look{QObject::tr("When you last looked"), std::make_shared<const Frontier>(std::move(*frontier))};
    return std::pair(look, isUnchanged ? Tally() : Diff::between(look.in(graph), graph).tally);
}

} // namespace

TeamWatch::TeamWatch(Document& document) : m_document(document)
{
    m_lookTimer.setSingleShot(true);
    m_lookTimer.setInterval(3000);
    connect(&m_lookTimer, &QTimer::timeout, this, &TeamWatch::rememberLook);
    connect(&document, &Document::storeChanged, this, &TeamWatch::followStore);
    connect(&document, &Document::presentChanged, this, [this] {
        m_looked = m_document.present();
        m_lookTimer.start();
        catchUp();
    });
}

TeamWatch::~TeamWatch()
{
    rememberLook();
}

void TeamWatch::followStore()
{
    rememberLook();
    m_job.cancel();
    m_lookJob.cancel();
    releaseInBackground(std::pair(std::exchange(m_state, {}), std::exchange(m_store, m_document.store())));
    m_lastLook.reset();
    m_isRewriting = false;
    emit changed();
    if (!m_store)
        return;
    m_lookJob.run(
        [store = m_store, graph = m_document.present()](ProgressSpan) { return changesSinceLastLook(*store, graph); },
        [this](const std::optional<std::pair<Moment, Tally>>& since) {
            if (!since)
                return;
            m_lastLook = since->first;
            if (since->second.counts != Tally().counts)
                emit changedSinceLastLook(since->second);
            emit changed();
        });
}

void TeamWatch::rememberLook()
{
    if (!m_store || !m_looked || m_lookJob.isRunning() || m_store->info().appDataPath.isEmpty())
        return;
    // If this fails, the next visit only shows more as new.
    Job::detach([store = m_store, graph = std::exchange(m_looked, {})] {
        std::ignore = FileSystem::real().writeWhole(lookPath(*store), store->frontier(*graph).toBytes(), true);
    });
}

void TeamWatch::catchUp()
{
    if (!m_store || m_job.isRunning() || m_state.conflicts->graph == m_document.present())
        return;
    const auto look = [graph = m_document.present(), earlier = m_state.conflicts,
                       ownWriters = m_store->ownWriters()](ProgressSpan) {
        State state{std::make_shared<const Conflicts>(Conflicts::of(graph, earlier->graph ? earlier.get() : nullptr)),
                    eraseRequests(*graph)};
        std::erase_if(state.openRequests,
                      [&](const EraseRequest& request) { return request.isDoneOn(*graph, ownWriters); });
        if (earlier->graph)
            state.arrivals = arrivalsSince(*earlier->graph, *graph, ownWriters);
        return state;
    };
    m_job.run(look, [this](State state) {
        releaseInBackground(std::exchange(m_state, std::move(state)));
        rewrite();
        emit changed();
        if (!m_state.arrivals.isEmpty())
            emit colleaguesChanged(m_state.arrivals);
        catchUp();
    });
}

void TeamWatch::rewrite()
{
    if (m_isRewriting || m_state.conflicts->toRewrite(m_store->ownWriters()).empty())
        return;
    m_isRewriting = true;
    const auto elements = std::make_shared<std::vector<ElementRef>>();
    const auto write = [store = m_store, known = m_state.conflicts, elements](ProgressSpan) -> Result<Commit> {
        SKEIN_LET(rewritten, rewriteLostEdits(*store, known.get()));
        *elements = std::move(rewritten);
        return Commit();
    };
    m_document.edits().add({tr("Merging"), write, [this, elements](const Result<Commit>&) {
                                m_isRewriting = false;
                                m_document.sync().noteEdit();
                                m_document.takeLatest();
                                if (!elements->empty())
                                    emit rewrote(*elements);
                            }});
}

} // namespace skein
