#include "model/views/view_keeper.h"

#include "model/document.h"
#include "model/layout/pins.h"

namespace skein {

namespace {

/// What would put the commit's view elements back as they were.
std::shared_ptr<const ChangeSet> inverseOf(const Commit& commit)
{
    auto inverse = std::make_shared<ChangeSet>();
    for (const Change& change : commit.written.changes()) {
        const ElementRef former = commit.before->find(change.kind, change.id);
        inverse->add(commit.before->isLive(former) ? commit.before->change(former) : change.asDeletion());
    }
    return inverse;
}

} // namespace

ViewKeeper::ViewKeeper(Document& document) : m_document(document)
{
    m_saveTimer.setSingleShot(true);
    m_saveTimer.setInterval(800);
    connect(&m_saveTimer, &QTimer::timeout, this, &ViewKeeper::writeFilters);
    connect(&document, &Document::storeChanged, this, &ViewKeeper::reset);
    connect(&document, &Document::aboutToClose, this, &ViewKeeper::saveFilters);
    connect(&document, &Document::graphChanged, this, &ViewKeeper::refresh);
    connect(&document, &Document::presentChanged, this, &ViewKeeper::listViews);
}

void ViewKeeper::reset()
{
    m_job.cancel();
    m_saveTimer.stop();
    m_savingFiltersOf.clear();
    releaseInBackground(std::exchange(m_shown, {}));
    m_state = m_wholeGraph = {};
    m_views.clear();
    m_behind.clear();
    m_ahead.clear();
    emit viewsChanged();
    emit switched();
    emit filtersChanged();
}

void ViewKeeper::listViews()
{
    m_listingJob.run([graph = m_document.present()](ProgressSpan) { return NamedView::allOf(*graph); },
                     [this](std::vector<NamedView> views) {
                         const auto hasCurrent = [&] {
                             return std::any_of(m_views.begin(), m_views.end(),
                                                [&](const NamedView& view) { return view.id == current(); });
                         };
                         if (views == m_views)
                             return;
                         const bool hadCurrent = hasCurrent();
                         m_views = std::move(views);
                         if (hadCurrent && !hasCurrent()) {
                             m_saveTimer.stop();
                             enter(m_wholeGraph);
                         }
                         for (auto* steps : {&m_behind, &m_ahead}) {
                             std::erase_if(*steps, [&](const Step& step) {
                                 return !step.state.view.empty() &&
                                        std::none_of(m_views.begin(), m_views.end(),
                                                     [&](const NamedView& view) { return view.id == step.state.view; });
                             });
                         }
                         emit viewsChanged();
                     });
}

bool ViewKeeper::isPlain() const
{
    return !isNamed() && m_state.filters == Filters() && m_state.hidden.isEmpty();
}

const SnapshotPtr& ViewKeeper::graph() const
{
    return m_shown ? m_shown->filtered.graph : m_document.graph();
}

const SnapshotPtr& ViewKeeper::members() const
{
    return m_shown ? m_shown->members : m_document.graph();
}

SnapshotPtr ViewKeeper::drawnGraph() const
{
    return m_shown ? m_shown->filtered.graph : m_document.layout().placedGraph();
}

SnapshotPtr ViewKeeper::drawnSource() const
{
    return m_shown ? m_shown->source : m_document.layout().placedGraph();
}

PlacementPtr ViewKeeper::placement() const
{
    return m_shown && m_shown->placement ? m_shown->placement : m_document.layout().placement();
}

ViewKeeper::Shown ViewKeeper::show(const SnapshotPtr& source, const State& state, bool takesSavedFilters,
                                   const Shown* earlier)
{
    Shown shown{source, state.view, source};
    if (earlier && earlier->source == source && earlier->view == state.view) {
        shown = {source, state.view, earlier->members, earlier->placement, earlier->saved};
    } else if (!state.view.empty()) {
        const SnapshotPtr seen = seenThrough(source, state.view);
        Placement placement = placementByPins(*seen);
        std::vector<uint8_t> isMember(seen->indexLimit(Kind::Node));
        for (Index node = 0; node < placement.size(); ++node)
            isMember[node] = placement[node].isPlaced;
        shown.members = seen->narrowedTo(isMember);
        addMissingCommunities(*shown.members, placement);
        shown.placement = std::make_shared<const Placement>(std::move(placement));
        shown.saved = Filters::of(*seen);
    }
    // Saved filters count when the view is entered, and when an undo or a colleague changes them.
    const bool areNew = !state.view.empty() && takesSavedFilters &&
                        (!earlier || earlier->view != state.view || earlier->saved != shown.saved);
    shown.filtered = Filtered::of(shown.members, areNew ? shown.saved : state.filters, state.hidden,
                                  earlier ? earlier->filtered.columns : std::vector<FieldColumnPtr>());
    return shown;
}

void ViewKeeper::refresh()
{
    if (isPlain()) {
        m_job.cancel();
        releaseInBackground(std::exchange(m_shown, {}));
        emit shownChanged();
        return;
    }
    // While a slider moves, each pass is finished and the next starts for wherever it is by then.
    m_isStale = m_job.isRunning();
    if (m_isStale)
        return;
    const auto work = [source = m_document.graph(), state = m_state, takesSaved = !hasUnsavedFilters(),
                       earlier = m_shown](ProgressSpan) { return show(source, state, takesSaved, earlier.get()); };
    m_job.run(work, [this, asked = m_state.filters](Shown shown) {
        const bool tookSaved = shown.view == current() && shown.filtered.filters != asked && asked == m_state.filters;
        if (tookSaved)
            m_state.filters = shown.filtered.filters;
        const bool isOtherView = shown.view != (m_shown ? m_shown->view : ViewId());
        releaseInBackground(std::exchange(m_shown, std::make_shared<const Shown>(std::move(shown))));
        if (m_isStale)
            refresh();
        if (tookSaved)
            emit filtersChanged();
        if (isOtherView)
            emit switched();
        emit shownChanged();
    });
}

void ViewKeeper::noteStep(std::shared_ptr<const ChangeSet> pins)
{
    m_behind.push_back({m_state, std::move(pins)});
    m_ahead.clear();
}

void ViewKeeper::enter(const State& state)
{
    const bool isOtherView = state.view != current();
    if (isOtherView)
        saveFilters();
    if (!isNamed())
        m_wholeGraph = m_state;
    const bool changesFilters = !isOtherView && state.filters != m_state.filters;
    m_state = state;
    if (changesFilters && isNamed())
        m_saveTimer.start();
    if (isOtherView)
        m_job.cancel();
    refresh();
    emit filtersChanged();
    if (isOtherView)
        emit switched();
}

void ViewKeeper::open(const ViewId& view)
{
    if (view == current())
        return;
    noteStep();
    enter(view.empty() ? State(m_wholeGraph) : State{view});
}

void ViewKeeper::setFilters(const Filters& filters, bool continuesStep)
{
    if (filters == m_state.filters)
        return;
    if (!continuesStep)
        noteStep();
    enter({m_state.view, filters, m_state.hidden});
}

void ViewKeeper::addFacet(const Facet& facet)
{
    Filters filters = m_state.filters;
    if (!filters.has(facet) && filters.facets.size() < Filters::mostFacets)
        filters.facets.push_back(facet);
    setFilters(filters);
}

void ViewKeeper::setHidden(const Selection& nodes)
{
    noteStep();
    enter({m_state.view, m_state.filters, nodes});
}

void ViewKeeper::saveFilters()
{
    if (m_saveTimer.isActive())
        writeFilters();
}

void ViewKeeper::writeFilters()
{
    m_saveTimer.stop();
    if (!m_document.whyReadOnly().isEmpty())
        return;
    m_savingFiltersOf = current();
    edit(
        tr("Change the filters"),
        [filters = m_state.filters](const Snapshot&) -> Result<ChangeSet> {
            ChangeSet changes;
            filters.addTo(changes);
            return changes;
        },
        [this](const Commit&) { m_savingFiltersOf.clear(); });
}

void ViewKeeper::edit(const QString& name, const Edit& edit, const std::function<void(const Commit&)>& done)
{
    m_document.editor().editQuietly(
        name,
        [edit, view = current()](const Snapshot& graph) -> Result<ChangeSet> {
            SKEIN_LET(changes,
                      view.empty() ? edit(graph) : edit(*seenThrough(std::make_shared<const Snapshot>(graph), view)));
            return addressedTo(view, std::move(changes));
        },
        done);
}

void ViewKeeper::editMembers(const QString& name, const Edit& edit, const std::function<void(const Commit&)>& done)
{
    this->edit(name, edit, [this, done](const Commit& commit) {
        if (!commit.written.isEmpty())
            noteStep(inverseOf(commit));
        const auto& written = commit.written.changes();
        if (!written.empty() && !written.front().deleted)
            emit grew();
        emit viewsChanged();
        if (done)
            done(commit);
    });
}

void ViewKeeper::go(bool forward)
{
    auto& from = forward ? m_ahead : m_behind;
    auto& to = forward ? m_behind : m_ahead;
    if (from.empty())
        return;
    const Step step = std::move(from.back());
    from.pop_back();
    to.push_back({m_state});
    enter(step.state);
    if (!step.pins)
        return;
    const auto write = [pins = step.pins](const Snapshot&) -> Result<ChangeSet> {
        ChangeSet changes;
        for (const Change& change : pins->changes())
            changes.add(change);
        return changes;
    };
    m_document.editor().editQuietly(forward ? tr("Go forward") : tr("Go back"), write,
                                    [&to, place = to.size() - 1](const Commit& commit) {
                                        if (place < to.size())
                                            to[place].pins = inverseOf(commit);
                                    });
}

} // namespace skein
