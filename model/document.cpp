#include "model/document.h"

#include "storage/graph/graph_builder.h"

namespace skein {

Document::Document() : m_present(GraphBuilder().snapshot()), m_graph(m_present)
{
    connect(&m_sync, &StoreSync::passEnded, this, [this] {
        const SnapshotPtr before = m_present;
        takeLatest();
        if (m_present != before)
            m_editor.refreshSteps();
    });
    connect(&m_editor, &Editor::committed, this, [this] {
        m_sync.noteEdit();
        takeLatest();
    });
    connect(&m_editor, &Editor::stepTaken, this, [this](const QString&, UndoLog::Direction, bool movedLayout) {
        if (movedLayout)
            m_layout.reload();
    });
}

void Document::setStore(std::shared_ptr<Store> store)
{
    m_pruningJob.cancel();
    m_travelJob.cancel();
    select({});
    releaseInBackground(
        std::tuple(std::exchange(m_store, std::move(store)), m_graph, m_present, std::exchange(m_diff, {})));
    m_graph = m_present = m_store ? m_store->snapshot() : GraphBuilder().snapshot();
    m_shown = {};
    m_isForeign = m_lacksVersions = false;
    m_info = m_store ? m_store->info() : StoreInfo();
    m_notices = m_store ? m_store->notices() : std::vector<Notice>();
    m_whyReadOnly = m_store ? m_store->whyReadOnly() : QString();
    m_editor.setStore(m_store);
    m_sync.setStore(m_store);
    m_layout.setStore(m_store);
    m_layout.follow(m_graph);
    emit storeChanged();
    emit showingChanged();
    emit graphChanged();
    emit presentChanged(m_present);
    emit noticesChanged();
}

void Document::select(const Selection& selection)
{
    m_selectionJob.cancel();
    if (selection.isCopyOf(m_selection))
        return;
    m_selection = selection;
    emit selectionChanged();
}

void Document::selectInBackground(const std::function<Selection(const Snapshot&)>& choose)
{
    m_selectionJob.run([choose, graph = m_views.graph()](ProgressSpan) { return choose(*graph); },
                       [this](const Selection& chosen) { select(chosen); });
}

void Document::reveal(const Selection& selection)
{
    select(selection);
    emit revealRequested();
}

void Document::edit(const QString& name, const Edit& edit, const Done& done)
{
    const auto inView = [edit, view = m_views.current()](const Snapshot& graph) -> Result<ChangeSet> {
        SKEIN_LET(changes, edit(graph));
        return addressedTo(view, std::move(changes));
    };
    if (isEditable())
        m_editor.edit(name, inView, done);
}

void Document::takeLatest()
{
    m_info = m_store->info();
    if (SnapshotPtr latest = m_store->snapshot(); latest != m_present) {
        SnapshotPtr before = std::exchange(m_present, std::move(latest));
        travel();
        emit presentChanged(before);
        releaseInBackground(std::move(before));
    }
    const QString formerReason = std::exchange(m_whyReadOnly, m_store->whyReadOnly());
    if (auto notices = m_store->notices(); notices != m_notices || formerReason != m_whyReadOnly) {
        m_notices = std::move(notices);
        emit noticesChanged();
    }
}

void Document::show(const Showing& showing)
{
    m_shown = showing;
    if (m_shown.isPresent() || m_isForeign)
        m_travelJob.cancel();
    travel();
    emit showingChanged();
}

void Document::travel()
{
    if (m_shown.isPresent()) {
        m_lacksVersions = false;
        const bool wasComparing = m_diff != nullptr;
        releaseInBackground(std::exchange(m_diff, {}));
        if (m_graph != m_present || wasComparing)
            setGraph(m_present, false);
        return;
    }
    // While scrubbing, each journey is finished and the next starts for wherever the handle is by then.
    m_mustTravelAgain = m_travelJob.isRunning();
    if (m_mustTravelAgain)
        return;
    struct Arrival {
        SnapshotPtr graph;
        DiffPtr diff;
        bool isWhole;
    };
    const auto work = [shown = m_shown, present = m_present](ProgressSpan) -> Arrival {
        const SnapshotPtr after = shown.moment.in(present);
        if (!shown.comparedWith)
            return {after, {}, shown.moment.isWholeIn(*after)};
        Diff diff = Diff::between(shown.comparedWith->in(present), after);
        diff.beforeTitle = shown.comparedWith->title;
        diff.afterTitle = shown.moment.title;
        const bool isWhole = shown.moment.isWholeIn(*after) && shown.comparedWith->isWholeIn(*diff.before);
        const auto shared = std::make_shared<const Diff>(std::move(diff));
        return {shared->joined, shared, isWhole};
    };
    const bool isForeign = m_shown.moment.isForeign() || m_shown.comparedWith.value_or(Moment()).isForeign();
    m_travelJob.run(work, [this, isForeign](Arrival arrival) {
        releaseInBackground(std::exchange(m_diff, std::move(arrival.diff)));
        m_lacksVersions = !arrival.isWhole;
        setGraph(std::move(arrival.graph), isForeign);
        if (m_mustTravelAgain)
            travel();
        emit showingChanged();
    });
}

void Document::setGraph(SnapshotPtr graph, bool isForeign)
{
    // Indices beyond the store's own meant something only in that graph.
    if (std::exchange(m_isForeign, isForeign))
        select({});
    releaseInBackground(std::exchange(m_graph, std::move(graph)));
    m_layout.follow(m_graph, isForeign);
    emit graphChanged();
    m_pruningJob.run([graph = m_graph, all = m_selection](ProgressSpan) { return all.liveIn(*graph); },
                     [this, all = m_selection](const Selection& live) {
                         if (all.isCopyOf(m_selection) && !all.isCopyOf(live))
                             select(live);
                     });
}

} // namespace skein
