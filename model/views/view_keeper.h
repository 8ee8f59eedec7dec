#pragma once

#include "model/job.h"
#include "model/views/filtering.h"
#include "model/views/named_views.h"
#include "storage/store.h"

#include <QTimer>

namespace skein {

class Document;

/// Which view is on show, and the part of the document's graph that it lets through. The canvas and the tables show
/// that part. The whole graph's filters and hidden nodes last only while it is open; a named view's are saved.
/// UI thread only.
class ViewKeeper : public QObject {
    Q_OBJECT

public:
    explicit ViewKeeper(Document& document);

    const std::vector<NamedView>& all() const { return m_views; }
    const ViewId& current() const { return m_state.view; }
    bool isNamed() const { return !m_state.view.empty(); }
    /// It may be one that an edit is about to make.
    void open(const ViewId& view);

    /// What is shown, seen through the view. It trails the document's graph briefly. Never null.
    const SnapshotPtr& graph() const;
    /// The same before filters and hiding.
    const SnapshotPtr& members() const;
    /// What the canvas draws, and the document's graph that it was made from. These are null until there are places.
    SnapshotPtr drawnGraph() const;
    SnapshotPtr drawnSource() const;
    PlacementPtr placement() const;
    bool isWorking() const { return m_job.isRunning(); }

    const Filters& filters() const { return m_state.filters; }
    /// The changes of one drag or one playback are one step back.
    void setFilters(const Filters& filters, bool continuesStep = false);
    void addFacet(const Facet& facet);
    /// With the counts; null while there are no filters. It says which filters it is of.
    const Filtered* filtered() const { return m_shown ? &m_shown->filtered : nullptr; }

    /// Of the whole graph. Hiding a node of a named view takes it out of the view.
    const Selection& hidden() const { return m_state.hidden; }
    void setHidden(const Selection& nodes);

    /// Saves an edit of pins, styles, groups or the like. It sees and writes those of the view on show.
    void edit(const QString& name, const Edit& edit, const std::function<void(const Commit&)>& done = {});
    /// The same, for adding or removing nodes, which Back takes back.
    void editMembers(const QString& name, const Edit& edit, const std::function<void(const Commit&)>& done = {});

    bool canGo(bool forward) const { return !(forward ? m_ahead : m_behind).empty(); }
    void go(bool forward);
    /// Writes changed filters now, rather than after a pause.
    void saveFilters();

signals:
    void viewsChanged();
    /// Another view is on show.
    void switched();
    /// Nodes are about to appear in it.
    void grew();
    void filtersChanged();
    void shownChanged();

private:
    struct State {
        ViewId view = {};
        Filters filters = {};
        Selection hidden = {};
    };
    struct Step {
        State state;
        std::shared_ptr<const ChangeSet> pins = {}; // to write when going there
    };
    struct Shown {
        SnapshotPtr source;
        ViewId view;
        SnapshotPtr members = {};
        PlacementPtr placement = {};
        Filters saved = {};
        Filtered filtered = {};
    };

    static Shown show(const SnapshotPtr& source, const State& state, bool takesSavedFilters, const Shown* earlier);
    bool isPlain() const;
    void reset();
    void listViews();
    void noteStep(std::shared_ptr<const ChangeSet> pins = {});
    void enter(const State& state);
    void refresh();
    void writeFilters();
    bool hasUnsavedFilters() const { return m_saveTimer.isActive() || m_savingFiltersOf == current(); }

    Document& m_document;
    std::vector<NamedView> m_views;
    State m_state;
    State m_wholeGraph; // as it was left
    std::vector<Step> m_behind;
    std::vector<Step> m_ahead;
    std::shared_ptr<const Shown> m_shown; // null while the whole graph is shown as it is
    bool m_isStale = false;
    ViewId m_savingFiltersOf;
    QTimer m_saveTimer;
    Job m_job;
    Job m_listingJob;
};

} // namespace skein
