#pragma once

#include "model/editing/editor.h"
#include "model/history/diff.h"
#include "model/history/moment.h"
#include "model/layout/layout_keeper.h"
#include "model/monitor/store_sync.h"
#include "model/selection.h"
#include "model/views/view_keeper.h"

namespace skein {

/// What one window has open: the store, the graph that it shows, the selection and the places.
/// It lasts as long as the window, holding an empty graph between stores. UI thread only.
class Document : public QObject {
    Q_OBJECT

public:
    using Done = Editor::Done;

    Document();

    /// Edits still queued for the store before are dropped, so wait for edits() to be empty.
    void setStore(std::shared_ptr<Store> store);
    const std::shared_ptr<Store>& store() const { return m_store; }
    bool isOpen() const { return m_store != nullptr; }
    FactFile* facts() const { return m_store ? m_store->facts() : nullptr; }
    const StoreInfo& info() const { return m_info; }
    const std::vector<Notice>& notices() const { return m_notices; }
    /// Looks again at the store, after something other than an edit has changed it.
    void takeLatest();

    /// The graph on show, which may be a past one or two of them joined. Never null.
    const SnapshotPtr& graph() const { return m_graph; }
    const SnapshotPtr& present() const { return m_present; }
    bool showsPresent() const { return isOpen() && m_shown.isPresent() && m_graph == m_present; }
    bool isEditable() const { return showsPresent() && m_whyReadOnly.isEmpty(); }
    /// It changes with the notices.
    const QString& whyReadOnly() const { return m_whyReadOnly; }

    /// What is on show, or soon will be.
    struct Showing {
        Moment moment = {};
        std::optional<Moment> comparedWith = {}; // the earlier side

        bool isPresent() const { return moment.isPresent() && !comparedWith; }
    };
    void show(const Showing& showing);
    const Showing& showing() const { return m_shown; }
    bool isTravelling() const { return m_travelJob.isRunning(); }
    /// Null unless two moments are compared.
    const DiffPtr& diff() const { return m_diff; }
    /// Whether this device lacks part of a named version on show.
    bool showsIncompleteVersion() const { return m_lacksVersions; }

    const Selection& selection() const { return m_selection; }
    void select(const Selection& selection);
    /// For a selection that takes time in proportion to the graph. `choose` gets what the view shows.
    void selectInBackground(const std::function<Selection(const Snapshot&)>& choose);
    /// Selects, and asks the canvas to bring it into view.
    void reveal(const Selection& selection);

    /// Saves an edit of the graph on show under a name such as "Delete 3 nodes". `edit` runs on another thread.
    void edit(const QString& name, const Edit& edit, const Done& done = {});

    Editor& editor() { return m_editor; }
    EditQueue& edits() { return m_editor.queue(); }
    const EditQueue& edits() const { return m_editor.queue(); }
    LayoutKeeper& layout() { return m_layout; }
    const LayoutKeeper& layout() const { return m_layout; }
    ViewKeeper& views() { return m_views; }
    const ViewKeeper& views() const { return m_views; }
    StoreSync& sync() { return m_sync; }
    const StoreSync& sync() const { return m_sync; }

signals:
    /// The last chance to queue an edit for the open store.
    void aboutToClose();
    void storeChanged();
    void graphChanged();
    void presentChanged(const skein::SnapshotPtr& before);
    void showingChanged();
    void selectionChanged();
    void noticesChanged();
    void revealRequested();

private:
    void travel();
    void setGraph(SnapshotPtr graph, bool isForeign);

    std::shared_ptr<Store> m_store;
    StoreInfo m_info;
    std::vector<Notice> m_notices;
    QString m_whyReadOnly;
    SnapshotPtr m_present;
    SnapshotPtr m_graph;
    Showing m_shown;
    DiffPtr m_diff;
    bool m_lacksVersions = false;
    bool m_isForeign = false;
    bool m_mustTravelAgain = false;
    Selection m_selection;
    Job m_selectionJob;
    Job m_pruningJob;
    Job m_travelJob;
    LayoutKeeper m_layout;
    StoreSync m_sync;
    Editor m_editor;
    ViewKeeper m_views{*this};
};

} // namespace skein
